package trace

import (
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/logic"
)

func (a *activation) operand(o ir.Operand) *Value {
	if o >= 0 {
		if v := a.registers[o]; v != nil {
			return a.narrow(v)
		}
		return zero
	}
	if a.consts[^o] == nil {
		a.consts[^o] = a.constant(a.fn.Consts[^o])
	}
	return a.consts[^o]
}

func (a *activation) constant(c ir.Const) *Value {
	switch s := a.fn.Text(c.Text); c.Kind {
	case ir.String:
		return text(s)
	case ir.Number:
		return &Value{kind: numberKind, text: s}
	case ir.Bool:
		return boolean(logic.Of(s == "true"))
	case ir.FuncRef:
		return &Value{kind: function, member: link.Member{Name: s}}
	case ir.GlobalAddr:
		return a.global(s, a.fn.Text(c.Type))
	}
	return zero
}

func (a *activation) arg(i int) *Value { return a.operand(a.fn.Args(a.instr)[i]) }

func (a *activation) args() []*Value {
	values := make([]*Value, a.instr.ArgCount)
	for i := range values {
		values[i] = a.arg(i)
	}
	return values
}

// execute runs one instruction that does not end a block.
func (a *activation) execute(in *ir.Instr) *Value {
	site, typ := link.Site{Func: a.fn, Instr: in}, a.fn.Text(in.Type)
	switch in.Op {
	case ir.Alloc:
		return a.allocate(typ, a.args())
	case ir.Load:
		return a.load(a.arg(0))
	case ir.Store:
		a.assign(a.arg(0), a.arg(1))
	case ir.FieldAddr:
		return a.fieldAddress(a.arg(0), site.Member(), strings.TrimPrefix(typ, "*"))
	case ir.FieldOf:
		return a.field(a.arg(0), site.Member(), typ)
	case ir.IndexAddr:
		return a.itemAddress(a.arg(0), a.arg(1))
	case ir.Index:
		if in.Flags&ir.OnMap == 0 {
			return a.load(a.itemAddress(a.arg(0), a.arg(1)))
		}
		return withOK(in, a.readMap(a.arg(0), a.arg(1), strings.TrimSuffix(typ, ",bool")))
	case ir.MapUpdate:
		a.writeMap(a.arg(0), a.arg(1), a.arg(2))
	case ir.Slice:
		return a.slice(a.args())
	case ir.Closure, ir.Bind:
		return &Value{kind: function, member: site.Member(), args: a.args(), bound: in.Op == ir.Bind}
	case ir.Box:
		return boxed(a.fn.Text(in.Owner), a.arg(0))
	case ir.Assert:
		return withOK(in, a.assert(a.arg(0), a.fn.Text(in.Owner), in.Flags&ir.Interface != 0))
	case ir.Extract:
		return a.transform(a.arg(0), func(v *Value) *Value { return result(v, int(in.Name)) })
	case ir.Binary:
		return a.binary(a.fn.Text(in.Name), typ, a.arg(0), a.arg(1))
	case ir.Not:
		return boolean(a.empty(a.arg(0)), a.arg(0))
	case ir.Receive:
		return withOK(in, gather([]*Value{a.receive(a.arg(0)), boolean(a.Atom())}))
	case ir.Send:
		a.sendOn(a.arg(0), a.arg(1))
	case ir.Select:
		results := []*Value{a.symbol(FromUnknown, "int"), boolean(a.Atom())}
		for _, channel := range a.args() {
			results = append(results, a.receive(channel))
		}
		return gather(results)
	case ir.Next:
		return a.anyEntry(a.arg(0))
	case ir.Call, ir.Invoke, ir.CallValue, ir.Builtin:
		return a.callOrPostpone(site)
	case ir.RunDefers:
		a.runDeferred()
	default:
		return compose(derived, a.args()...)
	}
	return zero
}

func result(v *Value, i int) *Value {
	switch {
	case v.kind != tuple:
		return v
	case i < len(v.args):
		return v.args[i]
	}
	return zero
}

func withOK(in *ir.Instr, pair *Value) *Value {
	if in.Flags&ir.CommaOK != 0 {
		return pair
	}
	return result(pair, 0)
}

func (a *activation) callOrPostpone(site link.Site) *Value {
	switch args := a.args(); {
	case site.Instr.Flags&ir.Defer != 0:
		a.deferred = append(a.deferred, deferredCall{a.pc, site.Instr, args})
	case site.Instr.Flags&ir.Go != 0:
		a.spawn(func() { a.call(site, args) })
	default:
		return a.call(site, args)
	}
	return zero
}

func (m *machine) allocate(typ string, size []*Value) *Value {
	c := m.newCell(typ, zero)
	if len(size) > 0 {
		n, known := size[0].integer()
		c.counted, c.size = known, int(n)
	}
	return c.address()
}

