package outbound

import (
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/library/server"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file asks whether a stable key names the one operation that it is sent with.

// settings are the origins of what is the same for every operation.
const settings = sym.FromGlobal | sym.FromContext | sym.FromUnknown

// varyingParts lists the values from outside that a value is made of.
func varyingParts(v *sym.Value) []*sym.Value {
	return slices.DeleteFunc(v.Ends(isReadFromRequest), isSetting)
}

func isSetting(v *sym.Value) bool { return v.OnlyFrom(settings) }

// isReadFromRequest recognises what a method of the request returns for a name, such as a form value.
func isReadFromRequest(v *sym.Value) bool {
	return v.Kind == sym.Derived && len(v.Args) > 1 && v.Args[0].Kind == sym.Symbol && v.Args[0].Origins == sym.FromRequest && v.Args[1].IsConstant()
}

// lacksIdentity recognises a key that varies only with what many operations share, while their params vary with more.
func (j *Judge) lacksIdentity(c *Call) bool {
	return slices.ContainsFunc(j.Alternatives(c.Key.Unboxed()), func(key sym.Alternative) bool {
		return j.isNameless(c, key.Value) && j.Possible(j.And(c.When, key.When), j.Normal)
	})
}

func (j *Judge) isNameless(c *Call, sent *sym.Value) bool {
	var sums []*sym.Value
	for _, name := range c.Provider.Amounts {
		sums = append(sums, j.Concrete(j.param(c.Op, name)))
	}
	isSum := func(v *sym.Value) bool {
		return slices.ContainsFunc(sums, func(sum *sym.Value) bool { return sym.Same(sum, v) })
	}
	key := slices.DeleteFunc(sent.Ends(func(v *sym.Value) bool { return isSum(v) || isReadFromRequest(v) }), isSetting)
	common := j.Concrete(j.param(c.Op, c.Request.Common))
	isShared := func(part *sym.Value) bool {
		field, isOfEvent := server.FieldOf(j.Program.Program, part)
		return isSum(part) || part == common || isOfEvent && field.Is(j.Program.Program, catalog.CommonField) || j.isConvertedTo(part, sums)
	}
	inKey := varyingParts(sent)
	isNotInKey := func(part *sym.Value) bool {
		return !slices.Contains(inKey, part) && (part.Source == nil || !part.Source.Lasting)
	}
	// Two buyers may pay the same sum, even where the params tell nothing of either.
	isOnlySum := c.Request.Class == catalog.Money && all(key, isSum) && slices.ContainsFunc(key, func(v *sym.Value) bool { return sym.Same(v, sums[0]) })
	return len(key) > 0 && !sent.From(sym.FromContext) && all(key, isShared) && (isOnlySum || slices.ContainsFunc(varyingParts(c.Value), isNotInKey))
}

// isConvertedTo recognises a number from which arithmetic alone makes an amount, as against an ID by which one is looked up.
func (j *Judge) isConvertedTo(part *sym.Value, sums []*sym.Value) bool {
	return j.Program.Underlying(part.Type).IsNumeric() && slices.ContainsFunc(sums, func(sum *sym.Value) bool {
		return !sum.From(sym.FromUnknown|sym.FromGlobal) && sum.Holds(part)
	})
}

func all[T any](items []T, test func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !test(item) })
}

// findFreshParams looks for a fresh value that is sent under a stable key, which the provider refuses on a retry.
func (j *Judge) findFreshParams(c *Call) {
	if !c.Provider.ComparesParams || c.Key.IsFresh() || !c.Value.IsFresh() {
		return
	}
	for _, input := range j.Inputs(c.Value, sym.FromFresh) {
		mint := input.Value
		stored := j.storedBefore(mint, c.Op)
		isSent := j.Possible(j.All(c.When, c.NoKey.Not(), input.When), j.Normal)
		if !isSent || stored != nil && j.isReadBack(c.Value, input, stored) {
			continue
		}
		if c.Defect, c.Mint, c.Cover = FreshParams, mintOf(mint), Nothing; !mint.Source.Coarse {
			return
		}
		c.Cover = OneDay
	}
}

// contextMaySpoilParams reports whether a keyed call sends a value of its context that the program mints, such as a trace's ID.
func (j *Judge) contextMaySpoilParams(c *Call) bool {
	isCompared := c.Kind == sym.ProviderCall && c.Defect == Sound && c.NoKey != logic.True && c.Provider.ComparesParams
	return isCompared && c.Value.From(sym.FromContext) && slices.ContainsFunc(j.Inputs(c.Value, sym.FromContext), func(input sym.Alternative) bool {
		return eval.IsContextValue(input.Value) && j.MayHoldFresh(input.Value)
	})
}

// recordKey spells a key that is made of constants and the fields of the program's records,
// so that equal ones are found in functions that never meet. It is empty for any other key.
func (j *Judge) recordKey(key *sym.Value) string {
	isOfRecords, namesRecord := !key.From(sym.FromDelivery), false
	var spell func(part *sym.Value) string
	spell = func(part *sym.Value) string {
		name := j.fieldOfRecord(part)
		namesRecord = namesRecord || name != ""
		switch j.Work(1); {
		case part.IsSentinel() && !j.Program.InView(ir.PackageOf(part.Source.Shared)):
			name = part.Source.Shared // such as the namespace of a UUID
		case j.isComputedByLibrary(part):
			name = part.Text
			for _, arg := range part.Args {
				name += "(" + j.Concrete(arg).Spell(spell) + ")"
			}
		}
		isOfRecords = isOfRecords && name != ""
		return sqltext.Hole + name + sqltext.Hole
	}
	if text := j.Concrete(key).Spell(spell); isOfRecords && namesRecord {
		return text
	}
	return ""
}

// isComputedByLibrary recognises a hash or an encoding, which is equal wherever its arguments are.
func (j *Judge) isComputedByLibrary(v *sym.Value) bool {
	return v.Kind == sym.Derived && j.Program.Catalog.IsPure(ir.PackageOf(v.Text))
}

// fieldOfRecord names the struct's field or the table's column that a value is, if it is one.
func (j *Judge) fieldOfRecord(v *sym.Value) string {
	switch {
	case v.Kind != sym.Symbol:
	case j.Program.Own(v.Source.Member.Owner):
		return v.Source.Member.ID()
	case v.Source.Column != "" && v.Source.Op != nil && v.Source.Op.IsRead():
		return v.Source.Op.Access.Table + " " + v.Source.Column
	}
	return ""
}
