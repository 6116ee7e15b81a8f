package link

import (
	"slices"

	"github.com/idemlint/idemlint/internal/ir"
)

// Sentinel is a package-level error that one of the program's error types can stand for.
type Sentinel struct {
	Name string
	Type ir.Type
	// Always means that this holds whatever the error's fields are.
	Always bool
}

// The methods through which errors.Is lets a type answer for itself.
const (
	isMethod     = "Is"
	unwrapMethod = "Unwrap"
)

// SentinelsOf lists the errors that a type's Is and Unwrap methods name.
func (p *Program) SentinelsOf(t ir.Type) (named []Sentinel) {
	for _, name := range []string{isMethod, unwrapMethod} {
		fn := p.bodyOf(t, name)
		if fn == nil {
			continue
		}
		for _, c := range fn.Consts {
			if c.Kind == ir.GlobalAddr && p.IsError(fn.Type(c.Type)) {
				named = append(named, Sentinel{fn.Text(c.Text), fn.Type(c.Type), !readsReceiver(fn)})
			}
		}
	}
	return named
}

// ComparesItself reports whether a type has an Is method that names no error, and so goes by the target's type or fields.
func (p *Program) ComparesItself(t ir.Type) bool {
	fn := p.bodyOf(t, isMethod)
	return fn != nil && !slices.ContainsFunc(fn.Consts, func(c ir.Const) bool { return c.Kind == ir.GlobalAddr && p.IsError(fn.Type(c.Type)) })
}

func (p *Program) bodyOf(t ir.Type, method string) *ir.Func {
	if found := p.Method(t, method); found != nil {
		return p.Func(found.Target)
	}
	return nil
}

func readsReceiver(method *ir.Func) bool { return slices.Contains(method.Operands, 0) }
