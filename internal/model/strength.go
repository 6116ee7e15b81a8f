package model

import (
	"cmp"
	"slices"
	"time"

	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/trace"
)

// guardOf returns the strongest guard that keeps a second run from an operation, or nil.
func (a *analysis) guardOf(effect *trace.Op) *Guard {
	best, ok := a.guards[effect]
	if ok {
		return best
	}
	guards := a.blocking(effect)
	for _, guard := range guards {
		// An insert that no schema shows to be unique is too thin a hope to excuse a race.
		if guard.Strength == Unreadable && guard.Record != nil && slices.ContainsFunc(guards, func(g Guard) bool { return g.Strength == Racy }) && effect.Access != nil && effect.Access.Verb != sqltext.Insert {
			continue
		}
		if best == nil || guard.Strength >= best.Strength {
			best = &guard
			best.Backed = slices.ContainsFunc(guards, func(g Guard) bool { return g.Strength != Unreadable })
		}
	}
	a.guards[effect] = best
	return best
}

// blocking lists the guards that each keep a second run from an operation.
func (a *analysis) blocking(effect *trace.Op) (found []Guard) {
	reached := a.lasting(effect)
	checks, blocks := a.blockers(reached)
	var partial []Guard
	for _, c := range checks {
		options := a.optionsOf(c)
		if c.op == effect {
			continue
		}
		if !slices.ContainsFunc(options, blocks) {
			if i := lastIndexFunc(options, func(g Guard) bool { return !g.guessed && g.Strength != Unreadable }); i >= 0 {
				partial = append(partial, options[i])
			}
			continue
		}
		// The last write decides what a second run finds.
		last := lastIndexFunc(options, func(g Guard) bool { return a.recordsWith(g, effect) })
		for _, guard := range options[:last+1] {
			if guard.Record == options[last].Record && blocks(guard) {
				if found = append(found, a.weigh(guard, effect)); found[len(found)-1].Strength == Atomic {
					return found
				}
				break
			}
		}
	}
	if found = append(found, a.together(partial, effect)...); len(found) == 0 {
		return a.unreadState(checks, reached)
	}
	return found
}

// unreadState finds work that runs only while something unreadable is in one of
// a few states, which the first run may end. Each driver or shard has its own read.
func (a *analysis) unreadState(checks []*check, reached logic.Lit) []Guard {
	matches, test := logic.False, (*trace.Op)(nil)
	for _, c := range checks {
		if c.anyMatch != logic.False && c.op != nil && c.op.Kind != trace.Opaque {
			matches, test = a.Or(matches, c.anyMatch), c.op
		}
	}
	// A sampled trace may have lost the read on one of the ways.
	if test == nil || !a.crowded() && (a.possible(nil, reached, matches.Not()) || !a.possible(nil, test.When, matches.Not())) {
		return nil
	}
	return []Guard{{Test: test, Strength: Unreadable, repeat: matches.Not(), guessed: true}}
}

// blockage is what stands in the way of a condition on a second run.
type blockage struct {
	checks   []*check    // those that it mentions
	outcomes []logic.Lit // those of their outcomes that rule it out
}

// blockers finds the checks that a condition mentions, and a test for the
// guards that rule it out. In a crowded trace each step of the path is asked
// about alone, since thousands of effects share those steps.
func (a *analysis) blockers(reached logic.Lit) ([]*check, func(Guard) bool) {
	steps := []logic.Lit{a.smooth(reached)}
	if a.crowded() {
		steps = a.Conjuncts(steps[0])
	}
	var all blockage
	for _, step := range steps {
		b := a.blockageOf(step)
		all.checks, all.outcomes = append(all.checks, b.checks...), append(all.outcomes, b.outcomes...)
	}
	return inOrder(all.checks), func(g Guard) bool {
		return slices.Contains(all.outcomes, a.smooth(g.repeat)) && a.possible(nil, g.repeat)
	}
}

func inOrder(checks []*check) []*check {
	slices.SortFunc(checks, func(x, y *check) int { return x.index - y.index })
	return slices.Compact(checks)
}

