package trace

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/logic"
)

// runCallbacks calls the functions handed to a library, perhaps, and returns
// what they return. Their arguments are elements of its other arguments, or
// rows of the read that it iterates over.
func (m *machine) runCallbacks(args []*Value, when logic.Lit, read *Op) (returned []*Value) {
	for _, arg := range args {
		f := m.likeliest(arg).unboxed()
		if f.kind != function || f.native != nil {
			continue
		}
		fn := m.program.Func(f.member.ID())
		if fn != nil && m.program.ParamMeaning(fn, catalog.Request) != nil || fn == nil && m.program.Library(f.member) == nil {
			continue
		}
		if read == nil {
			when = m.Atom()
		}
		iterates := len(args) == 1 && fn != nil && strings.Contains(fn.ID, "$") && len(fn.Results) == 1 && fn.Text(fn.Results[0]) == "bool"
		detached := m.detached
		m.detached = detached || read == nil && !iterates && !strings.HasPrefix(m.typeOf(args[0]), "[]")
		m.under(when, func() {
			loop := &Loop{Outer: m.loop, started: m.steps, Continues: logic.Of(!m.detached)}
			m.loop = loop
			result := m.callValue(f, m.callbackArgs(f, func(typ string) *Value { return m.callbackArg(typ, args, read) }), m.signatureOf(f))
			returned = append(returned, spread(result)[0])
			m.loop = loop.Outer
		})
		m.detached = detached
	}
	return returned
}

func (m *machine) callbackArg(typ string, args []*Value, read *Op) *Value {
	if i := slices.IndexFunc(args, m.isContext); i >= 0 && typ == contextType {
		return args[i]
	}
	if read != nil {
		return m.row(read, typ)
	}
	turn := m.symbol(FromLoop, typ)
	if list := m.likeliest(args[0]); typ != "int" && (list.kind == pointer && list.cell.holdsItems() || strings.HasPrefix(list.typ, "[]")) {
		return m.load(m.itemAddress(list, turn))
	}
	turn.Origins = FromUnknown
	return turn
}

// callbackArgs makes the arguments of a function value by their types.
func (m *machine) callbackArgs(f *Value, arg func(typ string) *Value) (args []*Value) {
	fn := m.program.Func(f.member.ID())
	if fn == nil {
		return []*Value{arg("")}
	}
	for i, param := range fn.Params {
		if i > 0 || !f.bound {
			args = append(args, arg(fn.Text(param)))
		}
	}
	return args
}

func (m *machine) signatureOf(f *Value) signature {
	fn := m.program.Func(f.member.ID())
	if fn == nil {
		return signature{results: errorType}
	}
	var results []string
	for _, r := range fn.Results {
		results = append(results, fn.Text(r))
	}
	return signature{results: strings.Join(results, ",")}
}

// callback is the argument that a library calls, or nil.
func (c *libraryCall) callback() *Value {
	for _, arg := range c.args {
		v := c.likeliest(arg).unboxed()
		if v.kind == function || v.kind == symbol && (v.typ == "func" || len(c.wired(v).Funcs) > 0) {
			return arg
		}
	}
	return nil
}

// runCallback calls the library's function argument, and returns the library's
// results from the function's.
func (c *libraryCall) runCallback(arg func(typ string) *Value) *Value {
	callback := c.callback()
	if callback == nil {
		return c.unknown()
	}
	returned := spread(c.forEach(c.callable(callback), func(f *Value) *Value {
		return c.callValue(f, c.callbackArgs(f, arg), c.signatureOf(f))
	}))
	return c.make(func(typ string) *Value {
		if typ == errorType {
			return returned[len(returned)-1]
		}
		return returned[0]
	})
}

// passContext supplies a callback with the call's context.
func (c *libraryCall) passContext(typ string) *Value {
	if i := slices.IndexFunc(c.args, c.isContext); i >= 0 && typ == contextType {
		return c.args[i]
	}
	return c.symbol(FromUnknown, typ)
}

func (c *libraryCall) control() *Value {
	switch c.f.Does {
	case catalog.Exit:
		c.pc = logic.False
		c.lost++
		return zero
	case catalog.Retry:
		loop := &Loop{Outer: c.loop, Helper: true, started: c.steps}
		c.loop = loop
		defer func() { c.loop = loop.Outer }()
		return c.runCallback(c.passContext)
	case catalog.Run:
		if c.results != "" || c.receiver == nil {
			return c.runCallback(c.passContext)
		}
		// A group keeps the function's error for its Wait.
		c.results = errorType
		err := c.runCallback(c.passContext)
		c.storeWhen(c.truth(err), c.addressOf(c.receiver, groupError), err)
		return zero
	case catalog.Apply:
		v := c.receiver
		for _, f := range c.flat(c.args) {
			v = c.callValue(f, []*Value{v}, c.signature)
		}
		return v
	case catalog.Spawn:
		c.spawn(func() { c.runCallback(c.passContext) })
		return c.unknownResults(c.signature, FromUnknown, nil)
	case catalog.Wait:
		c.emit(&Op{Kind: Wait})
		return c.make(func(string) *Value { return c.fieldPath(c.receiver, groupError) })
	case catalog.Reflect:
		return c.callByReflection()
	case catalog.Safe, catalog.Stable:
		return c.unknownResults(c.signature, FromUnknown, nil)
	}
	return nil
}

const groupError = "firstError"

// callByReflection follows a command bus: it calls the functions, among those
// used as values, whose last parameter has the type of the last argument.
func (c *libraryCall) callByReflection() *Value {
	args, _ := c.elements(c.at(c.f.Value))
	if len(args) == 0 || c.likeliest(args[len(args)-1]).kind != box {
		return c.unresolved("a call by reflection", args, c.signature)
	}
	message := c.likeliest(args[len(args)-1])
	args[len(args)-1] = message.args[0]
	var results []*Value
	for _, fn := range c.program.TakenAsValues() {
		if len(fn.Params) == len(args) && fn.Text(fn.Params[len(args)-1]) == message.typ {
			results = append(results, c.callNamed(fn.ID, nil, args, nil, signature{results: errorType}))
		}
	}
	if len(results) == 0 {
		return c.unresolved("a call by reflection", args, c.signature)
	}
	return c.newList("", spread(results[0])).address()
}

// each is an iterator over a list, for a range statement.
func (c *libraryCall) each(list *Value) *Value {
	values, all := c.elements(list)
	if !all || len(values) > maxUnrolled {
		values = []*Value{c.load(c.itemAddress(list, c.symbol(FromLoop, "int")))}
	} else if c.f.Has(catalog.Reversed) {
		slices.Reverse(values)
	}
	return &Value{kind: function, native: func(args []*Value) *Value {
		going := logic.True
		for _, v := range values {
			c.under(going, func() {
				more := c.callValue(args[0], []*Value{c.symbol(FromLoop, "int"), v}, signature{results: "bool"})
				going = c.And(going, c.truth(more))
			})
		}
		return zero
	}}
}
