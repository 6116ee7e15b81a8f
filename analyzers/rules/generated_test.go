package rules_test

import (
	"flag"
	"fmt"
	"go/format"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/idemlint/idemlint/analyzers/rules"
	"github.com/idemlint/idemlint/analyzers/rules/internal/oddprogram"
)

var programCount = flag.Int("programs", 300, "number of programs that TestGeneratedProgramsAreAnalysed generates")

// TestGeneratedProgramsAreAnalysed accepts any findings, but no panic and no
// code left unanalysed, which is also how a runaway shows.
func TestGeneratedProgramsAreAnalysed(t *testing.T) {
	names := make([]string, *programCount)
	for i := range names {
		names[i] = fmt.Sprintf("%04d", i)
	}
	all := make([]*program, len(names))
	runSelected(t, names, func(selected []int) {
		var chosen []*program
		for _, i := range selected {
			all[i] = generate(t, "generated/"+names[i])
			chosen = append(chosen, all[i])
		}
		loadPrograms(t, chosen)
	}, func(t *testing.T, i int) {
		all[i].keepIfFailing(t)
		all[i].check(t, all[i].packages)
	})
}

// generate returns a program as a case that allows every rule.
func generate(t *testing.T, name string) *program {
	header := fmt.Sprintf("The program %s, from seed %d, is analysed to its end.\nexpect: none\nallow:", name, *seed)
	for _, r := range rules.All() {
		header += " " + r.ID
	}
	files := oddprogram.Generate(randomFor(name))
	var err error
	files[0].Data, err = format.Source(files[0].Data)
	must(t, err)
	return &program{name: name, Archive: &txtar.Archive{Comment: []byte(header + "\n"), Files: files}}
}
