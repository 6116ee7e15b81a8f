package rules_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

// misleading are names that would sway a linter that reads names.
var misleading = []string{
	"idempotencyKey", "alreadyProcessed", "verified", "random", "now", "uuid", "dedupe", "lock",
	"claim", "charge", "sendEmail", "eventID", "attempt", "webhook", "retry", "x",
}

// placement is where a refactoring puts an expression.
type placement int

const (
	inline placement = iota
	inHelper
	inOtherPackage
	behindInterface
	behindFuncField
	placements // their number
)

// mixedVariants is how many programs with random placements each scenario gets.
const mixedVariants = 6

func TestRefactoringKeepsVerdict(t *testing.T) {
	random := rand.New(rand.NewPCG(*seed, 0))
	var all []*program
	for _, s := range scenarios {
		for where := range placements {
			all = append(all, s.program(fmt.Sprint("uniform", where), random, func() placement { return where }))
		}
		for i := range mixedVariants {
			all = append(all, s.program(fmt.Sprint("mixed", i), random, func() placement { return placement(random.IntN(int(placements))) }))
		}
	}
	loadPrograms(t, all)
	for _, p := range all {
		t.Run(p.name, func(t *testing.T) {
			t.Parallel()
			if p.checkVerdict(t, p.check(t, p.packages).Findings); t.Failed() {
				t.Logf("the program:\n%s", txtar.Format(p.Archive))
			}
		})
	}
}

var (
	// movable marks an expression in a scenario: <<parameters => results = expression>>.
	movable       = regexp.MustCompile(`<<(.*?) ?=> (.*?) = (.*?)>>`)
	parameterName = regexp.MustCompile(`(?:^|, )(\w+) `)
)

// program puts each movable expression where place says, under a misleading name.
func (s scenario) program(variant string, random *rand.Rand, place func() placement) *program {
	var helpers, library, fields, wiring strings.Builder
	count := 0
	body := movable.ReplaceAllStringFunc(s.body, func(marked string) string {
		match := movable.FindStringSubmatch(marked)
		params, results, expression := match[1], match[2], match[3]
		count++
		name := fmt.Sprint("Do", misleading[random.IntN(len(misleading))], count)
		signature := fmt.Sprintf("(%s) %s", params, results)
		declaration := fmt.Sprintf("%s%s { return %s }\n", name, signature, expression)
		var args []string
		for _, param := range parameterName.FindAllStringSubmatch(params, -1) {
			args = append(args, param[1])
		}
		call := fmt.Sprintf("%s(%s)", name, strings.Join(args, ", "))

		switch place() {
		case inHelper:
			helpers.WriteString("func " + declaration)
			return call
		case inOtherPackage:
			library.WriteString("func " + declaration)
			return "lib." + call
		case behindInterface:
			fmt.Fprintf(&library, "type %sImpl struct{}\nfunc (%[1]sImpl) %s", name, declaration)
			fmt.Fprintf(&helpers, "type %sPort interface{ %[1]s%s }\n", name, signature)
			fmt.Fprintf(&fields, "%s %[1]sPort\n", name)
			fmt.Fprintf(&wiring, "%s: lib.%[1]sImpl{},\n", name)
			return "s." + name + "." + call
		case behindFuncField:
			library.WriteString("func " + declaration)
			fmt.Fprintf(&fields, "%s func%s\n", name, signature)
			fmt.Fprintf(&wiring, "%s: lib.%[1]s,\n", name)
			return "s." + call
		}
		return expression
	})
	return &program{name: s.name + "/" + variant, Archive: &txtar.Archive{
		Comment: []byte("expect: " + s.expect + "\n"),
		Files: []txtar.File{
			{Name: "schema.sql", Data: []byte(scenarioSchema)},
			goFile("lib", library.String()),
			goFile("app", fmt.Sprintf(scenarioService, &fields, body, &helpers)),
			goFile("main", fmt.Sprintf(scenarioMain, &wiring)),
		},
	}}
}

// goFile adds the package clause, and the imports that the code uses.
func goFile(pkg, code string) txtar.File {
	text := "package " + pkg + "\n"
	for _, name := range slices.Sorted(maps.Keys(scenarioImports)) {
		if regexp.MustCompile(`\b` + name + `\.[A-Z]`).MatchString(code) {
			text += fmt.Sprintf("import %q\n", scenarioImports[name])
		}
	}
	return txtar.File{Name: pkg + "/" + pkg + ".go", Data: []byte(text + code)}
}
