package guard

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/library/orm"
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
	path, ok := a.pathInEvent(v)
	return ok && slices.ContainsFunc(a.Program.Catalog.Texts(catalog.EventID), func(id catalog.Type) bool {
		return orm.SameColumn(id.Name, path)
	})
}

// pathInEvent gives the JSON names, joined by dots, that lead from a provider's event to a value.
func (a *Analysis) pathInEvent(v *sym.Value) (path string, ok bool) {
	for v.Kind == sym.Symbol && v.From(sym.FromEvent) {
		source := v.Source
		switch {
		case source.Parent != nil && source.Member.Owner == "":
			path, v = "."+strings.Trim(source.Member.Name, "[]")+path, source.Parent
		case source.Parent != nil:
			if !a.isEmbedded(v) {
				path = "." + orm.JSONName(a.Program.Field(source.Member)) + path
			}
			v = source.Parent
		case source.Provider != nil || a.Program.EventProvider(v.Type) != nil:
			return strings.TrimPrefix(path, "."), true
		case len(v.Args) == 1:
			v = v.Args[0].Unboxed() // what it was decoded from
		default:
			return "", false
		}
	}
	return "", false
}

// isEmbedded recognises a struct that adds no level to the JSON. An SDK's
// declarations are not in view, so there it is a field that is named as its type.
func (a *Analysis) isEmbedded(field *sym.Value) bool {
	member := field.Source.Member
	if a.Program.Decl(member.Owner) != nil {
		return a.Program.Field(member).Embedded
	}
	return !field.Type.IsPointer() && field.Type.Name() == member.Name
}
