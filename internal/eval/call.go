package eval

import (
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/sym"
)

func (m *Machine) call(site link.Site, args []*sym.Value) *sym.Value {
	in, member := site.Instr, site.Member()
	sig := sym.Signature{Results: site.Func.Type(in.Type), Variadic: in.Flags&ir.Variadic != 0}
	if in.Op == ir.Call && in.Owner != 0 {
		m.bindTypeArgument(member.Name, site.Func.Type(in.Owner))
	}
	switch {
	case in.Op == ir.Builtin:
		return m.builtin(member.Name, sig.Results, args)
	case in.Op == ir.Invoke:
		return m.invoke(args[0], member, args[1:], sig)
	case in.Op == ir.CallValue:
		return m.CallValue(args[0], args[1:], sig)
	case in.Flags&ir.Receiver != 0:
		return m.callNamed(sym.Step{ID: member.Name, Receiver: args[0], Args: args[1:], Signature: sig}, nil)
	case in.Owner != 0:
		m.Library.Instantiate(m, site.Func.Type(in.Owner), args)
	}
	return m.callNamed(sym.Step{ID: member.Name, Receiver: m.modelOf(site), Args: args, Signature: sig}, nil)
}

// modelOf gives a generic function that starts a query a receiver: a blank value
// of its type argument, which names the table. It returns nil for any other call.
func (m *Machine) modelOf(site link.Site) *sym.Value {
	if site.Instr.Owner == 0 {
		return nil
	}
	if f := m.Program.Library(site.Member()); f == nil || f.Does != catalog.Query || f.Model != "recv" {
		return nil
	}
	return sym.NewBox(site.Func.Type(site.Instr.Owner), sym.Nil)
}

// callNamed calls a declared function or a literal.
func (m *Machine) callNamed(step sym.Step, captured []*sym.Value) *sym.Value {
	fn := m.Program.Func(step.ID)
	step.Entry = m.Program.Library(ir.Member{Name: step.ID})
	if fn != nil && fn.Method && step.Receiver == nil && len(step.Args) > 0 {
		step.Receiver, step.Args = step.Args[0], step.Args[1:]
	}
	// An entry replaces the function's body, unless it only says who calls the function.
	if f := step.Entry; fn == nil || f != nil && f.Does != catalog.Webhook && f.Does != catalog.Job {
		return m.callLibrary(step)
	}
	args := make([]*sym.Value, fn.Inputs())
	params := args[:len(fn.Params)]
	if step.Receiver != nil && len(params) > 0 {
		params[0], params = step.Receiver, params[1:]
	}
	copy(params, step.Args)
	copy(args[len(fn.Params):], captured)
	isRangeBody := m.pass != nil && m.pass.activation == nil && m.pass.fn == fn
	if isRangeBody || fn.IsLiteral() && m.Loop != nil && m.Loop.Helper {
		return m.Boundary.Inline(fn, args) // what it leaves in captured variables is there for the next turn
	}
	return m.Boundary.Call(fn, args)
}

func (m *Machine) callLibrary(step sym.Step) *sym.Value { return m.Library.Call(m.Recall(&step)) }

// Unresolved is a call to code of the program's own that is not in view.
func (m *Machine) Unresolved(what string, args []*sym.Value, sig sym.Signature) *sym.Value {
	m.Guessed = true
	data := slices.DeleteFunc(slices.Clone(args), m.IsContext)
	op := m.Emit(&sym.Op{Kind: sym.Opaque, Text: what, Value: sym.Derive(m.Snapshot(sym.Gather(data...)).Spread()...)})
	isClock := len(args) == 0 && sig.Results == ir.TimeType
	op.RepeatsSafely = isClock
	for _, arg := range data {
		// A caller may pass the code that is missing here, so it counts as a parameter.
		filler := m.Symbol(sym.FromOpaque|sym.FromParam, "")
		filler.Source.Op = op
		m.Disturb(arg, filler)
	}
	m.RunCallbacks(args, nil)
	return m.Unknown(sig, sym.FromOpaque, op)
}

