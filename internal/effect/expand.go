package effect

import (
	"slices"

	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

type expansion struct {
	*Trace
	m       *eval.Machine
	shared  map[shareKey]*activation
	focus   *Focus
	inFocus map[*Summary]bool
	makeups map[*sym.Value]*makeup
	empty   selection[logic.Lit]
	// steeredBy keeps alive the values whose addresses are part of a key of shared.
	steeredBy []*sym.Value
	// running counts the activations of each summary that are being expanded.
	running map[*Summary]int
	// unsettled holds the work that must wait until all the calls are known.
	unsettled []func()
}

// activation is a summary with the values that one call gave it.
type activation struct {
	*expansion
	translations
	summary *Summary
	setting setting
	// way is the first call, whose arguments it has. Ways lists that and the others.
	way
	ways    []way
	callees []*activation
	// path is the condition of the first call, and entry, once known, that of any.
	path, entry logic.Lit
	firstEntry  logic.Lit
	knowsEntry  bool
	// expanded and numbered say which passes have been here.
	expanded, numbered  bool
	isRunning, isShared bool

	// isBlurred means that a partial trace takes its values, and leaves all its conditions open.
	isBlurred bool
	// awaited holds the inputs that are being translated.
	awaited map[*sym.Value]bool
}

type way struct {
	caller *activation
	call   *call
}

// taken is the condition under which the call is made.
func (w way) taken() logic.Lit {
	return w.caller.m.And(w.caller.entered(), w.caller.condition(w.call.when))
}

// Expand gives the trace of a root.
func (e *Evaluated) Expand() *Trace { return e.expand(nil) }

func (e *Evaluated) expand(focus *Focus) *Trace {
	a := e.analyser
	e.meter.Restart() // it may have waited for other roots
	m := eval.New(eval.Config{Program: a.Code, Mode: max(e.root.Mode, a.Mode), Library: a.Library, Meter: e.meter})
	t := &Trace{Machine: m, Root: e.Func, Routed: e.root.Routed, summary: e.Summary, origins: map[*sym.Op]origin{}}
	root := &activation{expansion: &expansion{Trace: t, m: m, focus: focus, shared: map[shareKey]*activation{}, running: map[*Summary]int{}}, summary: e.Summary, path: logic.True}
	root.expand()

	t.Guessed, t.Returns = e.Guessed, root.condition(e.ending.returns)
	for _, result := range e.ending.results {
		t.Results = append(t.Results, root.valueOn(t.Returns, result))
	}
	if t.Succeeds = t.Returns; t.Root.ReturnsError() {
		t.Succeeds = t.And(t.Returns, t.Empty(t.Results[len(t.Results)-1]))
	}
	t.settle(root)
	return t
}

// settle gives the operations their conditions and their order, now that all the calls are known.
func (t *Trace) settle(root *activation) {
	for _, op := range t.Ops {
		from := t.origins[op]
		op.When = t.And(from.in.entered(), from.in.condition(from.op.When))
		op.WhenFirst = t.And(from.in.firstEntered(), from.in.condition(from.op.When))
	}
	for i := 0; i < len(root.unsettled); i++ {
		root.unsettled[i]()
	}
	last := len(t.Ops)
	root.numberFromTheEnd(&last)
	t.Drop(func(op *sym.Op) bool { return op.When == logic.False })
	t.NoteConflictsTested()
}

// steps calls op and call for the function's operations and acting calls, in order.
func (s *Summary) steps(op func(*sym.Op), call func(index int)) {
	next := 0
	for i, c := range s.calls {
		for ; next < c.after; next++ {
			op(s.Ops[next])
		}
		if c.comesBack || c.callee.acts() {
			call(i)
		}
	}
	for _, rest := range s.Ops[next:] {
		op(rest)
	}
}

func (a *activation) expand() {
	a.expanded, a.isRunning = true, true
	a.running[a.summary]++
	defer func() { a.isRunning, a.running[a.summary] = false, a.running[a.summary]-1 }()
	a.summary.steps(func(op *sym.Op) {
		if a.condition(op.When) != logic.False {
			a.Ops = append(a.Ops, a.op(op))
		}
	}, func(index int) {
		c := a.summary.calls[index]
		if !a.follows(c) {
			if a.focus.MarksChanges && c.callee.changes {
				a.markChange(c)
			}
			return
		}
		if !a.reaches(c) || c.comesBack && a.running[c.callee] > 0 {
			return
		}
		callee := a.callee(index)
		if callee.isRunning {
			return
		}
		if callee.ways = append(callee.ways, way{a, c}); !callee.expanded {
			before := len(a.Ops)
			if callee.expand(); callee.isDoomed() && !slices.ContainsFunc(a.Ops[before:], changesAnything) {
				// Of several functions that only pass the error on, the outermost is the one whose caller has to mend it.
				a.Ops = append(a.Ops[:before], slices.DeleteFunc(a.Ops[before:], func(op *sym.Op) bool { return op.Kind == sym.Doomed })...)
				a.Ops = append(a.Ops, a.op(&sym.Op{Kind: sym.Doomed, Place: c.at, When: c.when, Text: link.Short(c.callee.Func.ID)}))
			}
		}
	})
	for _, op := range a.summary.ConflictsTested {
		a.ConflictsTested = append(a.ConflictsTested, a.op(op))
	}
}

func changesAnything(op *sym.Op) bool { return !op.OnlyReads() }

// isDoomed recognises a function that would change something, and with these arguments always fails.
// One that is handed an error only passes that on.
func (a *activation) isDoomed() bool {
	fn := a.summary.Func
	isError := func(param ir.Text) bool { return fn.Type(param) == ir.ErrorType }
	mayMatter := a.Mode.Delivers() && a.summary.changes && a.call.at.Frame != nil && fn.ReturnsError() && !slices.ContainsFunc(fn.Params, isError)
	return mayMatter && a.condition(a.summary.succeeds) == logic.False
}

// reaches reports whether a call can be made. Middleware is asked in earnest,
// since each impossible way through it would repeat the whole handler.
func (a *activation) reaches(c *call) bool {
	when := a.condition(c.when)
	if a.isInChain(c) {
		return a.Possible(when, nil)
	}
	return when != logic.False
}

// numberFromTheEnd sets each operation's Last.
func (a *activation) numberFromTheEnd(last *int) {
	a.numbered = true
	var steps []func()
	a.summary.steps(func(op *sym.Op) {
		if translated := a.ops[op]; translated != nil {
			steps = append(steps, func() { translated.Last, *last = *last, *last-1 })
		}
	}, func(index int) {
		if a.callees != nil && a.callees[index] != nil && a.callees[index].expanded {
			steps = append(steps, func() {
				if callee := a.callees[index]; !callee.numbered {
					callee.numberFromTheEnd(last)
				}
			})
		}
	})
	for _, step := range slices.Backward(steps) {
		step()
	}
}

// entered is the condition under which some call runs the activation.
func (a *activation) entered() logic.Lit {
	if a.caller == nil {
		return logic.True
	}
	if !a.knowsEntry {
		var calls []logic.Lit
		for _, w := range a.ways {
			calls = append(calls, w.taken())
		}
		a.entry, a.knowsEntry = a.m.Any(calls...), true
	}
	return a.entry
}

// firstEntered is the condition of the first call, along any way through the middleware.
func (a *activation) firstEntered() logic.Lit {
	if a.caller == nil || a.call.at.Frame == nil || a.caller.frame(a.call.at.Frame).Middleware {
		return a.entered()
	}
	if a.firstEntry == logic.False {
		// One line may make the call in several ways, as for each implementation of an interface.
		for _, w := range a.ways {
			if w.call.at.Instr == a.call.at.Instr && w.caller.isCalledLike(a.caller) {
				a.firstEntry = a.m.Or(a.firstEntry, a.m.And(w.caller.firstEntered(), w.caller.condition(w.call.when)))
			}
		}
	}
	return a.firstEntry
}

// isCalledLike reports whether the same lines lead to two activations, from the last middleware on.
func (a *activation) isCalledLike(other *activation) bool {
	for ; a != other; a, other = a.caller, other.caller {
		if a.caller == nil || other.caller == nil || a.call.at.Instr != other.call.at.Instr {
			return false
		}
		if a.call.at.Frame == nil || a.caller.frame(a.call.at.Frame).Middleware {
			break
		}
	}
	return true
}

// callee returns the activation of one of the function's calls.
func (a *activation) callee(index int) *activation {
	if a.callees == nil {
		a.callees = make([]*activation, len(a.summary.calls))
	}
	if a.callees[index] != nil {
		return a.callees[index]
	}
	c := a.summary.calls[index]
	callee := &activation{expansion: a.expansion, summary: c.callee, way: way{a, c}}
	isExpanded := (c.comesBack || c.callee.acts()) && a.follows(c) && !a.isBlurred
	if a.m.Work(8); isExpanded {
		callee.setting, callee.path = a.settingOf(c), a.m.And(a.path, a.condition(c.when))
	} else {
		callee.isBlurred = a.blurs(c)
	}
	if isExpanded && (c.callee.forks() || c.comesBack) {
		key := a.shareKeyOf(c, callee)
		if a.shared[key] == nil {
			a.shared[key] = callee
		}
		callee = a.shared[key]
		callee.isShared = true
	}
	a.callees[index] = callee
	return callee
}
