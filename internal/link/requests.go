package link

import (
	"reflect"
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/ir"
)

// This file recognises the program's own types that a framework fills with the request.

var (
	typedInput = &catalog.Type{Is: catalog.Request}
	controller = &catalog.Type{Is: catalog.Request, Answers: true}
)

// ownRequest returns the meaning of a struct that is a route's input, or embeds a framework's controller; or nil.
func (p *Program) ownRequest(t ir.Type) *catalog.Type {
	switch {
	case p.IsTypedInput(t):
		return typedInput
	case p.embedsController(t, nil):
		return controller
	}
	return nil
}

func (p *Program) embedsController(t ir.Type, outer []ir.Type) bool {
	return !slices.Contains(outer, t) && slices.ContainsFunc(p.Fields(t), func(field ir.Field) bool {
		if !field.Embedded {
			return false
		}
		known := p.Catalog.Type(string(field.Type))
		return known != nil && known.Is == catalog.Controller || p.embedsController(field.Type.Deref(), append(outer, t))
	})
}

// IsTypedInput reports whether a framework fills a struct from the request, by its fields' tags.
func (p *Program) IsTypedInput(t ir.Type) bool { return p.typedInputs[t] }

// noteTypedInput is told of each call of a generic function.
func (p *Program) noteTypedInput(call Site) {
	if f := p.Catalog.Function(call.Member().ID()); f != nil && f.Has(catalog.TypedInput) {
		p.typedInputs[call.Func.Type(call.Instr.Owner)] = true
	}
}

// TakingMarkedInput lists the functions whose input has a field for a provider's signature or event.
func (p *Program) TakingMarkedInput() []*ir.Func {
	if len(p.typedInputs) == 0 {
		return nil
	}
	isMark := func(field ir.Field) bool {
		return p.Catalog.ProviderSigning(reflect.StructTag(field.Tag).Get("header")) != nil || p.EventProvider(field.Type.Deref()) != nil
	}
	return slices.DeleteFunc(p.Taking(catalog.Request), func(fn *ir.Func) bool {
		return !slices.ContainsFunc(fn.Params, func(param ir.Text) bool {
			return p.IsTypedInput(fn.Type(param).Deref()) && slices.ContainsFunc(p.Fields(fn.Type(param)), isMark)
		})
	})
}