// CallValue calls a function value.
func (m *Machine) CallValue(callee *sym.Value, args []*sym.Value, sig sym.Signature) *sym.Value {
	return m.ForEach(m.Callable(callee), func(f *sym.Value) *sym.Value {
		switch {
		case f.Kind == sym.Box:
			return m.CallValue(f.Args[0], args, sig)
		case f.Kind == sym.Function && f.Bound && f.Member().Owner != "":
			return m.invoke(f.Args[0], f.Member(), args, sig)
		case f.Kind == sym.Function && f.Bound:
			return m.callNamed(sym.Step{ID: f.Member().Name, Receiver: f.Args[0], Args: args, Signature: sig}, nil)
		case f.Kind == sym.Function:
			return m.callNamed(sym.Step{ID: f.Member().Name, Args: args, Signature: sig}, f.Args)
		case m.isAbsentDecorator(f, args, sig):
			return args[0]
		case m.isLibraryAlias(f):
			return m.callNamed(sym.Step{ID: f.Source.Shared, Args: args, Signature: sig}, nil)
		case m.isUnsetHook(f):
			return m.Unknown(sig, sym.FromUnknown, nil)
		case f.Kind == sym.Symbol && f.Shape() == nil && !f.IsDerived() && f.From(sym.FromParam|sym.FromGlobal|sym.FromOpaque):
			return m.Unresolved(m.describeCallee(f), args, sig)
		}
		// A function that a library made, such as an iterator, a wrapped handler or a cancel function.
		return m.callLibrary(sym.Step{Receiver: f, Args: args, Signature: sig})
	})
}

// isAbsentDecorator recognises a call that would wrap a handler in an element of
// a list to which the program adds nothing.
func (m *Machine) isAbsentDecorator(decorator *sym.Value, args []*sym.Value, sig sym.Signature) bool {
	returnsCode := m.Program.Underlying(sig.Results) == ir.FuncType || sig.Results != ir.ErrorType && m.Program.IsInterface(sig.Results)
	wrapsHandler := len(args) == 1 && returnsCode
	// In an open program an importer may still add one.
	return wrapsHandler && !m.Program.Open && m.Program.IsNeverFilled(m.NodeOf(decorator).Member)
}

// isLibraryAlias recognises a library's package-level variable that stands for one of its functions.
func (m *Machine) isLibraryAlias(f *sym.Value) bool {
	isVariable := f.IsSentinel() && f.Source.Node.Name == f.Source.Shared
	return isVariable && !m.Program.InView(ir.PackageOf(f.Source.Shared))
}

// isUnsetHook recognises a package-level function that is called only if it is set, and that the whole program never sets.
func (m *Machine) isUnsetHook(f *sym.Value) bool {
	isTestedForNil := f.IsSentinel() && f.Tested && m.Entails(m.Path, m.Truth(f))
	return isTestedForNil && !m.Program.Open && !m.Program.OtherRoots && m.Program.IsNeverAssigned(m.NodeOf(f).Member)
}

func (m *Machine) describeCallee(f *sym.Value) string {
	if node := m.NodeOf(f); node.Name != "" {
		return link.Short(node.ID())
	}
	return "a function value"
}

// Callable lists the functions that a value may be, by wiring where need be.
func (m *Machine) Callable(v *sym.Value) (alts []sym.Alternative) {
	for _, alt := range m.Alternatives(v) {
		if alt.Value.Kind == sym.Zero {
			continue
		}
		alts = append(alts, m.oneOf(alt, m.wiredFunctions(alt.Value))...)
	}
	if len(alts) == 0 {
		// The call would panic, so more likely the function was set out of view.
		return m.Alternatives(m.Symbol(sym.FromUnknown, ir.FuncType))
	}
	return alts
}

func (m *Machine) wiredFunctions(v *sym.Value) (options []*sym.Value) {
	if v.Shape() == nil && !m.sourceOf(v).LeftToCallers {
		for _, f := range m.Behaviour(v).Funcs {
			options = append(options, wiredFunction(f))
		}
	}
	return options
}

func wiredFunction(f link.FuncValue) *sym.Value {
	if f.Bound {
		return sym.NewFunction(f.Member, true, Given(sym.FromParam, "", f.Receiver))
	}
	return sym.NewFunction(f.Member, false)
}
