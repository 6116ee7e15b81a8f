package rules

import (
	"github.com/idemlint/idemlint/internal/delivery"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// defects remembers what one rule has found in one entry. A trace has a copy of
// an operation for each way to it, and each branch and event type needs only one.
type defects struct {
	*delivery.Entry
	// found holds, for each defect, the condition that an event has a type for which it was found.
	found map[defect]logic.Lit
	// implementations holds, for each call through an interface, the method in which a defect was found.
	implementations map[defect]*ir.Func
}

// defect is an operation at one line, as one of the handler's own calls reaches it.
type defect struct {
	line, branch *ir.Instr
	// other is a second line, where a defect lies between two.
	other   *ir.Instr
	subject string
}

func newDefects(e *delivery.Entry) *defects {
	return &defects{e, map[defect]logic.Lit{}, map[defect]*ir.Func{}}
}

func (d *defects) at(line sym.Place, op *sym.Op) defect {
	return defect{line: line.Instr, branch: d.BranchOf(op).Instr, subject: subjectOf(op)}
}

// has reports whether an operation, or the same one of another back end, was found already.
func (d *defects) has(op *sym.Op) bool {
	for call, method := range d.backEnds(op) {
		if known := d.implementations[call]; known != nil && known != method {
			return true
		}
	}
	return d.covers(d.at(d.SiteOf(op, op.Place), op), op)
}

// covers reports whether a defect was found for every type of event that reaches an operation.
func (d *defects) covers(key defect, op *sym.Op) bool {
	types := d.found[key]
	return types == logic.True || types != logic.False && !d.Normally(op.When, types.Not())
}

func (d *defects) cover(key defect, op *sym.Op) {
	_, types := d.EventTypes(op.When, nil)
	d.found[key] = d.Or(d.found[key], types)
}

func (d *defects) add(op *sym.Op) {
	d.cover(d.at(d.SiteOf(op, op.Place), op), op)
	for call, method := range d.backEnds(op) {
		d.implementations[call] = method
	}
}

// backEnds yields the calls through an interface on the way to an operation,
// each with the method that it led to. The handler's own call may pick the
// code for an event's type, which is no back end.
func (d *defects) backEnds(op *sym.Op) func(func(defect, *ir.Func) bool) {
	return func(yield func(defect, *ir.Func) bool) {
		depth := d.BranchOf(op).Frame.Depth
		for frame := op.Place.Frame; frame.Depth > depth+1; frame = frame.Caller.Frame {
			if frame.Caller.Instr.Op == ir.Invoke && !yield(d.at(frame.Caller, op), frame.Func) {
				return
			}
		}
	}
}

// effectsThat lists the effects that pass a test, one for each defect.
func effectsThat(e *delivery.Entry, mayBe func(delivery.Kind) bool, test func(*delivery.Effect) bool) (found []*delivery.Effect) {
	known := newDefects(e)
	for _, effect := range e.Effects {
		if mayBe(effect.Kind) && !known.has(effect.Op) && test(effect) {
			known.add(effect.Op)
			found = append(found, effect)
		}
	}
	return found
}
