package delivery

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/library/orm"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file sets aside the answers with a 2xx that do not tell a sender of success.

// leaveOutOtherPaths takes no request for a delivery that middleware answers before the sender is known, as it does
// when it serves pages by their path. Middleware that answers every request so is another matter.
func (e *Entry) leaveOutOtherPaths() {
	answered := logic.False
	for _, answer := range e.OfKind(sym.Answer) {
		if e.Signal != nil && answer.Place.Frame.Middleware && answer.Precedes(e.Signal) {
			answered = e.Or(answered, answer.When)
		}
	}
	if answered != logic.False && e.Normally(e.Received, answered) && e.Normally(e.Received, answered.Not()) {
		e.Received = e.And(e.Received, answered.Not())
	}
}

// doubtFailureBodies takes no answer for a success whose body only a failure brings, if the sender is not known.
// Many gateways read the body and not the status. Of a known one, only a body with its refusal is doubted.
func (e *Entry) doubtFailureBodies() {
	if e.Provider.Name != catalog.AnySender {
		e.doubtRefusals()
		return
	}
	isUsual := func(answer *sym.Op) bool { return e.Normally(answer.When) }
	for _, answer := range e.OfKind(sym.Answer) {
		hasSameBody := func(other *sym.Op) bool { return other.Key != nil && sym.Same(other.Key, answer.Key) && isUsual(other) }
		isLikeSuccess := answer.Key != nil && (answer.Key.IsEmpty() || slices.ContainsFunc(e.OfKind(sym.Answer), hasSameBody))
		if !isLikeSuccess && !isUsual(answer) {
			e.Accepted = e.And(e.Accepted, answer.When.Not())
		}
	}
}

func (e *Entry) doubtRefusals() {
	field, word, ok := strings.Cut(e.Provider.Refusal, "=")
	if !ok {
		return
	}
	namesField := func(v *sym.Value) bool {
		isField := func(name string) bool {
			return orm.SameColumn(orm.JSONName(e.Program.Field(ir.Member{Owner: v.Type.Deref(), Name: name})), field)
		}
		return v.Kind == sym.Text && strings.Contains(v.Text, field) || slices.ContainsFunc(v.FieldNames(), isField)
	}
	for _, answer := range e.OfKind(sym.Answer) {
		if answer.Key == nil || !answer.Key.Contains(0, namesField) {
			continue
		}
		for _, part := range e.Reach(answer.Key, func(v *sym.Value) []*sym.Value { return slices.Collect(v.Operands) }) {
			if part.Value.Kind == sym.Text && strings.Contains(part.Value.Text, word) {
				e.Accepted = e.And(e.Accepted, e.And(answer.When, part.When).Not())
			}
		}
	}
}