func (a *analysis) blockageOf(condition logic.Lit) blockage {
	b, ok := a.blockages[condition]
	if ok {
		return b
	}
	for _, atom := range a.Atoms(condition) {
		b.checks = append(b.checks, a.checksOn[atom]...)
	}
	b.checks = inOrder(b.checks)
	var outcomes []logic.Lit
	for _, c := range b.checks {
		for _, guard := range a.optionsOf(c) {
			outcomes = append(outcomes, a.smooth(guard.repeat))
		}
	}
	if slices.Sort(outcomes); len(outcomes) > 0 {
		b.outcomes = a.Contradicting(condition, slices.Compact(outcomes))
	}
	a.blockages[condition] = b
	return b
}

// optionsOf drops the ways to change a test's outcome that no successful run takes.
func (a *analysis) optionsOf(c *check) []Guard {
	if !c.pruned {
		c.pruned = true
		c.options = slices.DeleteFunc(c.options, func(g Guard) bool { return g.Record != nil && !a.possible(nil, g.Test.When, g.Record.When) })
		// A record that was just made has not expired: the outcome that makes it again is not the one.
		for _, test := range c.expiry {
			for i, g := range c.options {
				for _, outcome := range []logic.Lit{test.Holds, test.Holds.Not()} {
					if !a.possible(nil, g.Record.When, g.Test.When, g.repeat, outcome) && a.possible(nil, g.Record.When, g.Test.When, g.repeat) {
						c.options[i].repeat = a.And(g.repeat, outcome)
					}
				}
			}
		}
	}
	return c.options
}

// recordsWith reports whether a run that reaches the effect can also make the guard's record.
func (a *analysis) recordsWith(guard Guard, effect *trace.Op) bool {
	return guard.Record == nil || guard.Record == effect || a.possible(nil, effect.When, guard.Record.When)
}

// maxParts is the most tests that are tried as one guard.
const maxParts = 64

// together finds a guard that is made of several tests, as when each path or
// each implementation has its own. It is as strong as its weakest part.
func (a *analysis) together(parts []Guard, effect *trace.Op) []Guard {
	all := func(parts []Guard) logic.Lit {
		repeat := logic.True
		for _, part := range parts {
			repeat = a.And(repeat, part.repeat)
		}
		return repeat
	}
	reached := a.lasting(effect)
	if len(parts) < 2 || len(parts) > maxParts || a.possible(nil, reached, all(parts)) || !a.possible(nil, all(parts)) {
		return nil
	}
	for i := range parts {
		parts[i] = a.weigh(parts[i], effect)
	}
	slices.SortStableFunc(parts, func(x, y Guard) int { return int(x.Strength - y.Strength) })
	for i := 0; i < len(parts); {
		if without := slices.Delete(slices.Clone(parts), i, i+1); !a.possible(nil, reached, all(without)) {
			parts = without
		} else {
			i++
		}
	}
	if len(parts) == 0 || slices.ContainsFunc(parts, func(g Guard) bool { return !a.recordsWith(g, effect) }) {
		return nil
	}
	weakest := parts[0]
	weakest.repeat = all(parts)
	for _, part := range parts {
		if part.Record.Index > weakest.Record.Index {
			weakest.Record = part.Record
		}
		// A claim admits one of two concurrent runs; the status behind it only lets a later one resume.
		if part.Test == part.Record && part.Strength == Atomic && weakest.Flaw == Unlocked && part.Test.Access != nil && part.Test.Access.Table == weakest.Test.Access.Table {
			weakest.Strength, weakest.Flaw = Atomic, NoFlaw
		}
	}
	return []Guard{weakest}
}

// weigh settles how strong a guard is for one effect.
func (a *analysis) weigh(g Guard, effect *trace.Op) Guard {
	if g.Strength == Unreadable || g.Test.Access == nil {
		return g
	}
	if g.Strength == Racy {
		if g.Flaw = a.raceIn(g, effect); g.Flaw == NoFlaw {
			g.Strength = Atomic
		}
	}
	if g.Strength == Atomic && g.Test.Fails != logic.False && a.possible(g.Test, g.Test.When, a.lasting(effect), g.repeat) && (g.Test.Tx == nil || g.Test.Tx != effect.Tx) {
		g.Strength, g.Flaw = Racy, FailsOpen
	}
	g.Lifetime = cmp.Or(g.Test.Lifetime, g.Record.Lifetime, a.model.retention(g.Record))
	switch lifetime := g.Lifetime; {
	case g.Test.InMemory && effect.InMemory:
		g.Strength, g.Flaw = Atomic, NoFlaw // both are forgotten together
	case g.Test.InMemory:
		g.Strength, g.Flaw = Forgetful, InMemory
	case lifetime > 0 && lifetime < time.Duration(a.horizon)*time.Hour:
		g.Strength, g.Flaw = Forgetful, Expires
	}
	return g
}

