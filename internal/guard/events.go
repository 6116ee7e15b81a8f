package guard

import (
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/library/server"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file holds what every real event of a provider is like.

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
		isNestedID := func(v *sym.Value) bool {
			field, ok := server.FieldOf(a.Program.Program, v)
			return ok && len(field.Path) > 1 && a.Program.Catalog.NamesField(catalog.EventID, field.Path[len(field.Path)-1])
		}
		namesPayment := func(kind kindTest) bool {
			return a.isObjectsField(key, kind.reference) && !a.Normally(lookup.When, kind.Holds.Not())
		}
		if key.Tested && (slices.ContainsFunc(a.Leaves(key), isNestedID) || slices.ContainsFunc(a.kindTests, namesPayment)) {
			present = a.And(present, key.Emptiness.Not())
		}
	}
	return present
}

// kindTest is a test for a kind of object that brings a payment.
type kindTest struct {
	*eval.Test
	// reference is the field in which an object of that kind names its payment.
	reference string
}

// ruleOutUnpaidKinds notes that a handler which names each kind of object that brings a payment, and
// has no work for any other kind, is written for those alone. Code after its switch relies on one case.
func (a *Analysis) ruleOutUnpaidKinds() {
	for _, kinds := range a.Program.Catalog.Texts(catalog.PayingKinds) {
		references, named := kinds.Pairs(), map[*sym.Value]int{}
		for _, test := range a.Tests {
			if test.Against == nil || test.Ordered {
				continue
			}
			reference, isPaying := references[test.Against.Unboxed().Text]
			if !isPaying || !a.isObjectsField(test.Subject, kinds.Name) {
				continue
			}
			a.kindTests = append(a.kindTests, kindTest{test, reference})
			// A test of a value holds only if the earlier ones do not, so the last one takes all that is left.
			if named[test.Subject]++; named[test.Subject] == len(references) && !a.hasWorkUnless(a.atomOf(test)) {
				a.impossible[a.atomOf(test).Not()] = true
			}
		}
	}
}

func (a *Analysis) isObjectsField(v *sym.Value, name string) bool {
	field, ok := server.FieldOf(a.Program.Program, v)
	return ok && field.IsUnder([]string{name})
}

// hasWorkUnless reports whether some change is made only where an atom is false.
func (a *Analysis) hasWorkUnless(atom logic.Lit) bool {
	return slices.ContainsFunc(a.Ops, func(op *sym.Op) bool {
		isWork := !op.OnlyReads() && op.Kind != sym.Answer && a.mentioning(atom)(op.When)
		return isWork && !a.Possible(a.And(op.When, atom), nil)
	})
}
