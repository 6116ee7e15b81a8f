package guard

import (
	"slices"
	"sort"

	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file finds the guards that are made of several tests, none of which stops a repeat alone.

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