// raceIn says why two runs can both pass a lookup, or NoFlaw if they cannot.
func (a *analysis) raceIn(g Guard, effect *trace.Op) Flaw {
	read := g.Test
	if read.Tx != nil && read.Tx.Serializable && effect.Tx == read.Tx || read.Access.Verb != sqltext.Select {
		return NoFlaw
	}
	for _, op := range a.Ops[:read.Index+1] {
		if a.excludesOthers(op, read) && !a.possible(nil, read.When, op.When.Not()) && !a.releasedBefore(op, g.Record) {
			return NoFlaw
		}
	}
	if a.swapsAtomically(read, effect) {
		return NoFlaw
	}
	switch record := g.Record.Access; {
	case read.Access.FakeLock:
		return IgnoredLock
	case record.Verb != sqltext.Insert || g.Record.Index > effect.Index || record.Keyed:
		return Unlocked
	case a.never[g.Record.Exists]:
		return NotUnique
	case record.Conflict == sqltext.Fail && !g.Record.ConflictTested:
		return Unlocked
	}
	return Untested
}

// excludesOthers reports whether an operation takes a lock that covers a later read.
func (a *analysis) excludesOthers(op, read *trace.Op) bool {
	switch {
	case op.Kind == trace.Lock:
		return !op.InMemory
	case op.Kind == trace.Unreadable:
		return op.Tx != nil && op.Tx == read.Tx
	case op.Kind != trace.StoreAccess || op.InMemory:
		return false
	case op.Access.Locks:
		// Outside a transaction a row lock ends with its statement.
		return op.Tx != nil || slices.ContainsFunc(a.Ops[:op.Index], func(earlier *trace.Op) bool { return earlier.Kind == trace.Opaque || earlier.Kind == trace.Unreadable })
	case op.Access.Verb == sqltext.Insert && op.Access.Conflict != sqltext.Overwrite:
		return op != read && !a.never[op.Exists] && (!a.possible(nil, read.When, op.Exists) || op.Tx != nil && op.Tx == read.Tx && op.Access.Table == read.Access.Table)
	}
	return op.Access.Verb != sqltext.Select && op.Tx != nil && op.Tx == read.Tx
}

func (a *analysis) releasedBefore(lock, record *trace.Op) bool {
	return lock.Index < record.Index && slices.ContainsFunc(a.Ops[lock.Index:record.Index], func(op *trace.Op) bool {
		releases := op.Kind == trace.Commit && lock.Tx != nil && op.Tx == lock.Tx || op.Kind == trace.Unlock && lock.Kind == trace.Lock ||
			isWrite(op) && op.Access.Verb == sqltext.Delete && lock.Access != nil && lock.Access.Keyed && op.Access.Table == lock.Access.Table
		return releases && a.possible(nil, op.When, record.When)
	})
}

// swapsAtomically recognises optimistic locking on the row that was read.
func (a *analysis) swapsAtomically(read, effect *trace.Op) bool {
	return slices.ContainsFunc(a.writes[read.Access.Table], func(write *trace.Op) bool {
		return write.Access.Verb == sqltext.Update &&
			slices.ContainsFunc(write.Access.Where, func(c trace.Condition) bool { return comparesWithStored(c) && changes(write.Access, c.Column) != nil }) &&
			(write == effect || !a.possible(nil, a.lasting(effect), write.Exists.Not()))
	})
}

func lastIndexFunc[T any](items []T, matches func(T) bool) int {
	for i, item := range slices.Backward(items) {
		if matches(item) {
			return i
		}
	}
	return -1
}
