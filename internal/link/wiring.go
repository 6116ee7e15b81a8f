package link

import (
	"slices"
	"strconv"

	"github.com/idemlint/idemlint/internal/ir"
)

// Node is a place that holds values: an operand of Func, or else a field or a
// package-level variable. A pointer, map or slice is one with what it holds.
type Node struct {
	ir.Member
	Func    *ir.Func
	Operand ir.Operand
}

// Wired is what the program puts in a node, anywhere and in any order.
type Wired struct {
	Types   []ir.Type // concrete types put in an interface
	Funcs   []FuncValue
	Texts   []string // constants, with sqltext.Hole for their computed parts
	Globals []string
	makers  []Node
	// Fresh names a fresh source that fills it.
	Fresh string
	// Varies means that something else reaches it too.
	Varies bool
}

// FuncValue is a function, or with Bound a method and its receiver.
type FuncValue struct {
	ir.Member
	Bound    bool
	Receiver Node
}

// Unwired is the answer for a value that has no node.
var Unwired = &Wired{Varies: true}

// Wired reports all that reaches a node.
func (p *Program) Wired(n Node) *Wired { return p.newInquiry().ask(question{n, forData}) }

// Behaviour reports only the types and functions that reach a node. It is
// quicker than Wired, because it does not follow text and numbers.
func (p *Program) Behaviour(n Node) *Wired { return p.newInquiry().ask(question{n, forBehaviour}) }

// MayBeFresh reports whether a fresh value may reach a node, also as part of a text or through a library.
func (p *Program) MayBeFresh(n Node) bool {
	return p.newInquiry().ask(question{n, forFreshness}).Fresh != ""
}

type purpose int

const (
	forBehaviour purpose = iota
	// forMakers is forBehaviour that also lists the variables which are passed.
	forMakers
	forData
	forFreshness
	// forMinting is forFreshness without the fields of structs, where a stored row's ID was fresh once.
	forMinting
)

type question struct {
	Node
	purpose purpose
}

// inquiry is a question with those that it raises, such as what stands behind an
// interface whose method returns the value.
type inquiry struct {
	*Program
	// open holds the depth of each question that is being answered.
	open map[question]int
	// oldestAssumed is the least depth of an open question that was taken to have no answer.
	oldestAssumed int
	// tentative holds the answers that rest on such an assumption. They last only
	// for this inquiry, so that no answer depends on which question came first.
	tentative map[question]tentativeAnswer
}

type tentativeAnswer struct {
	*Wired
	assumed int
}

func (p *Program) newInquiry() *inquiry { return &inquiry{Program: p} }

func (q *inquiry) ask(about question) *Wired {
	if answer, ok := q.wired.Load(about); ok {
		return answer
	}
	if depth, ok := q.open[about]; ok {
		q.oldestAssumed = min(q.oldestAssumed, depth)
		return Unwired
	}
	if answer, ok := q.tentative[about]; ok {
		q.oldestAssumed = min(q.oldestAssumed, answer.assumed)
		return answer.Wired
	}
	if q.open == nil {
		q.open, q.tentative = map[question]int{}, map[question]tentativeAnswer{}
	}
	depth, outer := len(q.open), q.oldestAssumed
	q.open[about], q.oldestAssumed = depth, depth
	s := search{inquiry: q, purpose: about.purpose, seen: map[visit]bool{}, seenMembers: map[ir.Member]bool{}, out: &Wired{}}
	s.node(about.Node, nil)
	delete(q.open, about)
	assumed := q.oldestAssumed
	if q.oldestAssumed = min(outer, assumed); assumed < depth {
		q.tentative[about] = tentativeAnswer{s.out, assumed}
		return s.out
	}
	return q.wired.Get(about, func() *Wired { return s.out })
}

// search follows the flow of values backwards from one node.
type search struct {
	*inquiry
	purpose purpose
	// Operands are most of what a search passes, so their keys hold no text to hash.
	seen        map[visit]bool
	seenMembers map[ir.Member]bool
	out         *Wired
}

// entered is the call through which the search went into a function, so that
// a helper's result leads back to this call's arguments and not to all callers'.
type entered struct {
	Site
	skip  int // operands that are not the callee's parameters
	outer *entered
}

type visit struct {
	fn      *ir.Func
	through *ir.Instr
	operand int
}

