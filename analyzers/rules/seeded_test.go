package rules_test

import (
	"flag"
	"hash/fnv"
	"math/rand/v2"
	"path/filepath"
	"testing"

	"golang.org/x/tools/txtar"
)

var (
	seed    = flag.Uint64("seed", 1, "seed of the variants, refactorings and generated programs")
	saveDir = flag.String("save", "", "directory to which failing variants and generated programs are written, as cases")
	saveAll = flag.Bool("save-all", false, "with -save, write every selected program before it is analysed")
)

// randomFor depends only on the seed and the name, so that a subtest gets the
// same program when it is run alone.
func randomFor(name string) *rand.Rand {
	hash := fnv.New64a()
	hash.Write([]byte(name))
	return rand.New(rand.NewPCG(*seed, hash.Sum64()))
}

// runSelected runs a parallel subtest for each name. First it passes the indexes
// of those that -run selects to prepare, which need not load the others.
func runSelected(t *testing.T, names []string, prepare func(selected []int), run func(t *testing.T, i int)) {
	var selected []int
	prepared := false
	for i, name := range names {
		t.Run(name, func(t *testing.T) {
			selected = append(selected, i)
			t.Parallel() // waits for the parent to return
			if !prepared {
				t.SkipNow()
			}
			run(t, i)
		})
	}
	if len(selected) > 0 {
		prepare(selected)
		prepared = true
	}
}

// keepIfFailing saves or prints the program if the test fails. A crash or a
// runaway ends the process first; -save-all is for those.
func (p *program) keepIfFailing(t *testing.T) {
	save := func() {
		name := filepath.Join(*saveDir, p.name+".txtar")
		writeFile(t, name, txtar.Format(p.Archive))
		t.Logf("saved as %s", name)
	}
	if *saveDir != "" && *saveAll {
		save()
		return
	}
	t.Cleanup(func() {
		switch {
		case !t.Failed():
		case *saveDir != "":
			save()
		default:
			t.Logf("the program, which -save DIR would write to a file:\n%s", txtar.Format(p.Archive))
		}
	})
}
