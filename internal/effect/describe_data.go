package effect

import (
	"maps"
	"regexp"
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/sym"
)

// Most of what a call passes is data: rows, amounts and times. This file describes
// it by its declared type alone, however it was made, so that calls share a summary.

// argument describes a value that is passed as a type.
func (d *describer) argument(v *sym.Value, typ ir.Type) *form {
	if d.isForResults() || d.opens {
		return d.describe(v)
	}
	v = d.m.Narrow(v)
	if f := d.known[knownKey{v, false}]; f != nil {
		return f
	}
	program := d.m.Program
	switch {
	case typ == eval.ContextType:
		return d.context(v)
	case program.Means(typ, catalog.Request) && typ.IsPointer() && d.m.Mode.Delivers() && d.isCopiedRequest(v):
		f := d.remember(v, d.data(v, typ))
		f.flags, f.origins = object, sym.FromRequest
		return f
	case program.Own(typ) && program.Fields(typ) != nil && d.allLeaves(v, d.isRow):
		return d.remember(v, d.passedRow(v, typ))
	case d.isLibraryValue(typ) && d.allLeaves(v, isComputed):
		return d.data(v, typ)
	}
	return d.ofType(v, typ)
}

// isCopiedRequest recognises the request that is served, after middleware has changed it on some paths.
func (d *describer) isCopiedRequest(v *sym.Value) bool {
	return v.Kind != sym.Symbol && d.baseOfRow(v).Origins == sym.FromRequest
}

// passedRow describes one of the program's structs. The callee has to ask for its fields only if some were written.
func (d *describer) passedRow(v *sym.Value, typ ir.Type) *form {
	f, base := d.data(v, typ), d.baseOfRow(v)
	if !base.From(sym.FromStore) {
		f.tx = d.transaction(base)
	}
	if d.allLeaves(v, isUnwritten) {
		if v.OnlyFrom(sym.FromParam | sym.FromGlobal | sym.FromUnknown | sym.FromContext) {
			f.origins = sym.FromParam
		}
		return f
	}
	f.origins, f.flags = sym.FromParam, when(!d.isAssembly(v, typ), object)
	return f
}

func isUnwritten(v *sym.Value) bool {
	isObject := v.Foreign() != nil && v.Source.Foreign.Object
	return v.Kind == sym.Zero || v.Kind == sym.Symbol && !isObject && !v.IsChanged() && !v.Touched
}

// contextValue describes what a context holds. Data there is a placeholder, whichever middleware put it in.
func (d *describer) contextValue(v *sym.Value) *form {
	mayHoldCode := func(field ir.Field) bool {
		return !d.m.Program.Underlying(field.Type).IsBasic() && !d.isLibraryValue(field.Type)
	}
	isData := func(v *sym.Value) bool {
		inner := d.m.Concrete(v)
		holdsCode := inner.Kind == sym.Function || v.Kind == sym.Box && d.m.Program.Own(v.Type) && slices.ContainsFunc(d.m.Program.Fields(v.Type), mayHoldCode)
		return v.Tx == nil && inner.Builder == nil && !holdsCode || v.From(sym.FromStore)
	}
	if !d.allLeaves(v, isData) {
		return d.describe(v)
	}
	f := d.data(d.m.Snapshot(v), "")
	f.origins, f.flags, f.text = d.blurred(0)|sym.FromContext, opened, sqltext.Hole
	return f
}

// text describes a value whose text a callee asked for. A choice with an unknown side is spelled as one.
func (d *describer) text(v *sym.Value) *form {
	isText := func(v *sym.Value) bool {
		v = d.m.Concrete(v)
		return v.IsConstant() || v.Kind == sym.Concat || isComputed(v)
	}
	if v.Unboxed().Kind != sym.Choice || v.Origins == 0 || !d.allLeaves(v, isText) {
		return d.describe(v)
	}
	f := d.data(v, "")
	if f.flags, f.text = opened, d.m.Spell(v); slices.ContainsFunc(d.m.Leaves(v.Unboxed()), isMintedID) {
		f.text = sqltext.Hole
	}
	return f
}

// isMintedID recognises a word and a fresh part, as in "inv_01HZ". Its text says no
// more than that of the same ID read back from a row.
func isMintedID(v *sym.Value) bool {
	return v.Kind == sym.Concat && len(v.Args) == 2 && v.Args[1].IsFresh() && idPrefix.MatchString(v.Args[0].Text)
}

var idPrefix = regexp.MustCompile(`^\w+$`)

