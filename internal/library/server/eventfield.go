package server

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/library/orm"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/sym"
)

// Field says where a value lies in a provider's event.
type Field struct {
	// Path holds the JSON names from the event, or from its object if InObject is set.
	Path     []string
	InObject bool
}

// FieldOf returns where a value lies in a provider's event, if it is a part of one.
func FieldOf(p *link.Program, v *sym.Value) (f Field, ok bool) {
	v = v.Unboxed()
	path, isUnpacked, ok := pathInEvent(p, v)
	if f.Path = path; !ok {
		return f, false
	}
	for len(f.Path) > 1 && p.Catalog.NamesField(catalog.EventObject, f.Path[0]) {
		f.Path, f.InObject = f.Path[1:], true
	}
	f.InObject = f.InObject || v.From(sym.FromPayload) && !isUnpacked
	return f, true
}

// Is reports whether the catalog gives the field a meaning.
func (f Field) Is(p *link.Program, meaning catalog.Meaning) bool {
	return p.Catalog.NamesField(meaning, strings.Join(f.Path, "."))
}

// IsUnder reports whether the field is, or lies in, one of the object's fields. Dots join the names of a nested one.
func (f Field) IsUnder(names []string) bool {
	return f.InObject && slices.ContainsFunc(names, func(name string) bool {
		path := strings.Split(name, ".")
		return len(path) <= len(f.Path) && slices.EqualFunc(path, f.Path[:len(path)], orm.SameColumn)
	})
}

// pathInEvent also starts at a document that the program unpacks from the event, such as the claims of a signed token.
func pathInEvent(p *link.Program, v *sym.Value) (path []string, isUnpacked, ok bool) {
	for v.Kind == sym.Symbol && v.From(sym.FromEvent) {
		source := v.Source
		switch {
		case source.Parent != nil && source.Member.Owner == "":
			path, v = append(strings.Split(strings.Trim(source.Member.Name, "[]"), "."), path...), source.Parent
		case source.Parent != nil:
			if !IsEmbedded(p, v) {
				path = append([]string{orm.JSONName(p.Field(source.Member))}, path...)
			}
			v = source.Parent
		case source.Provider != nil || p.EventProvider(v.Type) != nil:
			return path, false, len(path) > 0
		case len(v.Args) == 1:
			// That is what it was decoded from.
			if v = v.Args[0].Unboxed(); v.Kind != sym.Symbol {
				return path, true, len(path) > 0
			}
		default:
			return nil, false, false
		}
	}
	return nil, false, false
}

// IsEmbedded recognises a struct that adds no level to the JSON. An SDK's
// declarations are not in view, so there it is a field that is named as its type.
func IsEmbedded(p *link.Program, field *sym.Value) bool {
	member := field.Source.Member
	if p.Decl(member.Owner) != nil {
		return p.Field(member).Embedded
	}
	return !field.Type.IsPointer() && field.Type.Name() == member.Name
}
