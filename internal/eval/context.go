package eval

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/sym"
)

// ContextType is the type that carries values and transactions down a call chain.
const ContextType ir.Type = "context.Context"

// IsContext reports whether a value is a context.
func (m *Machine) IsContext(v *sym.Value) bool {
	for v.Kind == sym.Choice {
		if v.Args[0].Kind == sym.Zero {
			v = v.Args[1]
		} else {
			v = v.Args[0]
		}
	}
	return v.Kind == sym.Scope || v.Type == ContextType
}

// IsRequest reports whether a value is an HTTP request, or a framework's context for one.
func (m *Machine) IsRequest(v *sym.Value) bool {
	return m.Program.Means(m.TypeOf(m.Concrete(v)), catalog.Request)
}

// KeyName names a context key by its type and its constant value or variable,
// so that every function gives one key the same name.
func (m *Machine) KeyName(key *sym.Value) string {
	inner := m.Concrete(key)
	if inner.Kind == sym.Pointer {
		inner = inner.Cell.Value
	}
	name := inner.Text
	if inner.Kind == sym.Symbol {
		if name = inner.Source.Shared; name == "" {
			name = m.NodeOf(inner).ID()
		}
	}
	return string(m.Representative(key).Type) + " " + name
}

// ContextValue looks a key up in a context, by its KeyName.
func (m *Machine) ContextValue(ctx *sym.Value, key string) *sym.Value {
	return m.Transform(ctx, func(ctx *sym.Value) *sym.Value {
		switch {
		case ctx.Kind == sym.Box:
			return m.ContextValue(ctx.Args[0], key)
		case ctx.Kind == sym.Zero:
			return sym.Nil
		case ctx.Kind == sym.Scope && ctx.Args[1].Text == key:
			return ctx.Args[2]
		case ctx.Kind == sym.Scope:
			// Branches that each wrap a context share its parent, which is searched once.
			return remember(ctx, key, func() *sym.Value {
				return m.everyAlternative(ctx.Args[0], func(parent *sym.Value) *sym.Value { return m.ContextValue(parent, key) })
			})
		case m.IsRequest(ctx):
			_, name, _ := strings.Cut(key, " ")
			return m.LookUp(m.LocalsToRead(sym.NewText(name)), sym.NewText(name)).Result(0)
		case ctx.IsInput():
			return m.ask(Question{Topic: AskContext, Of: ctx, Member: ir.Member{Name: key}}, valuePrefix+key)
		}
		v := m.Part(ctx, ir.Member{Name: valuePrefix + key}, "")
		v.Origins = ctx.Origins&sym.FromParam | sym.FromContext
		return v
	})
}

// Locals is the map in which a framework's middleware leaves a value for the handler. Each key has a map
// of its own, or a function that uses one key would need a summary for each set of the others.
func (m *Machine) Locals(key *sym.Value) *sym.Value {
	key = m.Concrete(m.Open(key))
	name, isConstant := key.Constant()
	if !isConstant {
		name = m.WiredText(key)
	}
	return m.localsNamed(name)
}

// LocalsToRead is Locals, or else the map of the values whose keys are not known.
func (m *Machine) LocalsToRead(key *sym.Value) *sym.Value {
	own := m.Locals(key)
	if len(m.Entries(m.Representative(own))) > 0 {
		return own
	}
	return m.localsNamed(sqltext.Hole)
}

func (m *Machine) localsNamed(name string) *sym.Value {
	field := "local " + strings.ReplaceAll(name, ".", " ")
	if m.Representative(m.FieldPath(m.Ambient(), field)) == sym.Nil {
		unseen := m.Shared("the request's locals", func() *sym.Value { return Given(sym.FromContext, ir.MapOf(ir.AnyType), link.Node{}) })
		locals := &sym.Cell{Value: unseen, Type: unseen.Type, Born: logic.True, Container: sym.Container{Made: true}}
		m.SetAmbient(field, locals.Address())
	}
	return m.FieldPath(m.Ambient(), field)
}

// SetAmbient sets a field of Ambient on every path.
func (m *Machine) SetAmbient(field string, v *sym.Value) {
	m.write(m.AddressOf(m.Ambient(), field).Cell, logic.True, v)
}

// valuePrefix starts the name of the part that stands for a context's value.
const valuePrefix = "value "

// IsContextValue reports whether a symbol is what a context holds under some key.
func IsContextValue(v *sym.Value) bool { return strings.HasPrefix(v.Source.Member.Name, valuePrefix) }

// MayHoldFresh reports whether a symbol is a context's value under a key that the program gives fresh values.
func (m *Machine) MayHoldFresh(v *sym.Value) bool {
	for ; v.Kind == sym.Symbol && v.Source.Parent != nil; v = v.Source.Parent {
		if name, isValue := strings.CutPrefix(v.Source.Member.Name, valuePrefix); isValue {
			return v.Source.Parent.Kind != sym.Symbol || slices.ContainsFunc(m.Program.FreshContextKeys(), func(key link.ContextKey) bool {
				return strings.HasPrefix(name, string(key.Type)) && strings.HasSuffix(name, key.Text)
			})
		}
	}
	return true
}

// cancellation is the key under which a context is asked what can cancel it.
const cancellation = " cancellation"

// Uncancelled returns a context with the values of another, which nothing cancels.
func Uncancelled(ctx *sym.Value) *sym.Value {
	return sym.NewScope(ctx, sym.NewText(cancellation), sym.Nil)
}

// Canceller stands for what can cancel a context; see IsRequestsEnd.
func (m *Machine) Canceller(ctx *sym.Value) *sym.Value { return m.ContextValue(ctx, cancellation) }

// IsRequestsEnd reports whether a trace's Canceller is the request's own context.
func IsRequestsEnd(canceller *sym.Value) bool {
	if canceller.Kind != sym.Symbol || canceller.Source.Parent == nil {
		return false
	}
	ctx := canceller.Source.Parent
	return ctx.Kind == sym.Symbol && ctx.Type == ContextType && ctx.Owner().From(sym.FromRequest)
}
