package trace

import "github.com/idemlint/idemlint/internal/link"

// contextValue looks a key up in a context.
func (m *machine) contextValue(ctx, key *Value) *Value {
	wanted := keyOf(key)
	// Branches that each wrap a context share its parent, which is searched once.
	searched := map[*Value]*Value{}
	var search func(ctx *Value) *Value
	inLayer := func(ctx *Value) *Value {
		switch ctx = ctx.unboxed(); {
		case ctx.kind == zeroKind:
			return zero
		case ctx.kind == scope && ctx.args[1] != zero && Same(keyOf(ctx.args[1]), wanted):
			return ctx.args[2]
		case ctx.kind == scope:
			return search(ctx.args[0])
		case m.isRequest(ctx):
			return result(m.lookUp(m.locals(), key.unboxed()), 0)
		}
		v := m.part(ctx, link.Member{Name: "value " + wanted.Pattern()}, "")
		v.Origins = ctx.Origins&FromParam | FromContext
		return v
	}
	search = func(ctx *Value) *Value {
		if searched[ctx] == nil {
			searched[ctx] = m.transform(ctx, inLayer)
		}
		return searched[ctx]
	}
	return search(ctx)
}

// keyOf names a context key by its type and its constant value or variable.
func keyOf(key *Value) *Value {
	inner := key.unboxed()
	if inner.kind == pointer {
		inner = inner.cell.value
	}
	if inner.kind == symbol && inner.text == "" {
		return inner
	}
	return text(key.typ + " " + inner.text)
}
