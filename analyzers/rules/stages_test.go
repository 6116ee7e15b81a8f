package rules_test

import (
	"cmp"
	"flag"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/idemlint/idemlint/analyzers/suite"
	"github.com/idemlint/idemlint/internal/budget"
	"github.com/idemlint/idemlint/internal/delivery"
	"github.com/idemlint/idemlint/internal/discover"
	"github.com/idemlint/idemlint/internal/engine"
	"github.com/idemlint/idemlint/internal/golden"
	"github.com/idemlint/idemlint/internal/link"
)

var (
	stagesDir   = filepath.Join("testdata", "stages")
	otherStages = flag.String("stages", "", "directory of cases whose stages TestStages prints")
)

// TestStages compares the text of each stage with the file beside the program.
func TestStages(t *testing.T) {
	all := readPrograms(t, cmp.Or(*otherStages, stagesDir))
	loadPrograms(t, all)
	for _, p := range all {
		t.Run(p.name, func(t *testing.T) {
			if text := stagesOf(p.linked(t)); *otherStages != "" {
				t.Log("\n" + text)
			} else {
				golden.Check(t, filepath.Join("stages", p.name+".golden"), text)
			}
		})
	}
}

func stagesOf(p *link.Program) string {
	var (
		parts []string
		mu    sync.Mutex
	)
	m := discover.Build(p, budget.Default, func(_ *discover.Model, e *delivery.Entry) {
		mu.Lock()
		defer mu.Unlock()
		parts = append(parts, fmt.Sprint(e.Summary(), "\n", e.Trace, "\n", e))
	})
	for _, c := range m.Calls {
		parts = append(parts, c.String()+"\n")
	}
	slices.Sort(parts)
	return strings.Join(parts, "\n")
}

// linked returns the program as the rules get it.
func (p *program) linked(t *testing.T) (linked *link.Program) {
	t.Helper()
	rules := suite.Rules()
	rules.Check = func(p *link.Program) engine.Found {
		linked = p
		return engine.Found{}
	}
	project, err := engine.Open(p.dir, rules, engine.Options{})
	must(t, err)
	_, err = project.Check(p.packages, engine.Scope{})
	must(t, err)
	return linked
}

func TestPassedLimitNamesTheHandler(t *testing.T) {
	all := readPrograms(t, filepath.Join(fixtureModuleDir, "cases", "size"))
	all = slices.DeleteFunc(all, func(p *program) bool { return p.name != "third-event-type-forgets-the-claim-in-a-busy-handler" })
	loadPrograms(t, all)
	noTime := budget.Limits{Time: -time.Second, Memory: budget.Default.Memory}
	failures := discover.Build(all[0].linked(t), noTime, func(*discover.Model, *delivery.Entry) {}).Failures()
	if len(failures) == 0 || failures[0].Function == "" || !strings.Contains(failures[0].Reason, "longer than the limit") {
		t.Errorf("failures are %v, want one that names a function and the limit", failures)
	}
}
