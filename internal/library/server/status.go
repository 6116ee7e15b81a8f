package server

import (
	"net/http"
	"slices"

	"github.com/idemlint/idemlint/internal/effect"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file reads the status from what a handler returns to an adapter that is not in view.

// statusAmong returns the only one of some values that is an HTTP status, or nil.
func statusAmong(values []*sym.Value) (status *sym.Value) {
	for _, v := range values {
		n, _ := v.Integer()
		// A number in an interface is an operand of a message.
		if v.Kind != sym.Number || n < http.StatusOK || http.StatusText(int(n)) == "" {
			continue
		}
		if status != nil {
			return nil
		}
		status = v
	}
	return status
}

// carriedStatus returns the status that an error or a response was made with, or nil.
func carriedStatus(v *sym.Value) *sym.Value {
	if v = v.Unboxed(); v.Kind != sym.Record && v.Kind != sym.Derived {
		return nil
	}
	return statusAmong(slices.Collect(v.Operands))
}

// endsInError reports whether the root's last result is an error, or one of the program's own error types.
func endsInError(t *effect.Trace) bool {
	results := t.Root.Results
	return len(results) > 0 && t.Program.IsError(t.Root.Type(results[len(results)-1]))
}

// answerByAdapter takes nil for a success, and an error for a failure unless it carries
// a status of its own. Any other value, of which no status is in view, says nothing.
func answerByAdapter(t *effect.Trace) (accepted, refused logic.Lit) {
	last := len(t.Results) - 1
	isError := endsInError(t) || len(t.Root.Results) == 0
	means := func(success bool) logic.Lit {
		return t.Decide(t.Results[last], func(v *sym.Value) logic.Lit {
			switch status := carriedStatus(v); {
			case status != nil:
				return statusIs(t, status, success)
			case isError || v.Kind == sym.Zero || v.From(sym.FromError) && v.Kind != sym.Derived:
				return t.Empty(v).Is(success)
			}
			return logic.False
		})
	}
	accepted, refused = means(true), means(false)
	if returnsStatusFirst := last > 0 && t.Root.ResultType().First().IsInteger(); returnsStatusFirst {
		return t.And(accepted, statusIs(t, t.Results[0], true)), t.Or(refused, statusIs(t, t.Results[0], false))
	}
	return accepted, refused
}