// field describes a field that a callee asked for. One of the program's own is a
// placeholder even where it is constant, or each row would need a summary of its
// own. A callee that needs the text can still ask.
func (d *describer) field(v *sym.Value, member ir.Member, typ ir.Type) *form {
	program := d.m.Program
	underlying := program.Underlying(typ)
	var f *form
	switch {
	case !program.Own(member.Owner):
		return d.argument(v, typ)
	case underlying.IsBasic():
		if f = d.data(v, ""); underlying == ir.BoolType {
			d.steering = append(d.steering, f.slot)
		}
	case d.holdsOnlyData(typ) && !d.allLeaves(v, isWithoutContents) && !d.carriesKey(v):
		f = d.data(d.m.Snapshot(v), typ)
	case d.holdsOnlyData(typ) && (!underlying.IsMap() || d.allLeaves(v, isPlainMap)):
		f = d.data(v, typ)
	default:
		return d.argument(v, typ)
	}
	if f.origins &^= sym.FromRequest; underlying.IsMap() && (v.Kind == sym.Zero || !d.allLeaves(v, isWithoutContents)) {
		f.origins &^= sym.FromParam // no caller can add the header that carries a key
	}
	return f
}

// writtenField describes what a function leaves in a field.
func (d *describer) writtenField(v *sym.Value, member ir.Member, typ ir.Type) *form {
	if d.isForResults() && d.m.Program.Own(member.Owner) && d.holdsOnlyData(typ) && !typ.IsPointer() && !d.carriesKey(v) {
		return d.data(d.m.Snapshot(v), typ)
	}
	return d.describe(v)
}

// holdsOnlyData recognises a pointer to a basic value, and a list or a map of those or of rows.
func (d *describer) holdsOnlyData(typ ir.Type) bool {
	program := d.m.Program
	switch underlying := program.Underlying(typ); {
	case underlying == ir.BytesType:
		return false
	case underlying.IsList() || underlying.IsMap():
		held := program.Underlying(underlying.Elem())
		return held.IsBasic() || underlying.IsMap() && held == ir.AnyType || held.IsList() && program.Underlying(held.Elem()).IsBasic() || d.m.HoldsRows(typ)
	}
	return typ.IsPointer() && (program.Underlying(typ.Deref()).IsBasic() || d.isLibraryValue(typ.Deref()) && (program.Catalog.IsPure(typ.Package()) || typ.Deref() == ir.TimeType))
}

// isPlainMap recognises a map that is nil, computed or loaded. It is no store of the program's, and holds no request's headers.
func isPlainMap(v *sym.Value) bool {
	isMade := v.Kind == sym.Zero || v.IsDerived() || v.From(sym.FromStore|sym.FromPayload)
	return isMade && isWithoutContents(v) && !isLasting(v) && !v.From(sym.FromRequest|sym.FromHeader)
}

func isWithoutContents(v *sym.Value) bool { return v.Kind != sym.Pointer && !v.IsChanged() }

// carriesKey recognises a map of headers with an idempotency key in it, or a map that is a store.
func (d *describer) carriesKey(v *sym.Value) bool {
	return !d.allLeaves(v, func(v *sym.Value) bool {
		isKey := func(e sym.Entry) bool { return d.m.Program.Catalog.IsKeyHeader(e.Key.Unboxed().Text) }
		return v.Cell == nil || !slices.ContainsFunc(v.Cell.Entries, isKey) && !d.m.MayBeStore(v.Cell) && !isLasting(v)
	})
}

func (d *describer) data(v *sym.Value, typ ir.Type) *form {
	return &form{slot: d.newSlot(v), traits: traits{kind: placeholderForm, typ: typ, origins: d.blurred(v.Origins)}}
}

func (d *describer) allLeaves(v *sym.Value, test func(*sym.Value) bool) bool {
	if v.Kind != sym.Choice {
		return test(v)
	}
	return !slices.ContainsFunc(d.m.Leaves(v), func(leaf *sym.Value) bool { return !test(leaf) })
}

// isRow leaves out what a library model has to see for itself: builders, handles and rows of a map that is a store.
func (d *describer) isRow(v *sym.Value) bool {
	switch v.Kind {
	case sym.Zero, sym.Record:
		return true
	case sym.Pointer:
		return !d.m.IsContainer(v.Cell) && v.Cell.Value.Builder == nil && !isInMemory(v.Cell.Value)
	case sym.Symbol:
		return !v.IsHandle() && !isInMemory(v) && v.Shape() == nil && !isPartOfBuilder(v) && !v.IsSentinel()
	}
	return v.Kind == sym.Derived && v.Builder == nil && !v.Wraps
}

func isLasting(v *sym.Value) bool { return v.Kind == sym.Symbol && v.Source.Lasting }

