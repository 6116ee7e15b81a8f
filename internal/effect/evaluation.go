package effect

import (
	"slices"

	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// evaluation is a summary in the making. It is the boundary of its machine.
type evaluation struct {
	*Analyser
	*stack
	m       *eval.Machine
	summary *Summary

	// caller describes the caller's values, and inputs builds their stand-ins. Both are nil at a root.
	caller    *describer
	inputs    *builder
	exchanges []exchange
	// inTrivial means that a function is running which is not on the stack. A library may call it back.
	inTrivial bool
}

func (a *Analyser) newEvaluation(fn *ir.Func, config eval.Config, s *stack) *evaluation {
	e := &evaluation{Analyser: a, stack: s, summary: &Summary{Func: fn}}
	config.Boundary = e
	e.m = eval.New(config)
	return e
}

// Active implements eval.Boundary.
func (e *evaluation) Active(fn *ir.Func) bool {
	isOuter := slices.ContainsFunc(e.byFunc[fn], func(r *running) bool { return r.in != e })
	e.summary.isRecursive = e.summary.isRecursive || isOuter
	return len(e.byFunc[fn]) > 0
}

// Inline implements eval.Boundary.
func (e *evaluation) Inline(fn *ir.Func, args []*sym.Value) *sym.Value {
	code := codeIn(e.m, args)
	if e.recurs(fn, code) {
		return e.unknownResults(fn)
	}
	return e.inline(fn, args, code)
}

func (e *evaluation) inline(fn *ir.Func, args []*sym.Value, code fingerprint) *sym.Value {
	defer e.popTo(e.push(&running{fn: fn, code: code, in: e, inlined: true}))
	return e.enter(fn, args)
}

func (e *evaluation) enter(fn *ir.Func, args []*sym.Value) *sym.Value {
	if n := len(e.summary.inlined); n == 0 || e.summary.inlined[n-1] != fn {
		e.summary.inlined = append(e.summary.inlined, fn)
	}
	return e.m.Enter(fn, args)
}

func (e *evaluation) unknownResults(fn *ir.Func) *sym.Value {
	return e.m.Unknown(sym.Signature{Results: fn.ResultType()}, sym.FromUnknown, nil)
}

// Call implements eval.Boundary.
func (e *evaluation) Call(fn *ir.Func, args []*sym.Value) *sym.Value {
	treatment := Summarise
	if e.Treat != nil {
		treatment = e.Treat(fn)
	}
	switch {
	case treatment == Skip:
		return e.unknownResults(fn)
	case e.Code.IsTrivial(fn) && !e.inTrivial:
		defer func() { e.inTrivial = false }()
		e.inTrivial = true
		return e.enter(fn, args)
	case treatment == Outline, treatment == Summarise && e.m.OnlyComputes(fn, args):
		return e.m.Compute(fn, args)
	case treatment == Inline || e.servesLiteral(fn, args):
		return e.Inline(fn, args)
	}
	if isIdle, _ := e.idle.Load(fn); isIdle {
		return sym.Nil
	}
	code := codeIn(e.m, args)
	if e.recurs(fn, code) {
		return e.unknownResults(fn)
	}
	callee, actuals := e.summaryFor(fn, args, code)
	if callee == nil {
		return e.inline(fn, args, code)
	}
	if callee.isIdle() {
		e.checkIdle(fn)
		return sym.Nil
	}
	return e.apply(callee, actuals)
}

// servesLiteral recognises a helper that is handed a literal of the running
// function, and the helper's call of it. No other call could share their summaries.
func (e *evaluation) servesLiteral(fn *ir.Func, args []*sym.Value) bool {
	isOwn := func(literal string, from *sym.Frame) bool {
		maker := ir.Enclosing(literal)
		for ; maker != "" && from != nil; from = from.Caller.Frame {
			if from.Func.ID == maker {
				return true
			}
		}
		return false
	}
	here := e.m.Here().Frame
	if here == nil {
		return false
	}
	isCalledBack := len(fn.Captured) > 0 && ir.Declared(fn.ID) != ir.Declared(here.Func.ID) && isOwn(fn.ID, here)
	return isCalledBack || slices.ContainsFunc(args[:len(fn.Params)], func(arg *sym.Value) bool {
		return arg != nil && arg.Kind == sym.Function && len(arg.Args) > 0 && isOwn(arg.Member().Name, here)
	})
}

// checkIdle finds out whether a function does nothing that matters on any
// arguments, as a logger does. It then needs no summary for each message.
func (e *evaluation) checkIdle(fn *ir.Func) {
	if _, known := e.idle.Load(fn); known {
		return
	}
	args := make([]*sym.Value, fn.Inputs())
	for i := range args {
		args[i] = eval.Parameter(fn, i)
		args[i].Source.LeftToCallers = true
	}
	general, _ := e.summaryFor(fn, args, 0)
	e.idle.Get(fn, func() bool { return general != nil && general.isIdle() })
}

// summaryFor finds or makes the summary of a call. It returns nil if there can be none.
func (e *evaluation) summaryFor(fn *ir.Func, args []*sym.Value, code fingerprint) (*Summary, *describer) {
	for _, known := range []*table{&e.series.summaries, &e.summaries} {
		if !known.has(fn) {
			continue
		}
		d := &describer{m: e.m}
		_, printed := d.describeArgs(fn, args)
		if d.failed {
			return nil, nil
		}
		o := known.find(fn, printed, func(q question) fingerprint {
			_, answer := d.answer(q)
			return answer
		})
		if o != nil && !o.withdrawn {
			return o.summary, d
		}
	}
	d := &describer{m: e.m}
	return e.summarise(fn, args, code, d).summary, d
}

// needsCaller is the panic with which an evaluation gives up.
type needsCaller struct{ *evaluation }

// NeedCaller implements eval.Boundary.
func (e *evaluation) NeedCaller() { panic(needsCaller{e}) }

// summarise evaluates a callee on placeholders, and stores the outcome.
func (e *evaluation) summarise(fn *ir.Func, args []*sym.Value, code fingerprint, d *describer) *outcome {
	callee := e.newEvaluation(fn, eval.Config{Program: e.Code, Mode: e.Mode, Library: e.Library, Meter: e.meter}, e.stack)
	callee.caller, callee.inputs = d, newBuilder(callee, 0)
	// It counts as unrolled and older than all memory, so that it changes nothing in the function.
	callee.summary.callersLoop = &sym.Loop{Unrolled: true, Started: -1}
	callee.m.Loop = callee.summary.callersLoop

	r, o, earlier := e.push(&running{fn: fn, code: code, in: callee}), &outcome{}, len(e.series.made)
	if callee.run(args, r) {
		o.summary = callee.summary
	} else if r.calledBack {
		e.series.withdrawFrom(earlier)
	}
	if o.isRecursive, o.shapes = callee.summary.isRecursive, d.shapes; o.isRecursive {
		e.series.made = append(e.series.made, o)
		return e.series.summaries.add(fn, callee.exchanges, o)
	}
	return e.summaries.add(fn, callee.exchanges, o)
}

// run reports whether the function could be evaluated apart from its caller.
func (e *evaluation) run(args []*sym.Value, r *running) (apart bool) {
	defer func() {
		if e.popTo(r); !apart {
			if cause := recover(); cause != nil && cause != (needsCaller{e}) {
				panic(cause)
			}
		}
	}()
	forms, printed := e.caller.describeArgs(e.summary.Func, args)
	e.exchanges = []exchange{{answer: printed}}
	if e.caller.failed {
		return false
	}
	results := e.enter(e.summary.Func, e.inputs.buildAll(forms)).Spread()
	e.export(results)
	e.seal(results)
	e.summary.prune(nil, logic.True)
	return true
}

// Ask implements eval.Boundary.
func (e *evaluation) Ask(q eval.Question) *sym.Value {
	if e.caller == nil {
		return nil
	}
	asked := question{topic: q.Topic, member: q.Member, typ: q.Type}
	if q.Of != nil {
		asked.slot = q.Of.Source.Foreign.Slot
	}
	answer, printed := e.caller.answer(asked)
	if e.exchanges = append(e.exchanges, exchange{asked, printed}); e.caller.failed {
		e.NeedCaller()
	}
	return e.inputs.build(answer)
}

func (e *evaluation) record(callee *Summary) *call {
	m := e.m
	c := &call{callee: callee, at: m.Here(), when: m.Path, loop: m.Loop, after: len(m.Ops), async: m.InGoroutine(), detached: m.Detached, resumed: m.Resumed}
	e.summary.calls = append(e.summary.calls, c)
	return c
}

// apply records a call, makes its writes and returns its results.
func (e *evaluation) apply(callee *Summary, d *describer) *sym.Value {
	m, s := e.m, e.summary
	c := e.record(callee)
	if c.actuals, c.steering = d.slots, d.steering; callee.acts() {
		s.actingCalls++
	}
	s.isRecursive = s.isRecursive || callee.isRecursive
	m.Guessed = m.Guessed || callee.Guessed

	// All forms are built before any write, since they refer to the arguments as they were.
	b := newBuilder(e, int32(len(s.calls)))
	results, returns := b.buildAll(callee.results), m.Truth(b.build(callee.returns))
	for i, result := range results {
		results[i] = b.content(result, callee.Func.Type(callee.Func.Results[i]))
	}
	// A library that keeps a method runs it later. Only a literal may be there to fill this function's variables.
	if !m.Detached || m.Here().Frame == nil || ir.Declared(callee.Func.ID) == ir.Declared(m.Here().Frame.Func.ID) {
		b.write(callee.writes)
	}
	if m.Survive(returns); callee.Func.ReturnsError() && len(results) > 0 {
		c.err = results[len(results)-1]
	}
	return sym.Gather(results...)
}

// seal finishes the summary, and lets go of the machine.
func (e *evaluation) seal(results []*sym.Value) {
	m, s := e.m, e.summary
	s.leadsToFork, s.succeeds = s.forks(), m.Path
	if m.Mode.Delivers() && s.Func.ReturnsError() && len(results) > 0 {
		s.succeeds = m.And(m.Path, m.Empty(results[len(results)-1]))
	}
	s.changes = slices.ContainsFunc(m.Ops, func(op *sym.Op) bool { return !op.OnlyReads() })
	s.onlyMails = !slices.ContainsFunc(m.Ops, func(op *sym.Op) bool { return !op.OnlyReads() && op.Kind != sym.Mail })
	s.answers = slices.ContainsFunc(m.Ops, func(op *sym.Op) bool { return op.Kind == sym.Answer })
	called := map[*Summary]int{}
	for _, c := range s.calls {
		s.changes = s.changes || c.comesBack || c.callee.changes
		s.answers = s.answers || !c.comesBack && c.callee.answers
		s.onlyMails = s.onlyMails && !c.comesBack && c.callee.onlyMails
		if c.callee.forks() {
			c.repeats = called[c.callee]
			called[c.callee]++
		}
		if !c.comesBack && (c.callee.leadsToFork || c.callee.acts()) {
			s.leadsToFork = s.leadsToFork || c.callee.leadsToFork
			c.discardsFailure = m.Mode.Delivers() && e.discards(c)
			c.passesFailureOn = m.Mode.Delivers() && c.err != nil && !c.discardsFailure && !c.async
		}
	}
	s.Record = m.Record
	s.Circuit = m.Frozen()
}

func (e *evaluation) discards(c *call) bool {
	m := e.m
	if c.err == nil || !e.summary.Func.ReturnsError() {
		return c.err != nil
	}
	return m.Possible(m.All(c.when, m.Truth(c.err), e.summary.succeeds), func(atom logic.Lit) logic.Lit {
		switch described := m.Describe(atom); {
		case described.Kind == eval.ErrorTest:
			return logic.False
		case len(described.Operands) == 1 && e.classifiesError(described.Operands[0]):
			return logic.True // the atom says that the helper's answer is false
		}
		return atom
	})
}

// classifiesError recognises the answer of a helper that asks what kind an error is.
func (e *evaluation) classifiesError(v *sym.Value) bool {
	foreign := v.Foreign()
	if foreign == nil || foreign.Call <= 0 {
		return false
	}
	c := e.summary.calls[foreign.Call-1]
	isError := func(actual *sym.Value) bool { return actual.From(sym.FromError) }
	return c.callee.Func.ResultType() == ir.BoolType && !c.callee.acts() && slices.ContainsFunc(c.actuals, isError)
}
