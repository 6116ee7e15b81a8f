package eval

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/sym"
)

// Call is a call to code that is known from the catalog, or not at all. Its
// methods are what every library model needs.
type Call struct {
	*Machine
	*sym.Step
	// IsOptional marks a step of a builder that only some runs take.
	IsOptional bool
}

// Recall returns an earlier step of a builder, for its arguments to be read.
func (m *Machine) Recall(step *sym.Step) *Call { return &Call{Machine: m, Step: step} }

// At returns the value that a Ref points at; Nil if there is none.
func (c *Call) At(ref catalog.Ref) *sym.Value {
	if literal, ok := ref.Literal(); ok {
		return sym.NewLiteral(literal)
	}
	return c.FieldPath(c.start(ref))
}

// Address returns a pointer to what a Ref points at.
func (c *Call) Address(ref catalog.Ref) *sym.Value { return c.AddressOf(c.start(ref)) }

func (c *Call) start(ref catalog.Ref) (v *sym.Value, fields string) {
	if ref == "" {
		return sym.Nil, ""
	}
	switch index, fields := ref.Split(); {
	case index == catalog.AtReceiver && c.Receiver != nil:
		return c.Receiver, fields
	case index == catalog.AtLast && len(c.Args) > 0:
		return c.Args[len(c.Args)-1], fields
	case index > 0 && index <= len(c.Args):
		return c.Args[index-1], fields
	}
	return sym.Nil, ""
}

// From lists the arguments from a Ref on, with variadic ones spelled out.
func (c *Call) From(ref catalog.Ref) []*sym.Value {
	if ref == "" {
		return nil
	}
	index, fields := ref.Split()
	switch _, isLiteral := ref.Literal(); {
	case isLiteral || fields != "":
		return []*sym.Value{c.At(ref)}
	case index < 0 || index > len(c.Args):
		return nil
	case index == catalog.AtReceiver:
		return append([]*sym.Value{c.At(ref)}, c.AllArgs()...)
	}
	return c.spelledOut(c.Args[index-1:])
}

// AllArgs lists the arguments, with variadic ones spelled out.
func (c *Call) AllArgs() []*sym.Value { return c.spelledOut(c.Args) }

// Arg returns an argument by its index; Nil if there is none.
func (c *Call) Arg(i int) *sym.Value {
	if i >= len(c.Args) {
		return sym.Nil
	}
	return c.Args[i]
}

func (c *Call) spelledOut(args []*sym.Value) []*sym.Value {
	if !c.Variadic || len(args) == 0 {
		return slices.Clone(args)
	}
	rest, _ := c.Elements(args[len(args)-1])
	return slices.Concat(args[:len(args)-1], rest)
}

// Data is the receiver and the arguments as they are now, contexts aside: a
// result does not derive from what its context carries.
func (c *Call) Data() (values []*sym.Value) {
	snapshots := &copier{Machine: c.Machine}
	if c.Receiver != nil && !c.IsContext(c.Receiver) {
		values = append(values, snapshots.copy(c.Receiver))
	}
	for _, v := range c.AllArgs() {
		if !c.IsContext(v) {
			values = append(values, snapshots.copy(v))
		}
	}
	return values
}

// Context returns the call's context, or nil.
func (c *Call) Context() *sym.Value {
	if i := slices.IndexFunc(c.Args, c.IsContext); i >= 0 {
		return c.Args[i]
	}
	// Some generated clients take theirs as an optional last argument.
	if last := len(c.Args) - 1; c.Variadic && c.Entry != nil && c.Entry.Does == catalog.Calls {
		optional := c.spelledOut(c.Args[last:])
		if i := slices.IndexFunc(optional, c.IsContext); i >= 0 {
			return optional[i]
		}
	}
	return nil
}

// PassContext makes an argument for a callback: the call's context, or else anything.
func (c *Call) PassContext(typ ir.Type) *sym.Value {
	if ctx := c.Context(); ctx != nil && typ == ContextType {
		return ctx
	}
	return c.Symbol(sym.FromUnknown, typ)
}

// Derive makes a result that is some function of values.
func (c *Call) Derive(typ ir.Type, from []*sym.Value) *sym.Value {
	v := sym.Derive(from...)
	v.Text, v.Type = c.ID, typ
	v.Wraps = c.Program.Underlying(typ) == ir.FuncType || !c.Program.Underlying(typ).IsBasic() && typ != ir.ErrorType
	v.Wraps = v.Wraps && slices.ContainsFunc(from, c.isHandler)
	if v.Wraps {
		v.Source = &sym.Source{Entry: c.Entry}
	}
	if c.Receiver != nil {
		v.Tx = c.Receiver.Tx
		// A method of a library's own object may answer differently each time, as an iterator does.
		if receiver := c.Receiver.Unboxed(); receiver.IsDerived() && receiver.Type.IsPointer() || receiver.From(sym.FromProvider) {
			v.Loop = c.Loop
		}
	}
	return v
}

// isHandler reports whether a value may serve requests or messages, so that a library's wrapper around it does too.
func (m *Machine) isHandler(v *sym.Value) bool {
	if v = m.Representative(v); v.Kind == sym.Box && m.Program.HandlerMethod(v.Type) != nil {
		return true
	}
	v = m.Concrete(v)
	return v.Kind == sym.Function || v.Wraps || v.Shape() != nil && isChain(v.Shape())
}