func isInMemory(v *sym.Value) bool {
	return v.Kind == sym.Symbol && v.Source.Op != nil && v.Source.Op.InMemory
}

// baseOfRow is what lies under a struct's written fields. A store's model asks whether that was read.
func (d *describer) baseOfRow(v *sym.Value) *sym.Value {
	if v = d.m.Representative(v); v.Kind == sym.Pointer {
		v = v.Cell.Value
	}
	return d.m.Representative(d.baseOf(v))
}

// isLibraryValue recognises a library's type that is passed by value, such as a time or a decimal.
func (d *describer) isLibraryValue(typ ir.Type) bool {
	program := d.m.Program
	isNamed := typ == typ.Base() && !typ.IsMap() && !typ.IsChannel() && typ.Package() != "" && program.Underlying(typ) == typ
	return isNamed && !program.Own(typ) && typ != eval.ContextType && program.Meaning(typ) == nil && !program.IsInterface(typ)
}

func isComputed(v *sym.Value) bool {
	switch v.Kind {
	case sym.Zero, sym.Sum:
		return true
	case sym.Symbol:
		isPlain := !v.IsHandle() && v.Shape() == nil && (v.Tx == nil || v.From(sym.FromStore)) && (v.Foreign() == nil || !v.Source.Foreign.Object)
		return isPlain && !v.IsChanged() && !v.Touched && !v.From(sym.FromRequest)
	}
	return v.Kind == sym.Derived && v.Builder == nil && !v.Wraps && !v.IsChanged()
}

// blurred keeps the origins of an argument that change how a callee is evaluated.
// Any other data may be the delivery's, or the caller's. A trace has the true origins again.
func (d *describer) blurred(origins sym.Origin) sym.Origin {
	kept := origins & (sym.FromHeader | sym.FromMAC | sym.FromError)
	if origins&sym.FromHeader != 0 {
		kept |= origins & sym.FromFresh
	}
	if d.m.Mode.Delivers() {
		return kept | origins&sym.FromRequest | sym.FromEvent | sym.FromPayload
	}
	return kept | sym.FromParam
}

// fieldsToSpell lists the written fields of a result that its caller has to see.
// The computed data in one of the program's structs is left for the trace to select.
func (d *describer) fieldsToSpell(typ ir.Type, layers []*sym.Value) (names []string, omitsData bool) {
	program := d.m.Program
	isData := map[string]bool{}
	if d.isForResults() && program.Own(typ) {
		for _, field := range program.Fields(typ) {
			held := program.Underlying(field.Type.Deref())
			if held.IsList() {
				held = program.Underlying(held.Elem())
			}
			isData[field.Name] = held.IsBasic() || d.isLibraryValue(field.Type) || d.m.HoldsRows(field.Type)
		}
	}
	spelled := map[string]bool{}
	for _, layer := range layers {
		for name, v := range layer.Fields {
			// What the caller passed goes back to it as it is, since it may know the text.
			if !isData[name] || v.IsInput() || !d.allLeaves(v, d.isUnspelled) {
				spelled[name] = true
			} else {
				omitsData = true
			}
		}
	}
	return slices.Sorted(maps.Keys(spelled)), omitsData
}

// isUnspelled reports whether a caller loses nothing if a value is only a placeholder.
func (d *describer) isUnspelled(v *sym.Value) bool {
	switch v.Kind {
	case sym.Bool:
		return true
	case sym.Pointer:
		return v.Cell.HoldsItems() && d.m.HoldsRows(v.Cell.Type) || !v.Cell.HoldsItems() && d.allLeaves(v.Cell.Value, isComputed)
	}
	return isComputed(v) && !v.From(sym.FromRequest|sym.FromHeader|sym.FromMAC|sym.FromError)
}

// holdsMoreThanData reports whether what lies under a struct's written fields must be seen by its caller.
func (d *describer) holdsMoreThanData(base *sym.Value) bool {
	return !d.allLeaves(base, func(v *sym.Value) bool {
		return v.Kind == sym.Zero || v.Kind == sym.Symbol && d.isRow(v) && !v.Owner().IsInput() && !v.From(sym.FromRequest)
	})
}

// row stands for a whole struct, from which the trace selects the fields that were not spelled.
func (d *describer) row(v *sym.Value, typ ir.Type) *form {
	f := d.data(d.m.Snapshot(v), typ)
	f.origins = f.origins&^(sym.FromRequest|sym.FromHeader|sym.FromFresh|sym.FromMAC|sym.FromError) | d.baseOfRow(v).Origins&sym.FromStore
	f.flags = nonEmpty
	return f
}
