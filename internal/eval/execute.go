package eval

import (
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/sym"
)

func (a *activation) operand(o ir.Operand) *sym.Value {
	if o >= 0 {
		if v := a.registers[o]; v != nil {
			return a.Narrow(v)
		}
		return sym.Nil
	}
	if a.consts[^o] == nil {
		a.consts[^o] = a.constant(a.fn.Consts[^o])
	}
	return a.consts[^o]
}

func (a *activation) constant(c ir.Const) *sym.Value {
	switch s := a.fn.Text(c.Text); c.Kind {
	case ir.String:
		return sym.NewText(s)
	case ir.Number:
		return &sym.Value{Kind: sym.Number, Text: s}
	case ir.Bool:
		return sym.NewBool(logic.Of(s == "true"))
	case ir.FuncRef:
		return sym.NewFunction(ir.Member{Name: s}, false)
	case ir.GlobalAddr:
		return a.globalAddress(s, a.fn.Type(c.Type))
	}
	return sym.Nil
}

func (a *activation) arg(i int) *sym.Value { return a.operand(a.fn.Args(a.at.Instr)[i]) }

func (a *activation) args() []*sym.Value {
	values := make([]*sym.Value, a.at.Instr.ArgCount)
	for i := range values {
		values[i] = a.arg(i)
	}
	return values
}

// execute runs one instruction that does not end a block.
func (a *activation) execute(in *ir.Instr) *sym.Value {
	site, typ := link.Site{Func: a.fn, Instr: in}, a.fn.Type(in.Type)
	switch in.Op {
	case ir.Alloc:
		return a.allocate(typ, a.args())
	case ir.Load:
		return a.Load(a.arg(0))
	case ir.Store:
		a.store(in)
	case ir.FieldAddr:
		return a.FieldAddress(a.arg(0), site.Member(), typ.Deref())
	case ir.FieldOf:
		return a.Field(a.arg(0), site.Member(), typ)
	case ir.IndexAddr:
		return a.ItemAddress(a.arg(0), a.arg(1))
	case ir.Index:
		if in.Flags&ir.OnMap == 0 {
			return a.Load(a.ItemAddress(a.arg(0), a.arg(1)))
		}
		return withOK(in, a.useMap(MapUse{Verb: sqltext.Select, Map: a.arg(0), Key: a.arg(1), Type: typ.First()}))
	case ir.MapUpdate:
		a.useMap(MapUse{Verb: sqltext.Insert, Map: a.arg(0), Key: a.arg(1), Value: a.arg(2)})
	case ir.Slice:
		return a.slice(a.args())
	case ir.Closure, ir.Bind:
		return sym.NewFunction(site.Member(), in.Op == ir.Bind, a.args()...)
	case ir.Box:
		return sym.NewBox(a.fn.Type(in.Owner), a.arg(0))
	case ir.Assert:
		return withOK(in, a.assert(a.arg(0), a.fn.Type(in.Owner), in.Flags&ir.Interface != 0))
	case ir.Extract:
		return a.Transform(a.arg(0), func(v *sym.Value) *sym.Value { return v.Result(int(in.Name)) })
	case ir.Binary:
		return a.binary(a.fn.Text(in.Name), typ, a.comparand(0), a.comparand(1))
	case ir.Not:
		return sym.NewBool(a.Empty(a.arg(0)), a.arg(0))
	case ir.Receive:
		return withOK(in, sym.Gather(a.receive(a.arg(0)), sym.NewBool(a.Atom())))
	case ir.Send:
		a.send(a.arg(0), a.arg(1))
	case ir.Select:
		return a.selectCase(a.args(), in.Receives())
	case ir.Next:
		return a.anyEntry(a.arg(0))
	case ir.Call, ir.Invoke, ir.CallValue, ir.Builtin:
		return a.callOrPostpone(site)
	case ir.RunDefers:
		a.runDeferred()
	default:
		return sym.Derive(a.args()...)
	}
	return sym.Nil
}

func withOK(in *ir.Instr, pair *sym.Value) *sym.Value {
	if in.Flags&ir.CommaOK != 0 {
		return pair
	}
	return pair.Result(0)
}

func (a *activation) callOrPostpone(site link.Site) *sym.Value {
	switch args := a.args(); {
	case site.Instr.Flags&ir.Defer != 0:
		a.deferred = append(a.deferred, deferredCall{a.Path, site.Instr, args})
	case site.Instr.Flags&ir.Go != 0:
		a.Spawn(func() { a.call(site, args) })
	default:
		return a.call(site, args)
	}
	return sym.Nil
}

func (m *Machine) allocate(typ ir.Type, size []*sym.Value) *sym.Value {
	c := m.NewCell(typ, sym.Nil)
	if c.Made = len(size) > 0 || !typ.IsPointer(); len(size) > 0 {
		n, known := size[0].Integer()
		if c.Counted, c.Size = known, int(n); size[0].Kind == sym.Choice && m.Program.Underlying(typ.Deref()) != ir.BytesType {
			// It is as long as another list, so one item stands for all, and is there when that list has one.
			AddItem(c, sym.Nil)
			c.Counted, c.Size, c.Present, c.Filled = true, 1, []logic.Lit{m.Truth(size[0])}, &sym.Loop{}
		}
	}
	return c.Address()
}

// assign is a store by the program, which may count or mean something to a library.
func (a *activation) assign(p, v *sym.Value) {
	if variable := a.Representative(p); variable.Kind == sym.Pointer {
		if variable.Cell.Field.Name != "" {
			a.Library.Assign(a.Machine, variable.Cell, v)
		}
		if def := a.fn.Def(a.fn.Args(a.at.Instr)[1]); def != nil && def.Op == ir.Binary && a.fn.Text(def.Name) == "+" {
			v = a.counted(variable.Cell, v)
		}
	}
	if !a.relinksList(p, v) {
		a.Store(p, v)
	}
}

// relinksList makes a store to the link of a node that another function made, and reports whether it is one. Following
// where such links lead would multiply the nodes with each change, and one pass of a loop takes none of them.
func (m *Machine) relinksList(p, v *sym.Value) bool {
	link := m.Representative(p)
	if link.Kind != sym.Pointer || link.Cell.Field.Name == "" || link.Cell.Type != ir.PointerTo(link.Cell.Field.Owner) {
		return false
	}
	node := link.Cell.Parent.Owner
	if node == nil && p.Kind != sym.Choice {
		return false
	}
	// The link of a node that is itself unknown was unknown already.
	if isHandedOver := p.Kind != sym.Choice && node.IsInput(); isHandedOver && v != sym.Nil {
		m.Store(p, Given(sym.FromUnknown, link.Cell.Type, m.NodeOf(link.Cell.Value)))
	}
	return true
}

func (m *Machine) builtin(name string, typ ir.Type, args []*sym.Value) *sym.Value {
	switch name {
	case "append":
		return m.appendTo(args[0], args[1], typ)
	case "len":
		return m.LengthOf(args[0])
	case "copy":
		m.Store(args[0], m.Snapshot(args[1]))
	case "delete":
		m.useMap(MapUse{Verb: sqltext.Delete, Map: args[0], Key: args[1]})
	case "clear":
		m.forgetSize(args[0])
	case "recover":
		return sym.Nil
	case "ssa:wrapnilchk":
		return args[0]
	case "min", "max":
		return sym.Derive(args...)
	}
	return m.Symbol(sym.FromUnknown, typ)
}
