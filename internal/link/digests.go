package link

import (
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/ir"
)

// Programs hash for many reasons. This file finds, without evaluating anything,
// the few functions that compare a digest with something, and so may check a signature.

// DigestCheckers lists those functions, and the ones that have a library check a signature.
func (p *Program) DigestCheckers() []*ir.Func {
	checkers := p.Users(func(f *catalog.Function) bool { return f.Does == catalog.Signature && f.Key != "" })
	makers := map[*ir.Func]bool{}
	for pending := p.Doing(catalog.Hash); len(pending) > 0; pending = pending[1:] {
		fn := pending[0]
		compares, returns := p.useOfDigests(fn, p.digestsIn(fn, makers))
		if compares {
			checkers = append(checkers, fn)
		}
		if returns && !makers[fn] {
			makers[fn], pending = true, append(pending, p.Callers(fn)...)
		}
	}
	return p.Sorted(checkers)
}

// digestsIn marks the operands of a function that hold a digest, or text made from one.
func (p *Program) digestsIn(fn *ir.Func, makers map[*ir.Func]bool) map[ir.Operand]bool {
	holds := map[ir.Operand]bool{}
	isDigest := func(o ir.Operand) bool { return holds[o] }
	for known := -1; known != len(holds); {
		known = len(holds)
		for i := range fn.Code {
			site := Site{fn, &fn.Code[i]}
			switch in, args := site.Instr, site.Args(); {
			case in.Op == ir.Store && holds[args[1]]:
				holds[holder(fn, args[0])] = true
			case in.IsCall() && p.makesDigest(site, makers):
				holds[fn.Register(in)] = true
			case slices.ContainsFunc(args, isDigest) && in.Op != ir.Store && (!in.IsCall() || p.onlyComputes(site)):
				holds[fn.Register(in)] = true
			}
		}
	}
	return holds
}

func (p *Program) makesDigest(call Site, makers map[*ir.Func]bool) bool {
	if call.Instr.Op != ir.Call && call.Instr.Op != ir.Invoke {
		return false
	}
	if f := p.Library(call.Member()); f != nil {
		return f.Does == catalog.Hash
	}
	isMaker := func(fn *ir.Func) bool { return makers[fn] }
	return isMaker(p.Func(call.Member().ID())) || call.Instr.Op == ir.Invoke && len(makers) > 0 && slices.ContainsFunc(p.Targets(call), isMaker)
}

// onlyComputes recognises a call whose result is its arguments in another form.
func (p *Program) onlyComputes(call Site) bool {
	if call.Instr.Op != ir.Call {
		return call.Instr.Op == ir.Builtin && call.Member().Name != "len"
	}
	id := call.Member().ID()
	if f := p.Library(call.Member()); f != nil {
		return !f.Acts() && f.Does != catalog.NewError
	}
	return p.Catalog.IsPure(ir.PackageOf(id)) || p.Func(id) != nil && p.takesOnlyText(p.Func(id))
}

// IsText recognises a string, and bytes in a slice or an array.
func (p *Program) IsText(t ir.Type) bool {
	return p.Underlying(t) == ir.StringType || p.Underlying(t) == ir.BytesType || t.IsList() && t.Elem().IsInteger()
}

func (p *Program) takesOnlyText(fn *ir.Func) bool {
	return !slices.ContainsFunc(fn.Params, func(t ir.Text) bool { return !p.IsText(fn.Type(t)) })
}

// useOfDigests reports whether a function compares a digest with a computed value, and whether it returns one.
func (p *Program) useOfDigests(fn *ir.Func, holds map[ir.Operand]bool) (compares, returns bool) {
	isDigest := func(o ir.Operand) bool { return holds[o] }
	isOther := func(o ir.Operand) bool { return o >= 0 && !holds[o] }
	for i := range fn.Code {
		site := Site{fn, &fn.Code[i]}
		in, args := site.Instr, site.Args()
		switch {
		case !slices.ContainsFunc(args, isDigest):
		case in.Op == ir.Return:
			returns = returns || holds[args[0]] && p.IsText(fn.ResultType().First())
		case slices.ContainsFunc(args, isOther) && p.isComparison(site):
			compares = true
		}
	}
	return compares, returns
}

func (p *Program) isComparison(s Site) bool {
	givesVerdict := s.Func.Type(s.Instr.Type) == ir.BoolType
	if s.Instr.Op != ir.Call {
		return s.Instr.Op == ir.Binary && givesVerdict
	}
	f := p.Library(s.Member())
	return f != nil && f.Does == catalog.Compare || givesVerdict && p.onlyComputes(s)
}
