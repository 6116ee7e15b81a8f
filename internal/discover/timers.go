package discover

import (
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/link"
)

// This file finds the code that the clock runs. Its next run is the retry of whatever this one left undone.

// TimersOf lists the functions that run another again and again, by a ticker, a timer loop or a cron library.
func (m *Model) TimersOf(fn *ir.Func) []*ir.Func {
	return m.timers.Get(fn, func() []*ir.Func {
		leading := m.Reaching([]*ir.Func{fn})
		return slices.DeleteFunc(slices.Clone(m.Doing(catalog.Schedule)), func(timer *ir.Func) bool {
			return !hasCall(timer, func(call link.Site) bool { return m.runsByClock(call, leading) })
		})
	})
}

func (m *Model) runsByClock(call link.Site, targets map[*ir.Func]bool) bool {
	if f := m.Library(call.Member()); f != nil {
		return f.Does == catalog.Schedule && (m.passesAny(call, targets) || m.passesJob(call, f, targets))
	}
	return targets[call.Func] && (m.callsAny(call, targets) || m.passesAny(call, targets)) && m.code.IsInEndlessLoop(call) && !m.code.IsInRetryLoop(call)
}

// passesJob reports whether the last argument of a call is a value whose method, or which itself, is one of the targets.
func (m *Model) passesJob(call link.Site, scheduler *catalog.Function, targets map[*ir.Func]bool) bool {
	name, ok := scheduler.Method.Literal()
	if !ok {
		return false
	}
	job := m.Behaviour(link.Node{Func: call.Func, Operand: call.Args()[len(call.Args())-1]})
	runsTarget := func(typ ir.Type) bool {
		method := m.Method(typ, name)
		return method != nil && targets[m.Func(method.Target)]
	}
	return slices.ContainsFunc(job.Types, runsTarget) || slices.ContainsFunc(job.Funcs, func(f link.FuncValue) bool { return targets[m.Func(f.ID())] })
}

// Timers lists the functions that make calls to a provider by the clock.
func (m *Model) Timers() (timers []*ir.Func) {
	for _, c := range m.Calls {
		if c.Provider != nil && c.Request != nil && !m.Open {
			timers = append(timers, m.TimersOf(c.At.Frame.Func)...)
		}
	}
	return m.Sorted(timers)
}