// assign is a store by the program, which the catalog may give a meaning.
func (m *machine) assign(p, v *Value) {
	if p := m.likeliest(p); p.kind == pointer && p.cell.parent != nil {
		m.noteMemoryUpdate(p.cell, v)
		switch f := m.program.Library(p.cell.field); {
		case f == nil:
		case f.Does == catalog.CardData:
			m.emit(&Op{Kind: CardData, Text: f.Text, Value: m.snapshot(v), Provider: m.program.Catalog.ProviderOf(p.cell.field.Owner)})
		case f.Does == catalog.Attempts:
			n, _ := v.integer()
			m.emit(&Op{Kind: Limit, Attempts: int(n)})
		case f.Does == catalog.Route:
			m.addRoute(nil, "", []*Value{v})
		}
	}
	m.store(p, m.asCounter(m.likeliest(p), v))
}

var processCounter = &catalog.Function{Text: "a process counter"}

// asCounter recognises n++ on a variable that outlives a call, or an attempt of a retry helper.
func (m *machine) asCounter(p, v *Value) *Value {
	step := m.frame.Func.Def(m.frame.Func.Args(m.instr)[1])
	if p.kind != pointer || step == nil || step.Op != ir.Binary || m.frame.Func.Text(step.Name) != "+" {
		return v
	}
	if m.loop != nil && m.loop.Helper && p.cell.bornAt <= m.loop.started && v.kind == numberKind {
		counter := m.symbol(FromLoop, "int")
		counter.text = loopCounter
		return counter
	}
	owner := p.cell.top().value
	if v.kind != sum || v.args[1].text != "1" || owner.kind != symbol || owner.Origins&^(FromParam|FromGlobal) != 0 {
		return v
	}
	// A caller's row may be stored afterwards; a service or a package-level variable is not.
	for owner.Source.parent != nil {
		owner = owner.Source.parent
	}
	if owner.Origins == FromGlobal || m.Root.Method && owner.Source.node == (link.Node{Func: m.Root}) {
		return m.fresh(processCounter)
	}
	return v
}

func (m *machine) slice(args []*Value) *Value {
	return m.transform(args[0], func(v *Value) *Value {
		switch {
		case v.kind == pointer && !v.cell.dirty && len(args) == 2:
			n, known := args[1].integer()
			v.cell.counted, v.cell.size = known, int(n)
		case v.kind == pointer && v.cell.holdsItems():
			values, _ := m.elements(v)
			part := m.newList(v.cell.typ, values)
			part.counted = false
			return part.address()
		case v.kind == textKind || v.kind == concat:
			return compose(derived, args...)
		}
		return v
	})
}

// assert returns a tuple of the asserted value and whether it has that type.
func (m *machine) assert(v *Value, typ string, isInterface bool) *Value {
	return m.transform(v, func(v *Value) *Value {
		var holds logic.Lit
		switch {
		case v.kind == zeroKind:
		case v.kind == fault || isSentinel(v):
			holds = m.errorHasType(v, typ)
		case v.kind == box && isInterface:
			holds = logic.Of(m.program.Implements(v.typ, typ))
			if m.program.Type(typ) == nil || m.program.Type(v.typ) == nil {
				holds = m.undecided(v, text(typ), true)
			}
		case v.kind == box && strings.HasSuffix(v.typ, "?") && v.args[0].kind == box:
			return m.assert(v.args[0], typ, false)
		case v.kind == box:
			holds = logic.Of(v.typ == typ)
			if strings.HasSuffix(v.typ, "?") || strings.HasSuffix(typ, "?") {
				holds = m.Atom()
			}
			v = v.args[0]
		case v.Origins&FromContext != 0 && m.Mode.delivers() && m.isTransaction(typ):
			// A delivery does not arrive inside a transaction.
		case v.Origins&FromContext != 0 || isInterface && v.Origins&(FromParam|FromGlobal) != 0 && m.program.Type(typ) == nil:
			holds = m.truth(v)
		default:
			holds = m.undecided(v, text(typ), true)
		}
		if holds == logic.False {
			v = zero
		}
		return gather([]*Value{v, boolean(holds)})
	})
}

func (m *machine) isTransaction(typ string) bool {
	commit := strings.TrimPrefix(typ, "*") + ".Commit"
	f := m.program.Library(link.Member{Name: commit})
	return f != nil && f.Does == catalog.Commit
}

func (m *machine) builtin(name, typ string, args []*Value) *Value {
	switch name {
	case "append":
		return m.appendTo(args[0], args[1], typ)
	case "len":
		return m.lengthOf(args[0])
	case "copy":
		m.store(args[0], m.snapshot(args[1]))
	case "delete":
		m.deleteFromMap(args[0], args[1])
	case "recover":
		return zero
	case "ssa:wrapnilchk":
		return args[0]
	case "min", "max":
		return compose(derived, args...)
	}
	return m.symbol(FromUnknown, typ)
}
