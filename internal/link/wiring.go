package link

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
)

// Node is a place that holds values: an operand of Func, or else a field or a
// package-level variable. A pointer, map or slice is one with what it holds.
type Node struct {
	Member
	Func    *ir.Func
	Operand ir.Operand
}

// Wired is what the program puts in a node, anywhere and in any order.
type Wired struct {
	Types   []string // concrete types put in an interface
	Funcs   []FuncValue
	Texts   []string // constants, with sqltext.Hole for their computed parts
	Globals []string
	// Fresh names a fresh source that fills it.
	Fresh string
	// Varies means that something else reaches it too.
	Varies bool
}

// FuncValue is a function, or with Bound a method and its receiver.
type FuncValue struct {
	Member
	Bound    bool
	Receiver Node
}

// maxWiringNodes ends the search through a place that everything flows into.
const maxWiringNodes = 4000

// Wired reports what reaches a node.
func (p *Program) Wired(n Node) *Wired {
	w, ok := p.wired[n]
	if !ok {
		p.wired[n] = &Wired{Varies: true} // the answer to a question that depends on itself
		s := search{Program: p, seen: map[visit]bool{}, out: &Wired{}, budget: new(maxWiringNodes)}
		s.node(n, nil)
		w = s.out
		p.wired[n] = w
	}
	return w
}

type search struct {
	*Program
	seen   map[visit]bool
	out    *Wired
	budget *int
}

// entered is the call through which the search went into a function, so that
// a helper's result leads back to this call's arguments and not to all callers'.
type entered struct {
	Site
	skip  int // operands that are not the callee's parameters
	outer *entered
}

type visit struct {
	Node
	through *ir.Instr
}

func add[T comparable](items *[]T, item T) {
	if !slices.Contains(*items, item) {
		*items = append(*items, item)
	}
}

func (s search) node(n Node, via *entered) {
	key := visit{Node: n}
	if via != nil {
		key.through = via.Instr
	}
	if s.seen[key] {
		return
	}
	s.seen[key] = true
	if *s.budget--; *s.budget < 0 {
		s.out.Varies = true
		return
	}
	if n.Func != nil {
		s.operand(n.Func, n.Operand, via)
		return
	}
	if n.Owner == "" {
		add(&s.out.Globals, n.Name)
	}
	s.out.Varies = s.out.Varies || len(s.stores[n]) == 0
	for _, stored := range s.stores[n] {
		s.node(stored, nil)
	}
}

func (s search) each(fn *ir.Func, operands []ir.Operand, via *entered) {
	for _, o := range operands {
		s.node(Node{Func: fn, Operand: o}, via)
	}
}

func (s search) operand(fn *ir.Func, o ir.Operand, via *entered) {
	if o < 0 {
		switch c := fn.Consts[^o]; c.Kind {
		case ir.FuncRef:
			add(&s.out.Funcs, FuncValue{Member: Member{Name: fn.Text(c.Text)}})
		case ir.GlobalAddr:
			s.node(Node{Member: Member{Name: fn.Text(c.Text)}}, nil)
		case ir.String, ir.Number:
			add(&s.out.Texts, fn.Text(c.Text))
		}
		return
	}
	def := fn.Def(o)
	if def == nil {
		s.input(fn, int(o), via)
		return
	}
	site := Site{fn, def}
	switch args := site.Args(); def.Op {
	case ir.Box:
		add(&s.out.Types, fn.Text(def.Owner))
		s.each(fn, args, via)
	case ir.Closure:
		add(&s.out.Funcs, FuncValue{Member: site.Member()})
	case ir.Bind:
		add(&s.out.Funcs, FuncValue{site.Member(), true, Node{Func: fn, Operand: args[0]}})
	case ir.FieldAddr, ir.FieldOf:
		s.node(Node{Member: site.Member()}, nil)
	case ir.Alloc:
		s.contents(fn, o, via)
	case ir.Phi, ir.Builtin, ir.Select:
		s.each(fn, args, via)
	case ir.Load, ir.IndexAddr, ir.Index, ir.Slice, ir.Assert, ir.Receive, ir.Next:
		s.each(fn, args[:1], via)
	case ir.Extract:
		if tuple := fn.Def(args[0]); tuple.IsCall() {
			s.result(Site{fn, tuple}, int(def.Name), via)
		} else {
			s.each(fn, args, via)
		}
	case ir.Call, ir.Invoke, ir.CallValue:
		s.result(site, 0, via)
	case ir.Binary:
		if fn.Text(def.Type) != "string" {
			s.out.Varies = true
			break
		}
		add(&s.out.Texts, s.text(fn, args[0], via)+s.text(fn, args[1], via))
	default:
		s.out.Varies = true
	}
}

