package guard

import (
	"slices"

	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// Of returns the strongest guard that keeps a second run from an operation, or nil.
func (a *Analysis) Of(op *sym.Op) *Guard {
	best, ok := a.guards[op]
	if ok {
		return best
	}
	guards := a.plainGuards(op)
	if len(guards) == 0 || guards[len(guards)-1].Strength != Atomic {
		guards = a.blocking(op)
	}
	hasRace := slices.ContainsFunc(guards, func(g Guard) bool { return g.Strength == Racy })
	for _, guard := range guards {
		// An insert that no schema shows to be unique does not excuse a race before an update.
		mayBeUnique := guard.Strength == Unreadable && guard.Record != nil
		if mayBeUnique && hasRace && op.Access != nil && !op.IsInsert() {
			continue
		}
		if best == nil || guard.isBetterThan(*best) {
			best = &guard
			best.Backed = slices.ContainsFunc(guards, func(g Guard) bool { return g.Strength != Unreadable })
		}
	}
	a.guards[op] = best
	return best
}

// IsGuarded reports whether Of finds a guard. It need not find the strongest.
func (a *Analysis) IsGuarded(op *sym.Op) bool { return len(a.plainGuards(op)) > 0 || a.Of(op) != nil }

// IsGuardedBy reports whether the checks that pass a test keep a second run from an operation, or may.
func (a *Analysis) IsGuardedBy(op *sym.Op, counts func(test *sym.Op) bool) bool {
	b := a.blockageOf(a.Lasting(op))
	b.checks = slices.DeleteFunc(slices.Clone(b.checks), func(c *Check) bool { return c.Op != nil && !counts(c.Op) })
	found, partial := a.singleGuards(op, b)
	return len(found) > 0 || len(a.together(a.certainOptions(partial, a.Lasting(op)), op)) > 0 || len(a.unreadable(op, b.checks)) > 0
}

// AsksProviderBefore reports whether a lookup at the provider guards a call.
func (a *Analysis) AsksProviderBefore(call *sym.Op) bool {
	return a.IsGuardedBy(call, (*sym.Op).ReadsProvider)
}

// OfFirstWay is Of for the first of the calls that share an operation.
func (a *Analysis) OfFirstWay(op *sym.Op) *Guard {
	if op.When == op.WhenFirst {
		return a.Of(op)
	}
	first := *op
	first.When = op.WhenFirst
	return a.Of(&first)
}

// ClaimsBefore lists the claims that each plainly keep a second run from an operation, weaker ones too.
func (a *Analysis) ClaimsBefore(op *sym.Op) []Guard {
	return slices.DeleteFunc(slices.Clone(a.plainGuards(op)), func(g Guard) bool { return g.Test != g.Record || !g.IsCertain() })
}

// plainGuards lists the guards that can be seen without a search, as most can.
func (a *Analysis) plainGuards(op *sym.Op) []Guard {
	found, ok := a.plain[op]
	if !ok {
		found, _ = a.singleGuards(op, a.plainBlockageOf(a.Lasting(op)))
		a.plain[op] = found
	}
	return found
}

// blocking lists the guards that each keep a second run from an operation.
func (a *Analysis) blocking(op *sym.Op) []Guard {
	reached := a.Lasting(op)
	b := a.blockageOf(reached)
	found, partial := a.singleGuards(op, b)
	if len(found) > 0 && found[len(found)-1].Strength == Atomic {
		return found
	}
	if found = append(found, a.together(a.certainOptions(partial, a.Lasting(op)), op)...); len(found) == 0 {
		return a.unreadable(op, b.checks)
	}
	return found
}

// singleGuards lists the checks that each are a guard, up to the first atomic one, and those that do not block alone.
func (a *Analysis) singleGuards(op *sym.Op, b blockage) (found []Guard, partial []*Check) {
	blocks := func(g Guard) bool { return b.outcomes[a.InNormalRun(g.Repeat)] && a.Normally(g.Repeat) }
	for _, c := range b.checks {
		switch {
		case c.Op != nil && c.Op.Index == op.Index:
		case slices.ContainsFunc(a.outcomesOf(c), func(outcome logic.Lit) bool { return b.outcomes[outcome] }):
			if guard, ok := a.afterLastWrite(c, op, blocks); ok {
				if found = append(found, a.weigh(guard, op)); found[len(found)-1].Strength == Atomic {
					return found, partial
				}
			}
		default:
			partial = append(partial, c)
		}
	}
	return found, partial
}

// afterLastWrite picks a blocking outcome of the last write, which decides what a second run finds.
func (a *Analysis) afterLastWrite(c *Check, op *sym.Op, blocks func(Guard) bool) (Guard, bool) {
	var last *option
	for _, o := range slices.Backward(c.options) {
		if last == nil && a.recordsWith(o.record, op) && a.recordsWith(o.record, c.Op) {
			last = &o
		}
		if last != nil && o.record == last.record {
			if guard, ok := o.find(blocks); ok {
				return guard, true
			}
		}
	}
	return Guard{}, false
}

// blockage is what stands in the way of a condition on a second run.
type blockage struct {
	checks   []*Check           // those that it mentions
	outcomes map[logic.Lit]bool // those of their outcomes that rule it out
}

func (a *Analysis) blockageOf(condition logic.Lit) blockage {
	return a.findBlockage(a.InNormalRun(condition), a.Contradicting, a.blockages)
}

func (a *Analysis) plainBlockageOf(condition logic.Lit) blockage {
	return a.findBlockage(a.InNormalRun(condition), a.PlainlyContradicting, a.plainBlockages)
}

func (a *Analysis) findBlockage(condition logic.Lit, contradicting func(logic.Lit, []logic.Lit) []logic.Lit, known map[logic.Lit]blockage) blockage {
	b, ok := known[condition]
	if ok {
		return b
	}
	b.checks = a.checksIn(condition)
	var outcomes []logic.Lit
	for _, c := range b.checks {
		outcomes = append(outcomes, a.outcomesOf(c)...)
	}
	if slices.Sort(outcomes); len(outcomes) > 0 {
		b.outcomes = map[logic.Lit]bool{}
		for _, outcome := range contradicting(condition, slices.Compact(outcomes)) {
			b.outcomes[outcome] = true
		}
	}
	known[condition] = b
	return b
}

// checksIn lists the checks that a condition mentions, in program order.
func (a *Analysis) checksIn(condition logic.Lit) (checks []*Check) {
	for _, atom := range a.Atoms(condition) {
		checks = append(checks, a.checksOn[atom]...)
	}
	slices.SortFunc(checks, func(x, y *Check) int { return x.index - y.index })
	return slices.Compact(checks)
}

// AnyRecordBefore reports whether a write that may change a check on the first way to an operation passes a test.
// It tries them all.
func (a *Analysis) AnyRecordBefore(op *sym.Op, test func(record *sym.Op) bool) (found bool) {
	for _, c := range a.ChecksDeciding(op.WhenFirst) {
		for _, o := range c.options {
			found = o.record != nil && test(o.record) || found
		}
	}
	return found
}

// ChecksDeciding lists the checks on which a condition may depend in a normal run.
func (a *Analysis) ChecksDeciding(condition logic.Lit) []*Check {
	return a.checksIn(a.InNormalRun(condition))
}

// ChecksBefore lists the earlier checks that a normal run passes on its way to one.
func (a *Analysis) ChecksBefore(last *Check) []*Check {
	return slices.DeleteFunc(a.ChecksDeciding(last.Op.WhenFirst), func(c *Check) bool { return c.Op == nil || c.index >= last.index })
}

// outcomesOf lists the outcomes that a check may have on a second run, in a normal one.
func (a *Analysis) outcomesOf(c *Check) []logic.Lit {
	if c.outcomes == nil {
		a.ruleOutExpiry(c)
		seen := map[*Guard]bool{}
		for _, o := range c.options {
			if seen[&o.outcomes[0]] {
				continue
			}
			seen[&o.outcomes[0]] = true
			for _, g := range o.outcomes {
				c.outcomes = append(c.outcomes, a.InNormalRun(g.Repeat))
			}
		}
		slices.Sort(c.outcomes)
		c.outcomes = slices.Compact(c.outcomes)
	}
	return c.outcomes
}

// ruleOutExpiry notes that a record which was just made has not expired: the outcome that makes it again is not the one.
func (a *Analysis) ruleOutExpiry(c *Check) {
	for _, test := range c.expiry {
		for _, o := range c.options {
			if !o.record.IsInsert() {
				continue
			}
			g := &o.outcomes[0]
			recordsAgain := a.All(o.record.When, g.Test.When, g.Repeat)
			for _, outcome := range []logic.Lit{test.Holds, test.Holds.Not()} {
				if !a.Normally(recordsAgain, outcome) && a.Normally(recordsAgain) {
					g.Repeat = a.And(g.Repeat, outcome)
				}
			}
		}
	}
}

// Certain returns the last way to change a check's outcome that can be read and that some run takes.
func (a *Analysis) Certain(c *Check) (Guard, bool) {
	if c.certain == nil {
		a.outcomesOf(c)
		option, _ := c.Last(func(g Guard) bool { return g.IsCertain() && a.recordsWith(g.Record, g.Test) })
		c.certain = &option
	}
	return *c.certain, c.certain.Test != nil
}

// recordsWith reports whether a run that reaches an operation can also make a record.
func (a *Analysis) recordsWith(record, op *sym.Op) bool {
	if record != nil && op.Kind == sym.Post && !a.Normally(a.Lasting(op), record.When) {
		return false // only a refusal makes it
	}
	if record == nil || record == op || a.RunsWith(op, record) {
		return true
	}
	// The first of the calls that share the operation may be one that only a failure makes.
	return op.When != op.WhenFirst && !a.Normally(op.WhenFirst) && a.Normally(op.When, record.When)
}
