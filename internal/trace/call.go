package trace

import (
	"hash/maphash"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/logic"
)

// signature is what a call site says about its callee.
type signature struct {
	results  string // types, joined by ","
	variadic bool
}

func (m *machine) call(site link.Site, args []*Value) *Value {
	in, member := site.Instr, site.Member()
	sig := signature{site.Func.Text(in.Type), in.Flags&ir.Variadic != 0}
	switch in.Op {
	case ir.Builtin:
		return m.builtin(member.Name, sig.results, args)
	case ir.Invoke:
		return m.invoke(args[0], member, args[1:], sig)
	case ir.CallValue:
		return m.callValue(args[0], args[1:], sig)
	}
	if in.Flags&ir.Receiver != 0 {
		return m.callNamed(member.Name, args[0], args[1:], nil, sig)
	}
	return m.callNamed(member.Name, nil, args, nil, sig)
}

// callNamed calls a declared function or a literal. Receiver is nil unless it is a method.
func (m *machine) callNamed(id string, receiver *Value, args, captured []*Value, sig signature) *Value {
	member := link.Member{Name: id}
	f, fn := m.program.Library(member), m.program.Func(id)
	if fn != nil && fn.Method && receiver == nil && len(args) > 0 {
		receiver, args = args[0], args[1:]
	}
	if fn == nil || f != nil && f.Does != catalog.Webhook && f.Does != catalog.Job {
		return m.callLibrary(&libraryCall{m, id, f, receiver, args, sig})
	}
	if receiver != nil {
		args = append([]*Value{receiver}, args...)
	}
	if !m.worthEntering(fn, args) {
		if m.costs[fn].answers {
			m.answered = m.Or(m.answered, m.pc) // with a status that is not known
		}
		if m.costs[fn].acts || m.Mode == Caller && m.SideSteps > 0 && m.program.Acts(fn) {
			// What it returns may still stand in the way of a repeat, as on the calls that were followed.
			return m.unknownResults(sig, FromOpaque, m.emit(&Op{Kind: Skipped, Value: zero, Text: link.Short(fn.ID), Adds: m.costs[fn].adds && !slices.ContainsFunc(args, isBehaviour)}))
		}
		return m.unknownResults(sig, FromUnknown, nil)
	}
	steps, ops, answered := m.steps, len(m.Ops), m.answered
	results := m.enter(fn, args, captured)
	known := m.costs[fn]
	m.costs[fn] = cost{max(known.steps, m.steps-steps), known.acts || len(m.Ops) > ops, known.adds || m.lastSum > ops, known.answers || m.answered != answered}
	return results
}

// cost is the most that one call of a function has taken in this trace.
type cost struct {
	steps               int
	acts, adds, answers bool
}

// cheapCall is the size of a helper that is followed every time, such as one that finds a transaction in a context.
const cheapCall = 150

type visitKey struct {
	site      *ir.Instr
	callee    *ir.Func
	constants uint64
}

func (m *machine) worthEntering(fn *ir.Func, args []*Value) bool {
	crowded := m.steps > exactSteps || m.SideSteps > 0 && m.steps > 2*m.SideSteps
	if m.program.OnlyLogs(fn) {
		return false
	}
	// A function that returns text may be building a key, however deep it lies.
	makesText := len(fn.Results) > 0 && strings.TrimPrefix(fn.Text(fn.Results[0]), "*") == "string" && len(fn.Code) < smallLoop
	if m.frame != nil && m.Focus != nil && !m.Focus(fn) && m.steps >= m.SideSteps && !makesText {
		if depth := m.frame.side; depth >= m.SideDepth || crowded && depth >= m.SideDepth/2 || crowded && depth > 0 && m.frame.Depth > depth+1 {
			return false
		}
	}
	// A helper such as a transaction wrapper may be entered again through the
	// function it is handed, which plain recursion never changes.
	if active := m.active[fn]; active > 3 || active > 0 && !slices.ContainsFunc(args, isBehaviour) {
		return false
	}
	if known := m.costs[fn]; !crowded || known.steps > 0 && known.steps < cheapCall && !known.acts {
		return true
	}
	key := visitKey{m.instr, fn, fingerprint(args)}
	m.visits[key]++
	return m.visits[key] == 1 || m.visits[key] == 2 && m.steps < 2*exactSteps
}

func isBehaviour(v *Value) bool {
	return v.unboxed().kind == function || v.kind == symbol && v.Source.shape != nil
}

