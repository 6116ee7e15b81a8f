package effect

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// A choice crosses a call with its alternatives joined by class, such as all
// the structs of one type. Otherwise a function that returns one of two callees'
// results would have twice as many alternatives as they have.

// class is what alternatives must share to be joined. The zero class is that of placeholders.
type class struct {
	kind   sym.Kind
	typ    ir.Type
	text   string
	member ir.Member
	// alone is set for a value that is joined with no other.
	alone *sym.Value
}

var nilClass = class{text: "nil"}

func (d *describer) classOf(v *sym.Value) class {
	switch v.Kind {
	case sym.Zero:
		return nilClass
	case sym.Text, sym.Number:
		if d.opens {
			return class{kind: v.Kind, text: v.Text}
		}
	case sym.Concat:
		if d.isComposite(v) {
			return class{kind: sym.Concat, text: outlineOf(v)}
		}
	case sym.Box, sym.Function, sym.Record:
		return class{kind: v.Kind, typ: v.Type, member: v.Member()}
	case sym.Scope:
		return class{kind: sym.Scope}
	case sym.Pointer:
		return d.classOfPointer(v)
	case sym.Symbol:
		return d.classOfSymbol(v)
	}
	if v.Builder != nil || d.isComposite(v) || v.IsChanged() {
		return class{alone: v}
	}
	return class{}
}

// outlineOf spells the direct parts of a text.
func outlineOf(text *sym.Value) (outline string) {
	for _, part := range text.Args {
		if outline += "\x00"; part.Kind == sym.Text {
			outline += part.Text
		}
	}
	return outline
}

func (d *describer) classOfSymbol(v *sym.Value) class {
	program := d.m.Program
	holdsCode := program.Underlying(v.Type) == ir.FuncType || v.Type != ir.ErrorType && program.IsInterface(v.Type) || v.Shape() != nil
	switch {
	case d.m.IsContext(v):
		return class{kind: sym.Scope}
	case v.IsChanged() || v.Touched || d.isForResults() && v.Owner().IsInput() && !d.isScalar(v):
		return class{alone: v}
	case v.IsHandle():
		return class{kind: sym.Symbol, typ: v.Type}
	case holdsCode:
		return class{kind: sym.Symbol, typ: v.Type, member: v.Source.Node.Member}
	case v.Foreign() != nil && v.Source.Foreign.Object:
		return class{kind: sym.Record, typ: v.Type}
	case d.opens && !d.isForResults():
		return class{kind: sym.Symbol, text: d.m.WiredText(v)}
	}
	return class{}
}

func (d *describer) classOfPointer(v *sym.Value) class {
	c := v.Cell
	isList := c.Made && len(c.Entries) == 0 && d.m.Program.Underlying(c.Type).IsList()
	switch {
	case d.isForResults() && d.inputs.standsForCallers(c):
	case isList && d.isForResults():
		return class{kind: sym.Collection}
	case c.Made && d.isForResults() && d.m.Program.Underlying(c.Type).IsMap():
		return class{kind: sym.Collection, typ: c.Type}
	case !c.Made && (d.isForResults() || len(c.Fields) > 0 || c.Value.Kind == sym.Record):
		return class{kind: sym.Pointer, typ: c.Type}
	}
	return class{alone: v}
}

func (d *describer) choice(v *sym.Value) *form {
	// Beside a computed text, a constant one says no more, unless it is a statement or an address.
	leaves := d.m.Leaves(v)
	mayBeAnyText := slices.ContainsFunc(leaves, func(leaf *sym.Value) bool { return leaf.IsComputed() || leaf.IsDerived() })
	classOf := func(leaf *sym.Value) class {
		if mayBeAnyText && leaf.Kind == sym.Text && leaf.Text != "" && !strings.ContainsAny(leaf.Text, " /") {
			return class{}
		}
		return d.classOf(leaf)
	}
	// A result's error keeps its nil apart, so that the caller's test of it also decides the other results.
	isPlain := func(leaf *sym.Value) bool {
		c := classOf(leaf)
		return c == class{} || c == nilClass && (!d.isForResults() || !v.From(sym.FromError))
	}
	if !slices.ContainsFunc(leaves, func(leaf *sym.Value) bool { return !isPlain(leaf) }) {
		return d.placeholder(v)
	}
	var classes []class
	members := map[class][]sym.Alternative{}
	for _, alt := range d.m.Alternatives(v) {
		c := classOf(alt.Value)
		if members[c] == nil {
			classes = append(classes, c)
		}
		members[c] = append(members[c], alt)
	}
	f := d.remember(v, &form{traits: traits{kind: choiceForm}})
	for i, c := range classes {
		if i < len(classes)-1 {
			var conditions []logic.Lit
			for _, alt := range members[c] {
				conditions = append(conditions, alt.When)
			}
			f.parts = append(f.parts, d.condition(d.m.Any(conditions...)))
		}
		f.parts = append(f.parts, d.joined(c, members[c]))
	}
	return f
}

// joined describes the alternatives of one class as one value.
func (d *describer) joined(c class, alts []sym.Alternative) *form {
	first, all := alts[0].Value, eval.OneOf(alts)
	if all.Kind != sym.Choice {
		return d.describe(all)
	}
	switch c.kind {
	case sym.Box, sym.Function, sym.Concat:
		args := make([]*sym.Value, len(first.Args))
		for i := range args {
			args[i] = d.m.Transform(all, func(v *sym.Value) *sym.Value {
				if i >= len(v.Args) {
					return nil // the wiring shows a function literal without its captured variables
				}
				return v.Args[i]
			})
		}
		return d.composite(&sym.Value{Kind: first.Kind, Type: first.Type, Source: first.Source, Bound: first.Bound}, args)
	case sym.Scope:
		return d.context(all)
	case sym.Record:
		return d.record(all, nil)
	case sym.Pointer:
		return d.joinedPointers(all, first)
	case sym.Collection:
		if c.typ != "" {
			return d.joinedMaps(c.typ, alts)
		}
		return d.list(&form{}, first.Cell.Type, sym.Nil, d.m.Condensed(d.m.JoinLists(all), first.Cell.Type))
	}
	return d.placeholder(all)
}
