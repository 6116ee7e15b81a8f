package effect

import (
	"maps"
	"slices"

	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// An evaluation makes far more values than its operations and results rest on,
// and a summary is kept for the whole run. This file lets go of the rest.

type pruner struct {
	*Summary
	nodes []bool
	used  []bool // for each call
	ops   map[*sym.Op]bool
	loops map[*sym.Loop]bool
}

// prune keeps what a trace can ask of the summary, and of the further values and condition.
func (s *Summary) prune(further []*sym.Value, condition logic.Lit) {
	p := &pruner{s, make([]bool, s.Size()), make([]bool, len(s.calls)), map[*sym.Op]bool{}, map[*sym.Loop]bool{}}
	p.all(s.outputs)
	p.all(further)
	p.condition(condition)
	if s.acts() {
		p.condition(s.succeeds)
	}
	for _, op := range slices.Concat(s.Ops, s.ConflictsTested) {
		p.op(op)
	}
	for i, c := range s.calls {
		if c.comesBack || c.callee.acts() {
			p.call(i)
		}
	}
	for _, f := range s.filledBy {
		p.loop(f)
	}
	for i, c := range s.calls {
		if c.err = nil; !p.used[i] {
			c.actuals = nil
		}
	}
	s.KeepAtoms(p.nodes)
	maps.DeleteFunc(s.Pending, func(v *sym.Value, _ eval.Computation) bool { return v.Number == 0 })
}

// across keeps what lies on the other side of a slot. Call is as in sym.Foreign.
func (p *pruner) across(call, slot int32) {
	switch {
	case call > 0:
		p.call(int(call - 1))
	case call == 0:
		p.usedInputs.SetBit(&p.usedInputs, int(slot), 1)
	}
}

func (s *Summary) usesInput(slot int) bool { return s.usedInputs.Bit(slot) == 1 }

func (p *pruner) call(index int) {
	if c := p.calls[index]; !p.used[index] {
		p.used[index] = true
		p.condition(c.when)
		p.loop(c.loop)
		for slot := range c.actuals {
			if !c.callee.usesInput(slot) {
				c.actuals[slot] = sym.Nil
			}
		}
		p.all(c.actuals)
	}
}

func (p *pruner) condition(l logic.Lit) {
	for l.Node() != 0 && !p.nodes[l.Node()] {
		p.nodes[l.Node()] = true
		context, more := p.Inputs(l)
		if context == logic.False {
			p.op(p.Describe(l).Op)
			p.all(p.Describe(l).Operands)
		}
		p.condition(more)
		l = context
	}
}

func (p *pruner) loop(l *sym.Loop) {
	if l == nil || p.loops[l] {
		return
	}
	p.loops[l] = true
	if foreign, ok := p.foreignLoops[l]; ok {
		p.across(foreign.call, foreign.slot)
	}
	p.condition(l.Continues)
	p.loop(l.Outer)
	p.loop(l.Filled)
}

func (p *pruner) op(op *sym.Op) {
	if op == nil || p.ops[op] {
		return
	}
	if p.ops[op] = true; op.Foreign != nil {
		p.across(op.Foreign.Call, op.Foreign.Slot)
		return
	}
	for _, l := range []logic.Lit{op.When, op.Fails, op.Exists, op.Returned, op.Skipped, op.NoKey} {
		p.condition(l)
	}
	p.loop(op.Loop)
	p.op(op.Tx)
	p.all(append(op.Data(), op.Key, op.Value, op.Canceller))
	if a := op.Access; a != nil {
		p.all((&sym.Op{Access: &sym.Access{Set: a.ConflictSet, Where: a.ConflictWhere}}).Data())
	}
	if r := op.Request; r != nil {
		p.condition(r.Unneeded)
		p.condition(r.Omits)
		p.all(slices.AppendSeq([]*sym.Value{r.Target, r.Header, r.Made}, maps.Values(r.Metadata)))
	}
}

func (p *pruner) all(values []*sym.Value) {
	for _, v := range values {
		p.value(v)
	}
}

func (p *pruner) value(v *sym.Value) {
	if v == nil || v == sym.Nil || v.Number != 0 {
		return
	}
	p.keptValues++
	v.Number = p.keptValues
	memory := v.Cell
	if v.Cell, v.Parts, v.Builder = nil, nil, nil; memory != nil && v.Kind == sym.Pointer {
		v.Cell = &sym.Cell{Value: sym.Nil, Container: sym.Container{Filled: memory.Filled}}
		p.loop(memory.Filled)
	}
	if v.Kind == sym.Function || v.Kind == sym.Scope {
		v.Args = slices.Repeat([]*sym.Value{sym.Nil}, len(v.Args)) // a trace does not look inside these
	}
	p.condition(v.Cond)
	p.loop(v.Loop)
	p.op(v.Tx)
	p.all(v.Args)
	for _, field := range v.Fields {
		p.value(field)
	}
	if s := v.Source; s != nil {
		p.value(s.Parent)
		p.value(s.Key)
		if p.op(s.Op); s.Foreign != nil {
			p.across(s.Foreign.Call, s.Foreign.Slot)
		}
	}
}
