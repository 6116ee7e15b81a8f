package outbound

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/library/orm"
	"github.com/idemlint/idemlint/internal/library/server"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file asks whether a stable key names the one operation that it is sent with.

// settings are the origins of what is the same for every operation.
const settings = sym.FromGlobal | sym.FromContext | sym.FromUnknown

// varyingParts lists the values from outside that a value is made of.
func varyingParts(v *sym.Value) []*sym.Value {
	isReadFromRequest := func(v *sym.Value) bool {
		return v.Kind == sym.Derived && len(v.Args) > 1 && v.Args[0].Kind == sym.Symbol && v.Args[0].Origins == sym.FromRequest && v.Args[1].IsConstant()
	}
	return slices.DeleteFunc(v.Ends(isReadFromRequest), func(part *sym.Value) bool { return part.OnlyFrom(settings) })
}

func (j *Judge) params(op *sym.Op, names []string) (values []*sym.Value) {
	for _, name := range names {
		values = append(values, varyingParts(j.param(op, name))...)
	}
	return values
}

// lacksIdentity recognises a key that varies only with what many operations share, while their params vary with more.
func (j *Judge) lacksIdentity(c *Call) bool {
	key, sums := varyingParts(c.Key), j.params(c.Op, c.Provider.Amounts)
	isShared := func(part *sym.Value) bool {
		if field, ok := server.FieldOf(j.Program.Program, part); ok && field.Is(j.Program.Program, catalog.CommonField) {
			return true
		}
		return slices.Contains(sums, part) && j.isSumOrSentAs(c, part)
	}
	isNotInKey := func(part *sym.Value) bool {
		return !slices.Contains(key, part) && (part.Source == nil || !part.Source.Lasting)
	}
	return len(key) > 0 && !c.Key.From(sym.FromContext) && all(key, isShared) && slices.ContainsFunc(varyingParts(c.Value), isNotInKey)
}

// isSumOrSentAs tells an amount or a currency from an ID by which one was looked up.
func (j *Judge) isSumOrSentAs(c *Call, part *sym.Value) bool {
	isPart := func(v *sym.Value) bool { return v == part }
	return slices.ContainsFunc(c.Provider.Amounts, func(name string) bool {
		sent := j.Concrete(j.param(c.Op, name))
		isArithmetic := j.Program.Underlying(part.Type).IsNumeric() && !sent.From(sym.FromUnknown|sym.FromGlobal) && sent.Contains(part.Origins, isPart)
		return sent == part || isArithmetic
	})
}

func all[T any](items []T, test func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !test(item) })
}

// namesOnlyParty recognises a money call that is keyed on nothing but the payment or customer that it
// also sends, while something else chooses its amount. A second one for that party is then no repeat.
func (j *Judge) namesOnlyParty(c *Call) bool {
	key, parties := varyingParts(c.Key), j.params(c.Op, c.Provider.Parties)
	isParty := func(part *sym.Value) bool {
		return slices.Contains(parties, part) && slices.ContainsFunc(c.Provider.Parties, func(name string) bool { return j.Concrete(j.param(c.Op, name)) == part })
	}
	if c.Request.Class != catalog.Money || len(key) == 0 || len(c.Provider.Amounts) == 0 || c.Key.From(sym.FromContext) || !all(key, isParty) {
		return false
	}
	isKeyOrBesideIt := func(v *sym.Value) bool {
		return slices.ContainsFunc(key, func(part *sym.Value) bool {
			isBeside := part.Stored() != nil && part.Stored().Op == v.Source.Op
			return isBeside || part.Holds(v)
		})
	}
	return slices.ContainsFunc(varyingParts(j.param(c.Op, c.Provider.Amounts[0])), func(amount *sym.Value) bool {
		if stored := amount.Stored(); stored != nil && stored.Op.IsRead() {
			return !amount.IsPickedBy(isKeyOrBesideIt)
		}
		return amount.Origins&^sym.FromUnknown == sym.FromRequest
	})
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

// recordKey spells a key that is made of constants and the primary keys of the program's records,
// so that equal ones are found in functions that never meet. It is empty for any other key.
func (j *Judge) recordKey(key *sym.Value) string {
	isOfRecords, namesRecord := true, false
	text := j.Concrete(key).Spell(func(part *sym.Value) string {
		if part.Kind != sym.Symbol || !j.isPrimaryKey(part.Source.Member) {
			isOfRecords = false
			return ""
		}
		namesRecord = true
		return sqltext.Hole + part.Source.Member.ID() + sqltext.Hole
	})
	if !isOfRecords || !namesRecord || key.From(sym.FromDelivery) {
		return ""
	}
	return text
}

func (j *Judge) isPrimaryKey(field ir.Member) bool {
	return j.Program.Own(field.Owner) && strings.TrimPrefix(orm.ColumnName(j.Program.Field(field)), "_") == orm.DefaultKey
}