func (s search) node(n Node, via *entered) {
	switch {
	case s.purpose >= forFreshness && s.out.Fresh != "":
	case n.Func == nil:
		s.member(n.Member)
	default:
		key := visit{fn: n.Func, operand: int(n.Operand)}
		if via != nil {
			key.through = via.Instr
		}
		if !s.seen[key] {
			s.seen[key] = true
			s.operand(n.Func, n.Operand, via)
		}
	}
}

// member visits what the program stores in a field or a package-level variable.
func (s search) member(n ir.Member) {
	if s.seenMembers[n] || s.purpose == forMinting && n.Owner != "" {
		return
	}
	s.seenMembers[n] = true
	if s.purpose == forFreshness && n.Owner != "" && !s.mayHoldKey(n) {
		return
	}
	if n.Owner == "" {
		s.out.Globals = append(s.out.Globals, n.Name)
	}
	s.out.Varies = s.out.Varies || len(s.stores[n]) == 0
	for _, stored := range s.stores[n] {
		s.node(stored, nil)
	}
}

// mayHoldKey reports whether a field can carry a minted key from one function to
// another. A number there is a row's ID, and a map or an interface holds all sorts.
func (s search) mayHoldKey(field ir.Member) bool {
	typ := s.Underlying(s.Field(field).Type.Deref())
	return !typ.IsNumeric() && !typ.IsMap() && typ != ir.BoolType && typ != ir.AnyType
}

func (s search) each(fn *ir.Func, operands []ir.Operand, via *entered) {
	for _, o := range operands {
		s.node(Node{Func: fn, Operand: o}, via)
	}
}

func (s search) addText(text string) {
	if s.purpose == forData {
		s.out.Texts = appendNew(s.out.Texts, text)
	}
}

func (s search) constant(fn *ir.Func, c ir.Const) {
	switch member := (ir.Member{Name: fn.Text(c.Text)}); c.Kind {
	case ir.FuncRef:
		s.out.Funcs = appendNew(s.out.Funcs, FuncValue{Member: member})
	case ir.GlobalAddr:
		s.node(Node{Member: member}, nil)
	case ir.String, ir.Number:
		s.addText(member.Name)
	}
}

// holdsOnlyData reports whether a type can hold neither a function nor an interface.
func (s search) holdsOnlyData(t ir.Type) bool {
	return s.Underlying(t.Base()).Base().IsBasic() || t == ir.BytesType
}

func (s search) operand(fn *ir.Func, o ir.Operand, via *entered) {
	if o < 0 {
		s.constant(fn, fn.Consts[^o])
		return
	}
	def := fn.Def(o)
	if def == nil {
		s.input(fn, int(o), via)
		return
	}
	if s.purpose <= forMakers && s.holdsOnlyData(fn.Type(def.Type)) {
		return
	}
	if via != nil && s.purpose == forBehaviour && isGenericCallback(fn, def) {
		s.include(s.ask(question{Node{Func: fn, Operand: o}, forBehaviour}))
		return
	}
	site := Site{fn, def}
	switch args := site.Args(); def.Op {
	case ir.Box:
		s.out.Types = appendNew(s.out.Types, fn.Type(def.Owner))
		s.each(fn, args, via)
	case ir.Closure:
		s.out.Funcs = appendNew(s.out.Funcs, FuncValue{Member: site.Member()})
	case ir.Bind:
		s.out.Funcs = appendNew(s.out.Funcs, FuncValue{site.Member(), true, Node{Func: fn, Operand: args[0]}})
	case ir.FieldAddr, ir.FieldOf:
		s.node(Node{Member: site.Member()}, nil)
	case ir.Alloc:
		if s.purpose == forMakers {
			s.out.makers = append(s.out.makers, Node{Func: fn, Operand: o})
		}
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
		if s.Underlying(fn.Type(def.Type)) == ir.StringType {
			s.addText(s.text(fn, args[0], via) + s.text(fn, args[1], via))
		} else if product := s.product(site, via); product != 0 {
			s.addText(strconv.FormatInt(product, 10))
		} else {
			s.out.Varies = true
		}
	default:
		s.out.Varies = true
	}
}

// isGenericCallback recognises what a generic helper, as for a transaction, gets from the function that it is handed.
// All the program's callbacks meet there, so that search is made once and shared.
func isGenericCallback(fn *ir.Func, def *ir.Instr) bool {
	call := def
	if def.Op == ir.Extract {
		call = fn.Def(fn.Args(def)[0])
	}
	return call.Op == ir.CallValue && fn.Type(def.Type).IsGeneric()
}

