package link

import (
	"slices"

	"github.com/idemlint/idemlint/internal/ir"
)

// Callers lists the functions that call fn or take it as a value.
func (p *Program) Callers(fn *ir.Func) []*ir.Func {
	return p.callers.Get(fn, func() []*ir.Func {
		callers := slices.Clone(p.references[fn.ID])
		taken := len(callers) > 0
		for _, s := range p.uses[ir.Member{Name: fn.ID}] {
			callers, taken = append(callers, s.Func), taken || s.Instr.Op == ir.Bind
		}
		for _, s := range p.invocations(fn) {
			if callers = append(callers, s.Func); s.Instr.Op == ir.Bind {
				callers = append(callers, p.valueCallers()[s.Member().ID()]...)
			}
		}
		if taken {
			callers = append(callers, p.valueCallers()[fn.ID]...)
		}
		return p.sortedWithout(callers, fn)
	})
}

// Takers lists the functions that take fn as a value.
func (p *Program) Takers(fn *ir.Func) []*ir.Func {
	takers := slices.Clone(p.references[fn.ID])
	for _, s := range slices.Concat(p.uses[ir.Member{Name: fn.ID}], p.invocations(fn)) {
		if s.Instr.Op == ir.Bind {
			takers = append(takers, s.Func)
		}
	}
	return p.sortedWithout(takers, fn)
}

// WaitingCallers is Callers without those that only start fn as a goroutine.
func (p *Program) WaitingCallers(fn *ir.Func) []*ir.Func {
	return slices.DeleteFunc(slices.Clone(p.Callers(fn)), func(caller *ir.Func) bool {
		started, called := false, false
		for i := range caller.Code {
			if site := (Site{caller, &caller.Code[i]}); site.Instr.IsCall() && p.isCallOf(site, fn) {
				started, called = started || site.Instr.Flags&ir.Go != 0, called || site.Instr.Flags&ir.Go == 0
			}
		}
		return started && !called
	})
}

func (p *Program) isCallOf(call Site, fn *ir.Func) bool {
	switch call.Instr.Op {
	case ir.Invoke:
		return slices.Contains(p.Targets(call), fn)
	case ir.CallValue:
		made := call.Func.Def(call.Args()[0])
		return made != nil && made.Op == ir.Closure && call.Func.Text(made.Name) == fn.ID
	}
	return call.Member().Name == fn.ID
}

// DirectCallers lists the functions that call fn by name or through an interface of the program's.
func (p *Program) DirectCallers(fn *ir.Func) (callers []*ir.Func) {
	for _, s := range p.uses[ir.Member{Name: fn.ID}] {
		if s.Instr.Op == ir.Call {
			callers = append(callers, s.Func)
		}
	}
	for _, s := range p.invocations(fn) {
		if s.Instr.Op == ir.Invoke && p.Own(s.Member().Owner) {
			callers = append(callers, s.Func)
		}
	}
	return p.sortedWithout(callers, fn)
}

// invocations lists the uses of interfaces that the wiring leads to a method.
func (p *Program) invocations(fn *ir.Func) []Site {
	return slices.DeleteFunc(p.mayInvoke(fn), func(s Site) bool { return !slices.Contains(p.Targets(s), fn) })
}

func (p *Program) sortedWithout(funcs []*ir.Func, self *ir.Func) []*ir.Func {
	return slices.DeleteFunc(p.Sorted(funcs), func(fn *ir.Func) bool { return fn == self })
}

// findValueCallers lists, for each function that is kept in a field, a variable
// or a result, the functions that call it there. One passed as an argument is
// reached through the function that passes it, which keeps a shared helper's callers apart.
func (p *Program) findValueCallers() map[string][]*ir.Func {
	callers := map[string][]*ir.Func{}
	for _, s := range p.valueCalls {
		if callsParameter(s) {
			continue
		}
		for _, f := range p.Behaviour(Node{Func: s.Func, Operand: s.Args()[0]}).Funcs {
			callers[f.ID()] = append(callers[f.ID()], s.Func)
		}
	}
	return callers
}

// Reaching returns the functions from which one of the targets can be reached,
// the targets included.
func (p *Program) Reaching(targets []*ir.Func) map[*ir.Func]bool {
	reaching := map[*ir.Func]bool{}
	for _, fn := range p.CalleesFirst(targets) {
		reaching[fn] = true
	}
	return reaching
}

// CalleesFirst lists the targets and all that reaches them, each function
// before its callers, as far as recursion allows.
func (p *Program) CalleesFirst(targets []*ir.Func) (order []*ir.Func) {
	seen := map[*ir.Func]bool{}
	var climb func(fn *ir.Func)
	climb = func(fn *ir.Func) {
		if !seen[fn] {
			seen[fn] = true
			for _, caller := range p.Callers(fn) {
				climb(caller)
			}
			order = append(order, fn)
		}
	}
	for _, fn := range slices.Backward(targets) {
		climb(fn)
	}
	slices.Reverse(order)
	return order
}