var fingerprintSeed = maphash.MakeSeed()

// fingerprint tells apart calls that pass different queries or functions.
func fingerprint(args []*Value) (sum uint64) {
	for _, arg := range args {
		if arg = arg.unboxed(); arg.kind == function {
			sum = sum*31 + maphash.String(fingerprintSeed, arg.member.Name)
		} else if arg.kind == textKind && (len(arg.text) > 24 || strings.HasPrefix(arg.text, "/")) {
			sum = sum*31 + maphash.String(fingerprintSeed, arg.text)
		}
	}
	return sum
}

// make makes a call's results, one for each type.
func (sig signature) make(value func(typ string) *Value) *Value {
	if sig.results == "" {
		return zero
	}
	var results []*Value
	for typ := range strings.SplitSeq(sig.results, ",") {
		results = append(results, value(typ))
	}
	return gather(results)
}

// unknownResults stands for a call that is not followed. Op, if set, is that call.
func (m *machine) unknownResults(sig signature, origin Origin, op *Op) *Value {
	return sig.make(func(typ string) *Value {
		if typ == errorType {
			return m.unknownError(op)
		}
		v := m.symbol(origin, typ)
		v.Source.Op, v.Source.node = op, m.resultNode()
		return v
	})
}

// resultNode is the current call as the wiring knows it.
func (m *machine) resultNode() link.Node {
	if m.frame == nil || !m.instr.IsCall() {
		return link.Node{}
	}
	return link.Node{Func: m.frame.Func, Operand: m.frame.Func.Register(m.instr)}
}

// unresolved is a call to code that is not in view.
func (m *machine) unresolved(what string, args []*Value, sig signature) *Value {
	m.Guessed = true
	sent := m.snapshot(gather(slices.DeleteFunc(slices.Clone(args), m.isContext)))
	op := m.emit(&Op{Kind: Opaque, Text: what, Value: compose(derived, spread(sent)...)})
	for _, arg := range args {
		if p := m.likeliest(arg).unboxed(); p.kind == pointer {
			p.cell.top().escaped = true
		}
	}
	m.runCallbacks(args, logic.True, nil)
	return m.unknownResults(sig, FromOpaque, op)
}

func (m *machine) callValue(callee *Value, args []*Value, sig signature) *Value {
	return m.forEach(m.callable(callee), func(f *Value) *Value {
		switch f = f.unboxed(); {
		case f.native != nil:
			return f.native(args)
		case f.kind == choice:
			return m.callValue(f, args, sig)
		case f.kind == function && f.bound && f.member.Owner != "":
			return m.invoke(f.args[0], f.member, args, sig)
		case f.kind == function && f.bound:
			return m.callNamed(f.member.Name, f.args[0], args, nil, sig)
		case f.kind == function:
			return m.callNamed(f.member.Name, nil, args, f.args, sig)
		case f.kind == symbol && f.Origins&(FromParam|FromGlobal|FromOpaque) != 0:
			return m.unresolved(describeCallee(f), args, sig)
		case f.kind == derived && slices.ContainsFunc(args, m.isRequest):
			return m.serve(f, args, sig)
		}
		// A function that a library made, such as an iterator or a cancel function.
		return m.callLibrary(&libraryCall{m, "", nil, f, args, sig})
	})
}

func describeCallee(f *Value) string {
	if node := f.Source.node; node.Name != "" {
		return link.Short(node.ID())
	}
	return "a function value"
}

// callable lists the functions that a value may be, by wiring where need be.
func (m *machine) callable(v *Value) (alts []Alternative) {
	for _, alt := range m.alternatives(v) {
		if alt.Value.kind == zeroKind {
			continue
		}
		if source := alt.Value.Source; m.Mode == Caller && alt.Value.kind == symbol && source.node.Func == m.Root {
			alts = append(alts, alt) // each caller passes its own, and is traced in turn
			continue
		}
		var options []*Value
		for _, f := range m.wired(alt.Value).Funcs {
			option := &Value{kind: function, member: f.Member, bound: f.Bound}
			if f.Bound {
				option.args = []*Value{input(FromParam, "", f.Receiver)}
			}
			options = append(options, option)
		}
		alts = append(alts, m.oneOf(alt, options)...)
	}
	return alts
}