// text is the first constant that reaches an operand, or a hole.
func (s search) text(fn *ir.Func, o ir.Operand, via *entered) string {
	s.out = &Wired{}
	s.node(Node{Func: fn, Operand: o}, via)
	if len(s.out.Texts) != 1 {
		return sqltext.Hole
	}
	return s.out.Texts[0]
}

// contents visits what a function stores in one of its own variables or containers.
func (s search) contents(fn *ir.Func, variable ir.Operand, via *entered) {
	for i := range fn.Code {
		if in := &fn.Code[i]; in.Op == ir.Store || in.Op == ir.MapUpdate || in.Op == ir.Send {
			if args := fn.Args(in); holder(fn, args[0]) == variable {
				s.each(fn, args[len(args)-1:], via)
			}
		}
	}
}

func (s search) input(fn *ir.Func, index int, via *entered) {
	if captured := index - len(fn.Params); captured >= 0 {
		if site, ok := s.closures[fn.ID]; ok {
			s.each(site.Func, site.Args()[captured:captured+1], nil)
		}
		return
	}
	if via != nil {
		if args := via.Args(); index+via.skip < len(args) {
			s.each(via.Func, args[index+via.skip:][:1], via.outer)
		}
		return
	}
	sites := slices.Concat(s.uses[Member{Name: fn.ID}], s.mayInvoke(fn))
	s.out.Varies = s.out.Varies || len(sites) == 0 || len(s.references[fn.ID]) > 0
	for _, site := range sites {
		if args := site.Args(); index < len(args) {
			s.each(site.Func, args[index:index+1], nil)
		} else {
			s.out.Varies = true
		}
	}
}

func (s search) result(call Site, index int, via *entered) {
	var callees []*ir.Func
	skip := 0
	switch member := call.Member(); {
	case call.Instr.Op == ir.CallValue:
		skip = 1
		for _, f := range s.Wired(Node{Func: call.Func, Operand: call.Args()[0]}).Funcs {
			if fn := s.funcs[f.ID()]; fn != nil && !f.Bound {
				callees = append(callees, fn)
			}
		}
	case call.Instr.Op == ir.Invoke:
		callees = s.Targets(call)
	case s.funcs[member.Name] != nil:
		callees = append(callees, s.funcs[member.Name])
	}
	if len(callees) == 0 {
		s.libraryResult(call, via)
	}
	for _, fn := range callees {
		for _, block := range fn.Blocks {
			if last := &fn.Code[block.End-1]; last.Op == ir.Return && index < int(last.ArgCount) {
				s.each(fn, fn.Args(last)[index:index+1], &entered{call, skip, via})
			}
		}
	}
}

// libraryResult passes on what names a library's handle or builds a text: a
// collection's name, a prepared statement's SQL, a formatted URL.
func (s search) libraryResult(call Site, via *entered) {
	fn, args := call.Func, call.Args()
	f := s.Library(call.Member())
	if f == nil || call.Instr.Op == ir.CallValue {
		s.out.Varies = true
		return
	}
	at := func(ref catalog.Ref) []ir.Operand {
		index, _ := ref.Split()
		if call.Instr.Op == ir.Call && call.Instr.Flags&ir.Receiver == 0 {
			index--
		}
		if ref == "" || index < 0 || index >= len(args) {
			return nil
		}
		return args[index : index+1]
	}
	switch f.Does {
	case catalog.Fresh:
		s.out.Fresh = f.Text
	case catalog.Same, catalog.Pointer, catalog.Deref:
		s.each(fn, at(f.Value), via)
	case catalog.FirstSet:
		s.each(fn, args, via)
	case catalog.Query:
		s.each(fn, slices.Concat(at(f.Table), at(f.SQL)), via)
	case catalog.Format:
		if format := at(f.Value); format != nil {
			add(&s.out.Texts, strings.Join(SplitFormat(s.text(fn, format[0], via)), sqltext.Hole))
		}
	default:
		s.out.Varies = true
	}
}

// SplitFormat returns the literal text around a format's verbs.
func SplitFormat(format string) (literals []string) {
	literal := ""
	for {
		before, verb, found := strings.Cut(format, "%")
		literal += before
		if !found {
			return append(literals, literal)
		}
		verb = strings.TrimLeft(verb, "+-# .*[]0123456789")
		if strings.HasPrefix(verb, "%") {
			literal += "%"
		} else {
			literals, literal = append(literals, literal), ""
		}
		format = verb[min(1, len(verb)):]
	}
}
