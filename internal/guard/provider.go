package guard

import (
	"path"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file finds the checks of what a provider holds.

// addProviderLookup lets a read of the provider's records guard a create of the same kind.
func (a *Analysis) addProviderLookup(c *Check, tests []*eval.Test) {
	for _, create := range a.byKind[sym.ProviderCall] {
		request := create.Request
		needsGuard := create.WritesProvider() && request.Class != catalog.Harmless && !request.TakesKey
		if needsGuard && create.Provider == c.Op.Provider && c.Op.MayPrecede(create) && canShow(c.Op.Request, request) {
			guard := Guard{Test: c.Op, Record: create, Strength: Racy, Repeat: c.Op.Exists}
			c.add(guard.Record, guard)
			a.addEitherWay(c, guard, tests)
			guard.Repeat, guard.Guessed = a.And(guard.Repeat, a.allMatch(tests)), true
			c.add(guard.Record, guard)
		}
	}
}

// allMatch is the condition that an object has every field that is tested, and each equals what it is compared with.
func (a *Analysis) allMatch(tests []*eval.Test) logic.Lit {
	matches := logic.True
	for _, test := range tests {
		if !test.Ordered {
			matches = a.And(matches, test.Holds.Is(test.Against != nil))
		}
	}
	return matches
}

// canShow reports whether a read can show what a create makes. Money that is moved
// on an object, such as a subscription, shows among other records, so for it any list will do.
func canShow(read, create *sym.Request) bool {
	resource := func(r *sym.Request) string { return path.Base(strings.TrimRight(r.Call, "/*")) }
	actsOnObject := create.Class == catalog.Money && strings.Contains(create.Call, "*/")
	return resource(read) == resource(create) || actsOnObject && !strings.HasSuffix(read.Call, "*")
}

// addProviderSteps finds a test for the state that a later step, such as a capture, needs and then ends.
func (a *Analysis) addProviderSteps(c *Check, tests []*eval.Test) {
	onObject := "POST " + strings.TrimPrefix(c.Op.Request.Call, "GET ") + "/"
	for _, step := range a.byKind[sym.ProviderCall] {
		isStep := step.Provider == c.Op.Provider && step.Request.Class == catalog.Harmless && strings.HasPrefix(step.Request.Call, onObject)
		if !isStep || !c.Op.MayPrecede(step) {
			continue
		}
		for _, test := range tests {
			if a.testsState(test) && a.Entails(step.When, test.Holds) {
				c.atoms = append(c.atoms, a.Atoms(test.Holds)...)
				c.add(step, Guard{Test: c.Op, Record: step, Strength: Atomic, Repeat: test.Holds.Not()})
			}
		}
	}
}

func (a *Analysis) testsState(test *eval.Test) bool {
	comparesWithConstant := test.Subject.Kind == sym.Symbol && test.Against != nil && test.Against.IsConstant() && !test.Ordered
	return comparesWithConstant && a.Program.Catalog.NamesField(catalog.StateField, test.Subject.Source.Member.Name)
}
