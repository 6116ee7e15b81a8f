package outbound

import (
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/guard"
	"github.com/idemlint/idemlint/internal/library/orm"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file finds keys and claims that say who pays or is paid, and not what for.

// namesOnlyParty recognises a money call that is keyed on nothing but the payment or customer that it
// also sends, while something else chooses its amount. A second one for that party is then no repeat.
func (j *Judge) namesOnlyParty(c *Call, keyed *sym.Value) bool {
	key := varyingParts(keyed)
	if !j.isMadeOfParties(c, keyed) {
		return false
	}
	isKeyOrBesideIt := func(v *sym.Value) bool {
		return slices.ContainsFunc(key, func(part *sym.Value) bool {
			isBeside := part.Stored() != nil && part.Stored().Op == v.Source.Op
			return isBeside || part.Holds(v)
		})
	}
	return slices.ContainsFunc(j.partsOfAmount(c), func(amount *sym.Value) bool {
		if stored := amount.Stored(); stored != nil && stored.Op.IsRead() {
			return !amount.IsPickedBy(isKeyOrBesideIt)
		}
		isCounted := amount.Origins == sym.FromLoop
		return isCounted || isChosenByRequest(amount)
	})
}

func (j *Judge) isMadeOfParties(c *Call, keyed *sym.Value) bool {
	if c.Request.Class != catalog.Money || keyed.From(sym.FromContext) {
		return false
	}
	key, parties := varyingParts(keyed), j.partiesOf(c)
	return len(key) > 0 && all(key, func(part *sym.Value) bool { return slices.Contains(parties, part) })
}

// isOnePerPayment reports whether the program itself turns away a second operation on the payment that a key
// names, by the state of the row which holds that payment. A customer has many such rows.
func (j *Judge) isOnePerPayment(c *Call) bool {
	isCustomer := func(party string) bool {
		return j.Program.Catalog.NamesField(catalog.CustomerField, party) && c.Key.Holds(j.Concrete(j.param(c.Op, party)))
	}
	if j.Partial || slices.ContainsFunc(c.Provider.Parties, isCustomer) {
		return false
	}
	g := j.guards().Of(c.Op)
	return g != nil && g.IsCertain() && g.Record != nil && g.Record.IsWrite() && all(varyingParts(c.Key), func(part *sym.Value) bool {
		return part.Stored() != nil && part.Stored().Op == g.Test
	})
}

// callersChooseAmount recognises a key that names only the party, with an amount that callers supply.
func (j *Judge) callersChooseAmount(c *Call) bool {
	return j.isMadeOfParties(c, c.Key) && slices.ContainsFunc(j.partsOfAmount(c), func(part *sym.Value) bool { return part.From(sym.FromParam) })
}

func isChosenByRequest(v *sym.Value) bool { return v.Origins&^sym.FromUnknown == sym.FromRequest }

func (j *Judge) partiesOf(c *Call) (parties []*sym.Value) {
	for _, name := range c.Provider.Parties {
		parties = append(parties, j.Concrete(j.param(c.Op, name)))
	}
	return parties
}

// partsOfAmount lists what a call's amount is made of. Where no one param holds it, every number counts.
func (j *Judge) partsOfAmount(c *Call) []*sym.Value {
	if len(c.Provider.Amounts) > 0 {
		return varyingParts(j.param(c.Op, c.Provider.Amounts[0]))
	}
	return slices.DeleteFunc(varyingParts(c.Value), func(part *sym.Value) bool { return !j.Program.Underlying(part.Type).IsNumeric() })
}

// isClaimedByParty recognises a claim that stands for a key and names only the party, so that it turns away every later operation.
func (j *Judge) isClaimedByParty(c *Call, g *guard.Guard) bool {
	isClaim := g.Test != nil && g.Test == g.Record && g.Test.IsInsert() && g.Lifetime == 0
	return isClaim && j.namesOnlyParty(c, sym.Derive(j.Tables.KeyOf(g.Test)...))
}

// namesOnlyUser recognises a money call whose key holds the signed-in user and at most the amount,
// while that user's request chooses the amount or the payment and the key leaves it out.
func (j *Judge) namesOnlyUser(c *Call) bool {
	if c.Request.Class != catalog.Money || !c.Key.From(sym.FromHeader|sym.FromStore) || j.mayHoldUnseenContext(c) {
		return false
	}
	key, amount := partsPerRequest(c.Key), j.partsOfAmount(c)
	isUserOrAmount := func(part *sym.Value) bool { return isSignedInUser(part) || slices.Contains(amount, part) }
	isLeftOut := func(part *sym.Value) bool { return isChosenByRequest(part) && !slices.Contains(key, part) }
	chosen := append(varyingParts(sym.Derive(j.partiesOf(c)...)), amount...)
	return slices.ContainsFunc(key, isSignedInUser) && all(key, isUserOrAmount) && slices.ContainsFunc(chosen, isLeftOut)
}

// mayHoldUnseenContext reports whether a key can hold a value of the context that no middleware in view has set.
func (j *Judge) mayHoldUnseenContext(c *Call) bool {
	return slices.ContainsFunc(j.Inputs(c.Key, sym.FromContext), func(input sym.Alternative) bool {
		return j.Possible(j.And(c.When, input.When), j.Normal)
	})
}

// partsPerRequest leaves out of a value's varying parts what a service holds, such as the secret behind its tokens.
func partsPerRequest(v *sym.Value) []*sym.Value {
	return slices.DeleteFunc(varyingParts(v), func(part *sym.Value) bool { return part.Source != nil && part.Source.Lasting })
}

// isSignedInUser recognises a request's credentials, and the column by which they find a row. Any other
// column of that row may change between two requests, as the ID of the user's open cart does.
func isSignedInUser(v *sym.Value) bool {
	stored := v.Stored()
	if stored == nil || !stored.Op.IsRead() {
		return v.IsCredential()
	}
	return slices.ContainsFunc(stored.Op.WithData().Access.Where, func(c sym.Condition) bool {
		by := partsPerRequest(sym.Derive(c.Values...))
		return c.Operator == sqltext.Equal && !c.Loose && orm.SameColumn(c.Column, stored.Column) && len(by) > 0 && all(by, isSignedInUser)
	})
}
