package guard

import (
	"slices"
	"sort"

	"github.com/idemlint/idemlint/internal/eval"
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

// certainOptions gives, of each check that has one, the last option that is certain.
func (a *Analysis) certainOptions(checks []*Check, reached logic.Lit) (options []Guard) {
	for _, c := range checks {
		if option, ok := a.Certain(c); ok {
			options = append(options, a.asWrittenBy(c, option, reached))
		}
	}
	return options
}

// asWrittenBy picks, where a record is one of several values, the outcome of the one that a run which meets a condition stores.
func (a *Analysis) asWrittenBy(c *Check, last Guard, reached logic.Lit) Guard {
	for _, o := range slices.Backward(c.options) {
		if o.record != last.Record || o.when == logic.True {
			continue
		}
		if guard, ok := o.find(Guard.IsCertain); ok && a.Normally(reached, o.when, a.hasItsData(o.when)) {
			return guard
		}
	}
	return last
}

// hasItsData is the condition that no part of the event which a condition tests is empty.
func (a *Analysis) hasItsData(condition logic.Lit) logic.Lit {
	present := logic.True
	for _, atom := range a.Atoms(a.InNormalRun(condition)) {
		if described := a.Describe(atom); described.Kind == eval.Empty && described.Value.From(sym.FromEvent) && !described.Value.From(sym.FromStore) {
			present = a.And(present, atom.Not())
		}
	}
	return present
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

func (a *Analysis) repeatOf(parts []Guard) logic.Lit {
	repeat := logic.True
	for _, part := range parts {
		repeat = a.And(repeat, a.InNormalRun(part.Repeat))
	}
	return repeat
}

// together finds a guard that is made of several tests, as when each path or
// each implementation has its own. It is as strong as its weakest part.
func (a *Analysis) together(parts []Guard, op *sym.Op) []Guard {
	reached := a.Lasting(op)
	if len(parts) < 2 || a.Normally(reached, a.repeatOf(parts)) {
		return nil
	}
	byStrength := func(x, y Guard) int { return int(x.Strength - y.Strength) }
	slices.SortStableFunc(parts, byStrength)
	if !a.Normally(a.repeatOf(parts)) {
		if parts = a.agreeingParts(parts); a.Normally(reached, a.repeatOf(parts)) {
			return nil
		}
	}
	parts = a.neededParts(parts, reached)
	if len(parts) == 0 {
		return nil
	}
	for i, part := range parts {
		recorded, ok := a.recordedWith(part, op)
		if !ok {
			return nil
		}
		parts[i] = a.weigh(recorded, op)
	}
	slices.SortStableFunc(parts, byStrength)
	weakest := weakestOf(parts)
	for _, part := range parts {
		weakest.Repeat = a.And(weakest.Repeat, part.Repeat)
		if isLaterRecord(part.Record, weakest.Record) {
			weakest.Record = part.Record
		}
		// A claim admits one of two concurrent runs; the status behind it only lets a later one resume.
		isClaim := part.Test == part.Record && part.Strength == Atomic && part.Test.Access != nil
		if isClaim && weakest.Flaw == Unlocked && part.Test.Access.Table == weakest.Test.Access.Table {
			weakest.Strength, weakest.Flaw = Atomic, NoFlaw
		}
	}
	return []Guard{weakest}
}

// isLaterRecord orders the records of a guard's parts. Two implementations
// have no order in time, so the one in a store counts before its stand-in.
func isLaterRecord(record, other *sym.Op) bool {
	if record.InMemory != other.InMemory && record.Place.IsOtherCalleeThan(other.Place) {
		return other.InMemory
	}
	return record.Index > other.Index
}

// weakestOf picks from parts that are sorted by strength. One in memory that only stands in for
// another implementation is picked last, so that it hides no flaw of the one that is used in earnest.
func weakestOf(parts []Guard) Guard {
	for _, part := range parts {
		isRealOne := func(other Guard) bool {
			return other.Flaw != InMemory && other.Test.Place.IsOtherCalleeThan(part.Test.Place)
		}
		if isStandIn := part.Flaw == InMemory && slices.ContainsFunc(parts, isRealOne); !isStandIn && part.Strength < Unreadable {
			return part
		}
	}
	weakest := parts[0]
	weakest.IsStandIn = weakest.Flaw == InMemory
	return weakest
}

// recordedWith gives a part of a guard a record that is made in the runs of an operation. Each branch may make its own.
func (a *Analysis) recordedWith(part Guard, op *sym.Op) (Guard, bool) {
	// Where calls share the operation, each part may belong to another of them.
	isRecorded := func(g Guard) bool { return a.recordsWith(g.Record, op) || a.Normally(op.When, g.Record.When) }
	if isRecorded(part) {
		return part, true
	}
	for _, c := range a.checksIn(part.Repeat) {
		if c.Op != part.Test {
			continue
		}
		isSame := func(g Guard) bool { return g.Repeat == part.Repeat && g.Record.Place.Instr == part.Record.Place.Instr }
		if same, ok := c.Last(func(g Guard) bool { return g.IsCertain() && isSame(g) && isRecorded(g) }); ok {
			return same, true
		}
	}
	return part, false
}

// agreeingParts drops each part whose outcome cannot hold together with those of the later ones that stay.
func (a *Analysis) agreeingParts(parts []Guard) (agreeing []Guard) {
	all := logic.True
	for _, part := range slices.Backward(parts) {
		if with := a.And(all, part.Repeat); a.Normally(with) {
			all, agreeing = with, append(agreeing, part)
		}
	}
	slices.Reverse(agreeing)
	return agreeing
}

// neededParts drops the parts without which a condition is still ruled out, earlier ones first.
func (a *Analysis) neededParts(parts []Guard, reached logic.Lit) (needed []Guard) {
	later := make([]logic.Lit, len(parts)+1)
	later[len(parts)] = logic.True
	for i, part := range slices.Backward(parts) {
		later[i] = a.And(later[i+1], part.Repeat)
	}
	for from := 0; a.Normally(reached); {
		// Without this part and all before it, the condition can hold.
		next := from + sort.Search(len(parts)-from, func(i int) bool { return a.Normally(reached, later[from+i+1]) })
		if next == len(parts) {
			break
		}
		needed, reached, from = append(needed, parts[next]), a.And(reached, parts[next].Repeat), next+1
	}
	return needed
}
