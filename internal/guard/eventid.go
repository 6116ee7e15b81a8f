package guard

import (
	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/library/server"
	"github.com/idemlint/idemlint/internal/logic"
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

// hasItsIDs is the condition that the objects inside an event, by whose IDs a lookup
// asks, are there. An event may lack them, but then it is not the one that was recorded.
func (a *Analysis) hasItsIDs(lookup *sym.Op) logic.Lit {
	present := logic.True
	for _, key := range a.Tables.KeyOf(lookup) {
		field, ok := server.FieldOf(a.Program.Program, key)
		if ok && key.Tested && len(field.Path) > 1 && a.Program.Catalog.NamesField(catalog.EventID, field.Path[len(field.Path)-1]) {
			present = a.And(present, key.Emptiness.Not())
		}
	}
	return present
}
