package library

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/library/outcome"
	"github.com/idemlint/idemlint/internal/library/server"
	"github.com/idemlint/idemlint/internal/library/values"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// unknown models a function about which nothing is known: it may call the
// functions it is handed, fill the memory it is pointed to, and returns
// something derived from its arguments.
func unknown(c *eval.Call) *sym.Value {
	read, args := readBehind(c), c.AllArgs()
	var rows *eval.Rows
	if read != nil {
		rows = rowsOf(c, read)
	}
	returned := c.RunCallbacks(args, rows)
	isPure := c.Program.Catalog.IsPure(ir.PackageOf(c.ID))
	if !isPure {
		server.HandOver(c)
	}
	if c.Results == "" {
		values.FillBlanks(c)
		return sym.Nil
	}
	if ctx := c.Context(); ctx != nil && c.Results.First() == eval.ContextType {
		return derivedContext(c, ctx)
	}
	from := append(c.Data(), returned...)
	if !isPure {
		if verdict := server.VerifyUnknown(c, from); verdict != nil {
			return verdict
		}
		if c.Receiver != nil && isRemoteCall(c) && !c.IsContext(c.Receiver) {
			from[0] = c.Postpone(from[0].Origins&^sym.FromFresh, "", withoutCredentials, from[0])
		}
		from = append(from, outside(c, from))
	}
	values.FillTargets(c, from)
	header := soleHeader(c)
	return c.Make(func(typ ir.Type) *sym.Value {
		switch {
		case typ == ir.ErrorType && read != nil:
			return outcome.Error(read)
		case typ == ir.ErrorType:
			return unknownError(c, args, header)
		case typ == ir.BoolType && header != nil && c.Receiver != nil:
			return sym.Choose(c.Empty(header), sym.NewBool(logic.False), c.Derive(typ, from))
		case typ.IsList() && len(returned) == 1 && (typ.IsGeneric() || !isPredicate(returned[0])):
			list := c.NewList(typ, returned) // what the callback made of each element
			list.Counted, list.Present = false, []logic.Lit{c.Atom()}
			return list.Address()
		}
		return c.Derive(typ, from)
	})
}

// rowsOf is what a read gives to a callback. One that takes an error is also called when the read fails.
func rowsOf(c *eval.Call, read *sym.Op) *eval.Rows {
	rows := &eval.Rows{Some: read.Returned, Row: func(typ ir.Type) *sym.Value {
		if typ == ir.ErrorType {
			return outcome.Error(read)
		}
		return outcome.Row(c.Machine, read, typ)
	}}
	body := c.Program.Func(c.Concrete(c.Arg(0)).Member().ID())
	if body != nil && slices.ContainsFunc(body.Params, func(param ir.Text) bool { return body.Type(param) == ir.ErrorType }) {
		rows.Some = c.Or(read.Returned, read.Fails)
	}
	return rows
}

func isPredicate(v *sym.Value) bool { return v.Kind == sym.Bool || v.Type == ir.BoolType }

// readBehind returns the read whose result is the call's receiver, or nil.
func readBehind(c *eval.Call) *sym.Op {
	if c.Receiver == nil {
		return nil
	}
	return outcome.OpOf(c.Machine, c.Concrete(c.Receiver))
}

// derivedContext keeps its parent's values, and may carry options.
func derivedContext(c *eval.Call, parent *sym.Value) *sym.Value {
	options := sym.Nil
	if c.Mode == eval.Caller {
		options = sym.Derive(c.Data()...)
	}
	return c.Make(func(typ ir.Type) *sym.Value {
		if typ == eval.ContextType {
			return sym.NewScope(parent, sym.Nil, options)
		}
		return c.Derive(typ, nil)
	})
}

// soleHeader returns the request header that is the only argument, or nil. A
// parser or a pattern that is handed one refuses it when it is empty.
func soleHeader(c *eval.Call) *sym.Value {
	if len(c.Args) == 1 && c.Args[0].Kind == sym.Symbol && c.Args[0].Origins == sym.FromHeader {
		return c.Args[0]
	}
	return nil
}

func unknownError(c *eval.Call, args []*sym.Value, header *sym.Value) *sym.Value {
	isError := func(v *sym.Value) bool {
		return v.From(sym.FromError) || v.Unboxed().IsSentinel() && v.Unboxed().Type == ir.ErrorType
	}
	switch {
	case c.Results == ir.ErrorType && slices.ContainsFunc(args, isError):
		return values.Wrap(c.Machine, args)
	case makesError(c, args):
		return sym.NewFault("", nil)
	case header != nil:
		return sym.Choose(c.Empty(header), sym.NewFault("", nil), c.UnknownError())
	}
	return c.UnknownError()
}

// makesError recognises a library's error constructor by how it is used: a plain
// function is handed a message and nothing to act on, and its error is passed on untested.
// The standard library's constructors are all in the catalog.
func makesError(c *eval.Call, args []*sym.Value) bool {
	root, _, _ := strings.Cut(ir.PackageOf(c.ID), "/")
	if isStandard := !strings.Contains(root, "."); isStandard || c.Receiver != nil || c.Results != ir.ErrorType || c.Context() != nil {
		return false
	}
	isMessage := func(v *sym.Value) bool { return v.Kind == sym.Text || v.Kind == sym.Concat }
	isTarget := func(v *sym.Value) bool { return v.Kind == sym.Pointer || v.Kind == sym.Function || c.IsRequest(v) }
	return slices.ContainsFunc(args, isMessage) && !slices.ContainsFunc(args, isTarget) && !c.ResultIsTested()
}

// isRemoteCall recognises a call that may ask a store or a service: it takes a context, and can fail.
func isRemoteCall(c *eval.Call) bool {
	return len(c.Args) > 0 && c.IsContext(c.Args[0]) && c.Results.Last() == ir.ErrorType
}

// withoutCredentials is a client as far as its answers depend on it. They are not fresh because its token is.
func withoutCredentials(m *eval.Machine, operands []*sym.Value) *sym.Value {
	client := operands[0]
	if !client.IsFresh() {
		return client
	}
	v := m.Symbol(client.Origins&^sym.FromFresh, "")
	v.Loop = nil
	return v
}

// outside stands for whatever else a library's result depends on. One that is
// given a context and the delivery may have asked a store that we cannot read.
func outside(c *eval.Call, from []*sym.Value) *sym.Value {
	if c.Mode.Delivers() && isRemoteCall(c) && sym.OriginsOf(from...)&sym.FromDelivery != 0 {
		return c.Postpone(sym.FromOpaque, "", askedOfStore, sym.Derive(from...))
	}
	v := c.Symbol(sym.FromUnknown, "")
	if c.Receiver != nil || len(from) > 0 {
		v.Loop = nil // it changes only as they do
	}
	return v
}

func askedOfStore(m *eval.Machine, operands []*sym.Value) *sym.Value {
	if operands[0].From(sym.FromDelivery) {
		return m.Symbol(sym.FromOpaque, "")
	}
	return m.Symbol(sym.FromUnknown, "")
}
