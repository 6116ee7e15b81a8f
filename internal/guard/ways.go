package guard

import (
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// One operation of a trace may stand for several chains of calls. This file
// picks one to show. It decides no verdict, so a plain look at each is enough.

// UnguardedWay returns the place of an operation, along a chain of calls that no single check blocks.
func (a *Analysis) UnguardedWay(op *sym.Op) sym.Place { return a.Way(op, a.IsUnblocked) }

// IsUnblocked reports whether a normal run can meet a condition, and no check plainly keeps a second run from it.
func (a *Analysis) IsUnblocked(condition logic.Lit) bool {
	return !a.isPlainlyBlocked(condition) && a.Normally(condition)
}

func (a *Analysis) isPlainlyBlocked(condition logic.Lit) bool {
	isBlocked, ok := a.blocked[condition]
	if !ok {
		isBlocked = len(a.plainBlockageOf(condition).outcomes) > 0
		a.blocked[condition] = isBlocked
	}
	return isBlocked
}

// GuardedWay returns the place of an operation, along a chain of calls that a check blocks. Its Frame is nil if there is none.
func (a *Analysis) GuardedWay(op *sym.Op) sym.Place {
	isGuarded := func(taken logic.Lit) bool { return a.isPlainlyBlocked(taken) && a.Normally(taken) }
	if isGuarded(op.WhenFirst) {
		return op.Place
	}
	found := false
	place := a.Way(op, func(taken logic.Lit) bool {
		guarded := isGuarded(taken)
		found = found || guarded
		return guarded
	})
	if !found {
		return sym.Place{}
	}
	return place
}

// SkippedCheck returns a claim that would keep a second run from an operation, but that some ways to it do not make; or nil.
func (a *Analysis) SkippedCheck(op *sym.Op) *sym.Op {
	if op.When != op.WhenFirst {
		return nil // the ways are calls, and the finding sits on the one that lacks the check
	}
	for _, c := range a.ChecksDeciding(op.When) {
		if c.Op == nil || !c.Op.IsInsert() || !c.Op.Precedes(op) {
			continue
		}
		if g, ok := a.Certain(c); ok && a.Normally(op.When, c.Op.When) && !a.Normally(op.When, c.Op.When, g.Repeat) {
			return c.Op
		}
	}
	return nil
}
