package delivery

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file finds the line that makes an operation what it is. That is seldom
// the library call: a helper may run any statement or send any mail.

// BranchOf is the handler's own call that leads to an operation.
func (e *Entry) BranchOf(op *sym.Op) sym.Place {
	branch, ok := e.branches[op]
	if !ok {
		branch = op.Place.Blamed()
		e.branches[op] = branch
	}
	return branch
}

// SiteOf picks that line from one way to an operation.
func (e *Entry) SiteOf(op *sym.Op, way sym.Place) sym.Place {
	if way != op.Place {
		return e.findSite(op, way)
	}
	site, ok := e.sites[op]
	if !ok {
		site = e.findSite(op, way)
		e.sites[op] = site
	}
	return site
}

func (e *Entry) findSite(op *sym.Op, way sym.Place) sym.Place {
	path := slices.DeleteFunc(way.Path(), func(p sym.Place) bool { return p.Frame.Func.Generated() })
	if len(path) == 0 {
		return way.Blamed()
	}
	decides := func(sym.Place) bool { return true }
	switch {
	case op.Access != nil && !op.InMemory:
		decides = func(p sym.Place) bool { return e.namesTable(p.Frame.Func, op.Access.Table) }
	case sends(op):
		blamed := way.Blamed()
		decides = func(p sym.Place) bool {
			return p.Frame.Depth <= blamed.Frame.Depth || e.isPickedHandler(p.Frame) || e.doesMoreThanSend(p.Frame.Func)
		}
	}
	for _, p := range slices.Backward(path) {
		if decides(p) {
			return p
		}
	}
	return path[len(path)-1]
}

func sends(op *sym.Op) bool {
	return op.Kind == sym.Mail || op.Kind == sym.Post || op.Kind == sym.Publish
}

// namesTable reports whether a function holds a table's name, or hands a library its model.
func (e *Entry) namesTable(fn *ir.Func, table string) bool {
	name, _, _ := strings.Cut(table, "*") // a family of keys starts with its prefix
	holdsName := func(c ir.Const) bool {
		return c.Kind == ir.String && strings.Contains(strings.ToLower(fn.Text(c.Text)), strings.ToLower(name))
	}
	passesModel := func(in ir.Instr) bool {
		model := fn.Type(in.Owner).Base()
		return in.Op == ir.Box && e.Program.Fields(model) != nil && e.Program.ORM.Table(model) == table
	}
	return slices.ContainsFunc(fn.Consts, holdsName) || slices.ContainsFunc(fn.Code, passesModel) || !e.takesStatement(fn)
}

// takesStatement reports whether a function has a parameter that could be a statement's text, a model or a query.
func (e *Entry) takesStatement(fn *ir.Func) bool {
	return slices.ContainsFunc(fn.Params, func(param ir.Text) bool {
		typ := fn.Type(param)
		return typ.Base() == ir.AnyType || typ.IsGeneric() || e.isQuery(typ)
	})
}

// isQuery recognises a builder, or an interface that one of its methods stands behind.
func (e *Entry) isQuery(typ ir.Type) bool {
	decl := e.Program.Decl(typ)
	return decl != nil && slices.ContainsFunc(decl.Methods, func(method ir.Method) bool {
		return method.Params == "" && method.Results == sqlAndArguments
	})
}

// sqlAndArguments are the results with which a builder gives up its statement.
var sqlAndArguments = ir.Tuple(ir.StringType, "[]"+ir.AnyType, ir.ErrorType)

// doesMoreThanSend reports whether a function is handed a provider's data, or writes to a store or calls a provider in this entry.
func (e *Entry) doesMoreThanSend(fn *ir.Func) bool {
	if e.working == nil {
		e.working = map[*ir.Func]bool{}
		seen := map[*sym.Frame]bool{}
		for _, op := range slices.Concat(e.OfKind(sym.StoreAccess), e.OfKind(sym.ProviderCall)) {
			isWork := !op.InMemory && (op.Access == nil || op.IsWrite())
			for frame := op.Place.Frame; isWork && frame != nil && !seen[frame]; frame = frame.Caller.Frame {
				seen[frame], e.working[frame.Func] = true, true
			}
		}
	}
	isProviders := func(param ir.Text) bool { return e.Program.Catalog.IsProviderSDK(fn.Type(param).Package()) }
	return e.working[fn] || slices.ContainsFunc(fn.Params, isProviders)
}
