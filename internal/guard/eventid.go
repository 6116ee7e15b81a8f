package guard

import (
	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/library/server"
	"github.com/idemlint/idemlint/internal/sym"
)

// ruleOutEmptyIDs notes that a provider's event and its object always have an ID,
// so that no real delivery takes the way round a guard which is there for one without.
func (a *Analysis) ruleOutEmptyIDs() {
	for _, test := range a.Tests {
		if test.Against != nil || !a.isEventID(test.Subject) {
			continue
		}
		for _, atom := range a.Atoms(test.Holds) {
			if described := a.Describe(atom); described.Kind == eval.Empty && described.Value == test.Subject {
				a.impossible[atom] = true
			}
		}
	}
}

func (a *Analysis) isEventID(v *sym.Value) bool {
	field, ok := server.FieldOf(a.Program.Program, v)
	return ok && field.Is(a.Program.Program, catalog.EventID)
}
