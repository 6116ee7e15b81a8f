package effect

import (
	"maps"
	"slices"

	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// op carries an operation into the trace. Its When is set once all the calls are known.
func (a *activation) op(op *sym.Op) *sym.Op {
	switch {
	case op == nil:
		return nil
	case a.ops[op] != nil:
		return a.ops[op]
	case op.Foreign != nil && op.Foreign.Call == 0 && a.call.comesBack:
		return nil
	case op.Foreign != nil && op.Foreign.Call == 0 && !op.Foreign.OfHandle && a.isShared:
		return keep(&a.ops, op, a.joinedTransaction(op.Foreign.Slot))
	case op.Foreign != nil:
		other, holder := a.across(op.Foreign.Call, op.Foreign.Slot)
		if op.Foreign.OfHandle {
			return other.op(holder.Source.Op)
		}
		return other.op(holder.Tx)
	}
	out := keep(&a.ops, op, new(*op))
	a.origins[out] = origin{a, op}
	a.m.Work(8)
	out.When, out.Async = logic.False, op.Async || a.setting.async
	if out.Place = a.place(op.Place); op.Place.Frame == nil {
		out.Place = sym.Place{Frame: &sym.Frame{Func: a.Root}, Instr: &ir.Instr{}} // a library's middleware stands at the handler
	}
	out.Fails, out.Exists, out.Returned = a.condition(op.Fails), a.condition(op.Exists), a.condition(op.Returned)
	out.Loop, out.Tx, out.NoKey, out.Skipped = a.loop(op.Loop), a.op(op.Tx), a.condition(op.NoKey), a.condition(op.Skipped)
	if a.isBlurred {
		a.putOffData(op, out)
	} else {
		a.addData(op, out)
	}
	return out
}

// putOffData leaves out the data of an operation that a partial trace knows only as the source of
// some value. Each read is picked by what earlier ones returned, so its data may be most of a program.
func (a *activation) putOffData(op, out *sym.Op) {
	out.Key, out.Value, out.Canceller = nil, nil, nil
	if op.Access != nil {
		out.Access = new(*op.Access)
		out.Access.Set, out.Access.Where, out.Access.ConflictSet, out.Access.ConflictWhere = nil, nil, nil, nil
	}
	if op.Request != nil {
		out.Request = &sym.Request{Endpoint: op.Request.Endpoint}
	}
	out.AddData = func() { a.addData(op, out) }
}

func (a *activation) addData(op, out *sym.Op) {
	data := dataOn{a, a.m.And(a.path, a.condition(op.When))}
	if out.Key = data.of(op.Key); sendsOnly(op) {
		out.Value = &sym.Value{Kind: sym.Derived, Origins: op.Value.Origins &^ sym.FromRequest}
	} else {
		out.Value = data.of(op.Value)
	}
	if op.Key != nil && data.path != logic.False {
		out.NoKey = a.m.OnPath(data.path, a.m.Empty(out.Key))
	}
	out.Canceller = data.of(op.Canceller)
	if op.Access != nil {
		out.Access = data.access(*op.Access)
	}
	if op.Request != nil {
		out.Request = data.request(*op.Request)
	}
}

// sendsOnly recognises a message or request with no key. Nothing is asked of its content but the origins.
func sendsOnly(op *sym.Op) bool {
	return (op.Kind == sym.Post || op.Kind == sym.Mail) && op.NoKey == logic.True && op.Value != nil
}

// dataOn translates an operation's data, for the path that reaches it.
type dataOn struct {
	*activation
	path logic.Lit
}

func (d dataOn) of(v *sym.Value) *sym.Value { return d.valueOn(d.path, v) }

func (d dataOn) access(a sym.Access) *sym.Access {
	a.Set, a.ConflictSet = d.assignments(a.Set), d.assignments(a.ConflictSet)
	a.Where, a.ConflictWhere = d.conditions(a.Where), d.conditions(a.ConflictWhere)
	return &a
}

func (d dataOn) assignments(set []sym.Assignment) (out []sym.Assignment) {
	for _, a := range set {
		a.Value = d.of(a.Value).Unboxed()
		out = append(out, a)
	}
	return out
}

func (d dataOn) conditions(where []sym.Condition) (out []sym.Condition) {
	for _, c := range where {
		values := make([]*sym.Value, len(c.Values))
		for i, v := range c.Values {
			values[i] = d.of(v).Unboxed()
		}
		c.Values = values
		out = append(out, c)
	}
	return out
}

func (d dataOn) request(r sym.Request) *sym.Request {
	r.Target, r.Header, r.Made = d.of(r.Target), d.of(r.Header), d.of(r.Made)
	r.Unneeded, r.Omits = d.condition(r.Unneeded), d.condition(r.Omits)
	metadata := r.Metadata
	r.Metadata = map[string]*sym.Value{}
	for _, name := range slices.Sorted(maps.Keys(metadata)) {
		r.Metadata[name] = d.of(metadata[name])
	}
	return &r
}
