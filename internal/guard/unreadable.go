package guard

import (
	"cmp"
	"slices"

	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/library/orm"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file finds what may be a guard, where a query cannot be read in full.
// An operation behind one is not shown to be guarded, nor to be unguarded.

// unreadable returns such a guard of an operation that has no other.
func (a *Analysis) unreadable(op *sym.Op, checks []*Check) []Guard {
	if op.IsUpdate() && mayGuardItself(op.Access) {
		return []Guard{{Strength: Unreadable, Repeat: op.Exists.Not(), Guessed: true}}
	}
	reached := a.Lasting(op)
	found := a.unreadState(checks, reached)
	if isUnseen := op.Kind == sym.Unreadable || op.Kind == sym.Opaque; found != nil || isUnseen {
		return found
	}
	if found = a.unreadOnEachWay(checks, reached); found != nil {
		return found
	}
	return a.unreadSearch(op, reached)
}

// unreadSearch finds a search through a stored list to which the run then adds. What it looks for may be what is added.
func (a *Analysis) unreadSearch(op *sym.Op, reached logic.Lit) []Guard {
	for _, list := range a.grownLists() {
		holdsItem := func(v *sym.Value) bool { return v != nil && v.Contains(sym.FromStore, list.hasItem) }
		searches := func(test *eval.Test) bool {
			return !test.Ordered && (holdsItem(test.Subject) || holdsItem(test.Against))
		}
		if a.RunsWith(op, list.write) && a.AnyTestIn(reached, searches) {
			return []Guard{{Strength: Unreadable, Repeat: logic.True, Guessed: true}}
		}
	}
	return nil
}

// storedList is a column that holds a list, with a write that stores it.
type storedList struct {
	write  *sym.Op
	column string
}

func (l storedList) hasItem(v *sym.Value) bool {
	read := v.Stored()
	isItem := read != nil && read.Parent != nil && read.Member.Owner == ""
	return isItem && read.Op.Access != nil && read.Op.Access.Table == l.write.Access.Table && orm.SameColumn(read.Column, l.column)
}

// grownLists finds the lists that are stored again with the items that they had, and so with more.
func (a *Analysis) grownLists() []storedList {
	if a.grown != nil {
		return a.grown
	}
	a.grown = []storedList{}
	for _, write := range a.byKind[sym.StoreAccess] {
		for _, set := range write.Access.Overwrites() {
			if list := (storedList{write, set.Column}); set.Value.Kind == sym.Collection && set.Value.Contains(sym.FromStore, list.hasItem) {
				a.grown = append(a.grown, list)
			}
		}
	}
	return a.grown
}

// unreadState finds work that runs only while something unreadable is in one of
// a few states, which the first run may end. Each driver or shard has its own read.
func (a *Analysis) unreadState(checks []*Check, reached logic.Lit) []Guard {
	matches, test := logic.False, (*sym.Op)(nil)
	for _, c := range checks {
		if c.anyMatch != logic.False && c.Op != nil && c.Op.Kind != sym.Opaque {
			matches, test = a.Or(matches, c.anyMatch), c.Op
		}
	}
	if test == nil || a.Normally(reached, matches.Not()) || !a.Normally(test.When, matches.Not()) {
		return nil
	}
	return []Guard{{Test: test, Strength: Unreadable, Repeat: matches.Not(), Guessed: true}}
}

// unreadOnEachWay finds a check that runs as one of several queries, such as one
// for each driver, of which some cannot be read.
func (a *Analysis) unreadOnEachWay(checks []*Check, reached logic.Lit) []Guard {
	repeat, asked, test := logic.True, logic.False, (*sym.Op)(nil)
	for _, c := range checks {
		if c.Op == nil || c.Op.Kind != sym.Unreadable {
			continue
		}
		if outcome, ok := a.stoppingOutcome(c, reached); ok {
			repeat = a.And(repeat, a.Or(c.Op.When.Not(), outcome))
			asked, test = a.Or(asked, c.Op.When), cmp.Or(test, c.Op)
		}
	}
	if test == nil {
		return nil
	}
	repeat = a.And(repeat, a.repeatOf(a.certainOptions(checks, reached)))
	if a.Normally(reached, repeat) || !a.Normally(asked, repeat) {
		return nil
	}
	return []Guard{{Test: test, Strength: Unreadable, Repeat: repeat, Guessed: true}}
}

// stoppingOutcome returns an outcome of a check with which no run that makes it meets a condition.
func (a *Analysis) stoppingOutcome(c *Check, reached logic.Lit) (logic.Lit, bool) {
	outcomes := append(slices.Clone(a.outcomesOf(c)), a.InNormalRun(c.anyMatch.Not()))
	for _, outcome := range a.Contradicting(a.InNormalRun(a.And(reached, c.Op.When)), outcomes) {
		if a.Normally(c.Op.When, outcome) {
			return outcome, true
		}
	}
	return logic.False, false
}

// mayGuardItself recognises an update that sets a state, under conditions that cannot be read.
func mayGuardItself(update *sym.Access) bool {
	setsState := func(set sym.Assignment) bool { return !set.Additive && !writesBack(update, set) }
	return update.WhereMore && (update.SetsMore || slices.ContainsFunc(update.Set, setsState))
}

// addHiddenConditions lets a condition that cannot be read be one that the first run's update ends or fulfils.
func (a *Analysis) addHiddenConditions(op *sym.Op) {
	updatesLater := func(write *sym.Op) bool { return write.IsUpdate() && op.MayPrecede(write) }
	changesAlternative := func(write *sym.Op) bool {
		isChanged := func(c sym.Condition) bool { return c.Loose && changes(write.Access, c.Column) != nil }
		return updatesLater(write) && slices.ContainsFunc(op.Access.Where, isChanged)
	}
	mayBeClaim := op.IsUpdate() && (mayGuardItself(op.Access) || slices.ContainsFunc(a.writes[op.Access.Table], changesAlternative))
	mayBeLookup := op.IsRead() && op.Access.WhereMore && slices.ContainsFunc(a.writes[op.Access.Table], updatesLater)
	if !mayBeClaim && !mayBeLookup {
		return
	}
	c := &Check{Op: op, atoms: []logic.Lit{op.Exists}}
	c.add(nil, Guard{Strength: Unreadable, Repeat: op.Exists.Not(), Guessed: true}, Guard{Strength: Unreadable, Repeat: op.Exists, Guessed: true})
	a.addCheck(c)
}