func (s search) include(other *Wired) {
	out := s.out
	out.Types, out.Funcs, out.Globals = appendNew(out.Types, other.Types...), appendNew(out.Funcs, other.Funcs...), appendNew(out.Globals, other.Globals...)
	out.Varies = out.Varies || other.Varies
}

// contents visits what a function stores in one of its own variables or containers.
func (s search) contents(fn *ir.Func, variable ir.Operand, via *entered) {
	s.each(fn, s.localStores(fn)[variable], via)
	for _, stored := range s.filledByHelpers[Node{Func: fn, Operand: variable}] {
		s.node(stored, nil)
	}
}

// localStores lists, for each variable and container that a function makes, what the function puts in it.
func (p *Program) localStores(fn *ir.Func) map[ir.Operand][]ir.Operand {
	return p.locals.Get(fn, func() map[ir.Operand][]ir.Operand {
		stores := map[ir.Operand][]ir.Operand{}
		for i := range fn.Code {
			if in := &fn.Code[i]; in.Op == ir.Store || in.Op == ir.MapUpdate || in.Op == ir.Send {
				args := fn.Args(in)
				if home := holder(fn, args[0]); fn.Def(home) != nil && fn.Def(home).Op == ir.Alloc {
					stores[home] = append(stores[home], args[len(args)-1])
				}
			}
		}
		return stores
	})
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
	sites := slices.Concat(s.uses[ir.Member{Name: fn.ID}], s.mayInvoke(fn))
	s.out.Varies = s.out.Varies || len(sites) == 0 || len(s.references[fn.ID]) > 0
	for _, site := range sites {
		if args := site.Args(); index < len(args) {
			s.each(site.Func, args[index:index+1], nil)
		} else {
			s.out.Varies = true
		}
	}
	if len(sites) == 0 && s.isFactoryArgument(fn, index) {
		s.passedThroughValues(fn, index)
	}
}

// isFactoryArgument recognises a function that is passed to one which makes what stands behind one of the program's interfaces.
func (s search) isFactoryArgument(fn *ir.Func, index int) bool {
	isFactory := len(fn.Results) > 0 && s.Own(fn.Type(fn.Results[0])) && s.IsInterface(fn.Type(fn.Results[0])) && len(s.references[fn.ID]) > 0
	return isFactory && s.purpose == forBehaviour && s.Underlying(fn.Type(fn.Params[index])) == ir.FuncType
}

// passedThroughValues visits an argument in the calls of function values that may be fn.
func (s search) passedThroughValues(fn *ir.Func, index int) {
	isCallee := func(f FuncValue) bool { return !f.Bound && f.ID() == fn.ID }
	for _, call := range s.valueCalls {
		args := call.Args()
		fits := len(args) == len(fn.Params)+1 && call.Func.Type(call.Instr.Type).First() == fn.Type(fn.Results[0])
		if fits && slices.ContainsFunc(s.ask(question{Node{Func: call.Func, Operand: args[0]}, forBehaviour}).Funcs, isCallee) {
			s.each(call.Func, args[index+1:index+2], nil)
		}
	}
}

func (s search) result(call Site, index int, via *entered) {
	var callees []*ir.Func
	skip := 0
	switch member := call.Member(); {
	case call.Instr.Op == ir.CallValue:
		skip = 1
		for _, f := range s.ask(question{Node{Func: call.Func, Operand: call.Args()[0]}, forBehaviour}).Funcs {
			if fn := s.funcs[f.ID()]; fn != nil && !f.Bound {
				callees = append(callees, fn)
			}
		}
	case call.Instr.Op == ir.Invoke:
		callees = s.targets(call)
	case s.funcs[member.Name] != nil:
		callees = append(callees, s.funcs[member.Name])
	}
	if len(callees) == 0 {
		s.libraryResult(call, via)
	}
	inside := &entered{call, skip, via}
	for _, fn := range callees {
		for _, block := range fn.Blocks {
			if last := &fn.Code[block.End-1]; last.Op == ir.Return && index < int(last.ArgCount) {
				s.each(fn, fn.Args(last)[index:index+1], inside)
			}
		}
	}
}