// oneOf replaces a symbol by the things that it may be. Each call through the
// symbol then makes the same choice.
func (m *machine) oneOf(alt Alternative, options []*Value) (alts []Alternative) {
	if len(options) == 0 {
		return []Alternative{alt}
	}
	rest := alt.When
	for i, option := range options {
		chosen := logic.True
		if i < len(options)-1 {
			key := testKey{subject: alt.Value, constant: option.typ + option.member.ID()}
			if m.tests[key] == logic.False {
				m.tests[key] = m.Atom()
			}
			chosen = m.tests[key]
		}
		alts = append(alts, Alternative{m.And(rest, chosen), option})
		rest = m.And(rest, chosen.Not())
	}
	return alts
}

func (m *machine) invoke(receiver *Value, method link.Member, args []*Value, sig signature) *Value {
	f := m.program.Library(method)
	if f == nil && !m.program.Own(method.Owner) {
		if declared := m.program.Method(method.Owner, method.Name); declared != nil {
			f = m.program.Library(link.Member{Name: declared.Target})
		}
	}
	if f != nil && m.program.Own(method.Owner) || method.Name == "Error" && receiver.Origins&FromError != 0 {
		return m.callLibrary(&libraryCall{m, method.ID(), f, receiver, args, sig})
	}
	return m.forEach(m.receivers(receiver, method, f != nil), func(v *Value) *Value {
		switch {
		case v.kind == box && strings.HasSuffix(v.typ, "?"):
			return m.invoke(v.args[0], method, args, sig)
		case v.kind == box && m.program.Method(v.typ, method.Name) != nil:
			return m.callMethod(v, m.program.Method(v.typ, method.Name), args, sig)
		case v.kind == pointer && m.program.Method(v.cell.typ, method.Name) != nil:
			return m.callMethod(boxed(v.cell.typ, v), m.program.Method(v.cell.typ, method.Name), args, sig)
		}
		known := f
		if concrete := m.program.Library(link.Member{Owner: strings.TrimPrefix(m.typeOf(v), "*"), Name: method.Name}); concrete != nil {
			known = concrete
		}
		if known == nil {
			known = m.program.BySignature(method)
		}
		if known == nil && v.kind != box && v.Origins&FromError == 0 && m.program.Own(method.Owner) {
			return m.unresolved(link.Short(method.ID()), args, sig)
		}
		return m.callLibrary(&libraryCall{m, method.ID(), known, v, args, sig})
	})
}

// receivers lists the concrete values that an interface may hold.
func (m *machine) receivers(v *Value, method link.Member, catalogued bool) (alts []Alternative) {
	for _, alt := range m.alternatives(v) {
		if alt.Value.kind == zeroKind {
			continue
		}
		var options []*Value
		if alt.Value.kind == symbol && alt.Value.Origins&(FromRequest|FromError) == 0 && (!catalogued || slices.Contains(m.program.Catalog.HandlerMethods(), method.Name)) {
			types, wired := m.program.Behind(alt.Value.Source.node, method.Owner)
			m.Guessed = m.Guessed || !wired && len(types) > 0
			for _, typ := range types {
				if target := m.program.Method(typ, method.Name); target == nil || len(types) == 1 || m.active[m.program.Func(target.Target)] == 0 {
					held := alt.Value
					if len(types) > 1 {
						held = m.part(held, link.Member{Name: typ}, typ) // each type has fields of its own
					}
					options = append(options, boxed(typ, held))
				}
			}
		}
		alts = append(alts, m.oneOf(alt, options)...)
	}
	if len(alts) == 0 {
		return []Alternative{{logic.True, m.symbol(FromUnknown, "")}}
	}
	return alts
}

func (m *machine) callMethod(v *Value, method *ir.Method, args []*Value, sig signature) *Value {
	receiver := v.args[0]
	for _, hop := range method.Via {
		field := link.Member{Owner: hop.Owner, Name: hop.Field}
		if hop.Indirect {
			receiver = m.field(receiver, field, hop.Type)
		} else if address := m.fieldAddress(receiver, field, hop.Type); address != zero {
			receiver = address
		}
	}
	if method.Abstract && len(method.Via) > 0 {
		// A type that embeds the interface is among the types that may stand behind it.
		if slices.Contains(m.forwarding, method) {
			return m.unknownResults(sig, FromUnknown, nil)
		}
		m.forwarding = append(m.forwarding, method)
		defer func() { m.forwarding = m.forwarding[:len(m.forwarding)-1] }()
		return m.invoke(receiver, link.Member{Owner: method.Via[len(method.Via)-1].Type, Name: method.Name}, args, sig)
	}
	return m.callNamed(method.Target, receiver, args, nil, sig)
}
