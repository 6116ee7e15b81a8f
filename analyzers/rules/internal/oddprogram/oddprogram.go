// Package oddprogram generates small payment programs that compile but make no
// sense. They put the analysis through combinations that no case holds.
//
// Every function has the same parameters and local variables, so any statement
// of the grammar fits anywhere, and any function can call any other.
package oddprogram

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/tools/txtar"
)

// hole marks a place in a template, such as «int» or «block».
var hole = regexp.MustCompile(`«\w+»`)

type generator struct {
	random    *rand.Rand
	functions int
	labels    int
}

// Generate returns one program: its Go file, unformatted, and then its schema.
func Generate(random *rand.Rand) []txtar.File {
	g := &generator{random: random, functions: 2 + random.IntN(4)}
	code := prelude
	for i := range g.functions {
		code += g.expand(fmt.Sprintf(function, i), 3)
	}
	for i := range 1 + random.IntN(3) {
		code += g.expand(fmt.Sprintf(g.pick(entries), i), 2)
	}
	return []txtar.File{{Name: "shop/shop.go", Data: []byte(code)}, {Name: "schema.sql", Data: []byte(schema)}}
}

// expand fills a template's holes, nesting about depth levels further.
func (g *generator) expand(template string, depth int) string {
	g.labels++
	label := fmt.Sprint("label", g.labels)
	return hole.ReplaceAllStringFunc(template, func(marked string) string {
		switch name := strings.Trim(marked, "«»"); name {
		case "label":
			return label
		case "func":
			return "step" + strconv.Itoa(g.random.IntN(g.functions))
		case "block":
			return g.block(depth)
		default:
			choices := expressions[name]
			if depth <= 0 || g.random.IntN(2) == 0 {
				return g.pick(choices.plain)
			}
			return g.expand(g.pick(choices.nested), depth-1)
		}
	})
}

func (g *generator) block(depth int) string {
	var lines []string
	for range 1 + g.random.IntN(max(depth, 0)+1) {
		choices := [][]string{assignments, effects, controls, controls}
		if depth <= 1 {
			choices = choices[:2]
		}
		lines = append(lines, g.expand(g.pick(choices[g.random.IntN(len(choices))]), depth-1))
	}
	return strings.Join(lines, "\n")
}

func (g *generator) pick(choices []string) string { return choices[g.random.IntN(len(choices))] }
