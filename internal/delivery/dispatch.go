package delivery

import (
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/sym"
)

// One consumer may serve many handlers. This file says which messages one of them is for.

// isDispatched recognises a declared function that was picked from a table.
func isDispatched(frame *sym.Frame) bool {
	return frame.Caller.Instr.Op == ir.CallValue && !frame.Func.IsLiteral()
}

// isPickedHandler recognises a function whose caller does not know what it does with a message.
func (e *Entry) isPickedHandler(frame *sym.Frame) bool {
	return isDispatched(frame) || frame.Caller.Instr.Op == ir.CallValue && len(e.structsDecodedBy(frame.Func)) > 0
}

// TypesTakenOn lists the program's structs that the last handler on a way was picked to take.
func (e *Entry) TypesTakenOn(way sym.Place) (types []string) {
	for frame := way.Frame; frame != nil && frame.Caller.Frame != nil && len(types) == 0; frame = frame.Caller.Frame {
		if isDispatched(frame) {
			types = e.structParams(frame.Func)
		}
		if len(types) == 0 && frame.Caller.Instr.Op == ir.CallValue {
			types = e.structsDecodedBy(frame.Func)
		}
	}
	return types
}

func (e *Entry) isOwnStruct(typ ir.Type) bool {
	return e.Program.Own(typ) && e.Program.Fields(typ) != nil
}

func (e *Entry) structParams(fn *ir.Func) (types []string) {
	for _, param := range fn.Params {
		if typ := fn.Type(param).Deref(); e.isOwnStruct(typ) && typ != ir.SplitMethod(fn.ID).Owner {
			types = append(types, string(typ))
		}
	}
	return types
}

// structsDecodedBy lists the targets of a handler that is handed a raw message, and decodes it itself.
func (e *Entry) structsDecodedBy(fn *ir.Func) (types []string) {
	isRaw := func(param ir.Text) bool {
		return fn.Type(param) == ir.BytesType || e.Program.Means(fn.Type(param), catalog.Message)
	}
	if !slices.ContainsFunc(fn.Params, isRaw) || !slices.Contains(e.Program.Doing(catalog.Decode), fn) {
		return nil
	}
	for _, in := range fn.Code {
		if target := fn.Type(in.Owner); in.Op == ir.Box && target.IsPointer() && e.isOwnStruct(target.Deref()) {
			types = append(types, string(target.Deref()))
		}
	}
	return types
}