// Builder makes a result that remembers this call, for the call that ends the chain.
func (c *Call) Builder() *sym.Value {
	v := c.Derive(c.Results.First(), c.Data())
	v.Builder, v.Loop = &sym.Builder{Step: c.Step}, nil
	if c.Receiver != nil && c.Entry.Has(catalog.Mutates) {
		if receiver := c.Concrete(c.Receiver); receiver.Builder != nil {
			receiver.Builder.Later = append(receiver.Builder.Later, c.Step)
			v = receiver
		}
	}
	return c.Make(func(typ ir.Type) *sym.Value {
		if typ == ir.ErrorType {
			return c.UnknownError()
		}
		return v
	})
}

// Chain lists the steps that built a value, first to last, and what they started from.
func (m *Machine) Chain(v *sym.Value) (steps []*Call, root *sym.Value) {
	var resumesAt *sym.Value // where the optional steps end
	for root = sym.Nil; v != nil; v = v.Builder.Receiver {
		if v == resumesAt {
			resumesAt = nil
		}
		if longer, shorter := optionalSteps(m.Narrow(v)); longer != nil {
			v, resumesAt = longer, cmp.Or(resumesAt, shorter)
		}
		if v = m.Concrete(v); v.Kind == sym.Pointer && v.Cell.Parent != nil {
			v = v.Cell.Top().Value // an embedded part of the handle
		}
		if v.Kind == sym.Symbol && v.Source.Parent != nil && v.Source.Parent.Builder != nil {
			v = v.Source.Parent
		}
		if v.Builder == nil {
			root = v
			break
		}
		for _, step := range slices.Backward(v.Builder.Later) {
			steps = append(steps, m.Recall(step))
		}
		steps = append(steps, &Call{Machine: m, Step: v.Builder.Step, IsOptional: resumesAt != nil})
	}
	slices.Reverse(steps)
	return steps, root
}

// optionalSteps recognises a choice between a builder and the same builder with more steps.
func optionalSteps(v *sym.Value) (longer, shorter *sym.Value) {
	if v.Kind != sym.Choice {
		return nil, nil
	}
	for i, longer := range v.Args {
		for built := longer; built != nil && built.Builder != nil; built = built.Builder.Receiver {
			if shorter := v.Args[1-i]; built.Builder.Receiver == shorter {
				return longer, shorter
			}
		}
	}
	return nil, nil
}

// Returning makes v the first result. An error beside it is that of bad input.
func (c *Call) Returning(v *sym.Value) *sym.Value {
	first := true
	return c.Make(func(typ ir.Type) *sym.Value {
		switch {
		case typ == ir.ErrorType:
			return c.UnknownError()
		case !first:
			return c.Derive(typ, []*sym.Value{c.Snapshot(v), c.Symbol(sym.FromUnknown, "")})
		}
		first = false
		return v
	})
}

// AnyResults returns results of which nothing is known.
func (c *Call) AnyResults() *sym.Value { return c.Unknown(c.Signature, sym.FromUnknown, nil) }

// Callback is the argument that a library calls, or nil.
func (c *Call) Callback() *sym.Value {
	for _, arg := range c.Args {
		v := c.Concrete(arg)
		if v.Kind == sym.Function || v.Kind == sym.Symbol && c.Program.Underlying(v.Type) == ir.FuncType {
			return arg
		}
	}
	return nil
}

// RunCallback calls the library's function argument, and returns the library's
// results from the function's. It returns nil if there is no such argument.
func (c *Call) RunCallback(arg func(ir.Type) *sym.Value) *sym.Value {
	callback := c.Callback()
	if callback == nil {
		return nil
	}
	returned := c.ForEach(c.Callable(callback), func(f *sym.Value) *sym.Value { return c.CallBack(f, arg) }).Spread()
	return c.Make(func(typ ir.Type) *sym.Value {
		if typ == ir.ErrorType {
			return returned[len(returned)-1]
		}
		return returned[0]
	})
}

// RunHook calls the method of a job or a row that the catalog names. It returns nil if there is none.
func (c *Call) RunHook(v *sym.Value) *sym.Value {
	name, ok := c.Entry.Method.Literal()
	if v = c.Representative(v); !ok || v.Kind != sym.Box || c.Program.Method(v.Type, name) == nil {
		return nil
	}
	return c.CallMethod(v, c.Program.Method(v.Type, name), nil, sym.Signature{Results: ir.AnyType})
}

// Duration reads a constant time.Duration; zero if there is none.
func (m *Machine) Duration(v *sym.Value) time.Duration {
	v = m.Concrete(m.Open(v))
	n, ok := v.Integer()
	if !ok {
		n, _ = strconv.ParseInt(m.WiredText(v), 10, 64) // a hole is no number, and gives zero
	}
	return time.Duration(max(n, 0))
}

// SetKey gives an operation its idempotency key.
func (m *Machine) SetKey(op *sym.Op, key *sym.Value) {
	op.Key = m.Snapshot(key)
	op.NoKey = m.Empty(op.Key)
}

// Model plays a role of the catalog. It returns the call's results, or nil to have the function treated as unknown.
type Model func(c *Call) *sym.Value

// ResultIsTested reports whether the calling function compares the call's result with anything.
func (c *Call) ResultIsTested() bool {
	if c.at.Frame == nil || !c.at.Instr.IsCall() {
		return false
	}
	fn := c.at.Frame.Func
	result := fn.Register(c.at.Instr)
	return slices.ContainsFunc(fn.Code, func(in ir.Instr) bool { return in.Op == ir.Binary && slices.Contains(fn.Args(&in), result) })
}
