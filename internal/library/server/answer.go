package server

import (
	"net/http"
	"slices"
	"strconv"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/effect"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// answer sends a status, and perhaps a body that is not known.
func answer(m *eval.Machine, status *sym.Value) { answerWith(m, status, nil) }

// WriteBody sends a body, with the status that this implies.
func WriteBody(m *eval.Machine, body *sym.Value) { answerWith(m, sym.NewNumber(http.StatusOK), body) }

// Conclude works out when a delivery is accepted and when it is refused. Only the first status counts.
func Conclude(t *effect.Trace) {
	isRequest := t.Program.TakesRequest(t.Root)
	answered, prepares := logic.False, preparations(t)
	for _, op := range t.Ops {
		// A goroutine is too late to answer a request, but may acknowledge a message.
		if op.Async && isRequest || prepares[op] {
			continue
		}
		if isHandover(t, op) {
			answered = t.Or(answered, op.When)
		} else if op.Kind == sym.Answer {
			first := t.And(op.When, answered.Not())
			t.Accepted = t.Or(t.Accepted, t.And(first, statusIs(t, op.Value, true)))
			t.Refused = t.Or(t.Refused, t.And(first, statusIs(t, op.Value, false)))
			answered = t.Or(answered, op.When)
		}
	}
	accepted, refused := answerByResult(t, isRequest)
	silent := t.And(t.Returns, answered.Not())
	t.Accepted, t.Refused = t.Or(t.Accepted, t.And(silent, accepted)), t.Or(t.Refused, t.And(silent, refused))
	requireAcknowledgement(t)
	findCheckouts(t)
}

func statusIs(t *effect.Trace, status *sym.Value, success bool) logic.Lit {
	return t.Decide(status, func(v *sym.Value) logic.Lit {
		statuses := statusesIn(t, v)
		isOther := func(n int64) bool { return (n == 0 || n/100 == 2) != success }
		return logic.Of(len(statuses) > 0 && !slices.ContainsFunc(statuses, isOther))
	})
}

// statusesIn lists the numbers that a status may be, or none if they are not all known.
// A package-level value, such as a table of errors, holds those that the program writes in its field.
func statusesIn(t *effect.Trace, v *sym.Value) (statuses []int64) {
	if n, known := v.Integer(); known {
		return []int64{n}
	}
	if v.Kind != sym.Symbol || v.Origins != sym.FromGlobal || t.Wired(v).Varies {
		return nil
	}
	for _, text := range t.Wired(v).Texts {
		n, err := strconv.ParseInt(text, 10, 64)
		if err != nil {
			return nil
		}
		statuses = append(statuses, n)
	}
	return statuses
}

// answerByResult is what the root's return says where no status was sent.
func answerByResult(t *effect.Trace, isRequest bool) (accepted, refused logic.Lit) {
	fn := t.Root
	var response *catalog.Type
	if len(fn.Results) > 0 && t.Program.Means(fn.Type(fn.Results[0]), catalog.Response) {
		response = t.Program.Meaning(fn.Type(fn.Results[0]))
	}
	acknowledgesByCall := !isRequest && len(fn.Results) == 0 && (t.Has(sym.Answer) || t.Program.ParamMeaning(fn, catalog.Message) == nil)
	switch accepted = logic.True; {
	case t.Mode == eval.Consumer:
		accepted = logic.False // only an acknowledgement counts
	case isRequest && response == nil && (t.Routed || endsInError(t)):
		accepted, refused = answerByAdapter(t)
	case t.Routed || fn.ReturnsError():
		err := t.Results[len(t.Results)-1]
		if accepted, refused = t.Empty(err), t.Truth(err); !isRequest {
			mayBeFinal, isFinal := finality(t, err)
			t.Dropped = t.And(refused, isFinal)
			accepted, refused = t.Or(accepted, t.Dropped), t.And(refused, mayBeFinal.Not())
		}
	case acknowledgesByCall || len(fn.Results) > 0 && response == nil:
		accepted = logic.False // the answer cannot be read
	}
	if status := statusInReply(t); status != nil {
		return t.And(accepted, statusIs(t, status, true)), t.Or(refused, statusIs(t, status, false))
	}
	if response == nil {
		return accepted, refused
	}
	status := t.FieldPath(t.Results[0], response.Text)
	if !isRequest {
		// The field lists the messages that failed.
		status = sym.Choose(t.Empty(status), sym.NewNumber(http.StatusOK), sym.NewNumber(http.StatusInternalServerError))
	}
	return t.And(accepted, statusIs(t, status, true)), t.Or(refused, statusIs(t, status, false))
}

// finality says when an error ends a job's retries. One that cannot be seen into may, but is not shown to.
func finality(t *effect.Trace, err *sym.Value) (mayBe, is logic.Lit) {
	beforeGuesses := t.Atom()
	mayBe = t.HasMeaning(err, catalog.FinalError)
	withoutGuesses := t.Assuming(func(atom logic.Lit) logic.Lit {
		if atom > beforeGuesses {
			return logic.False
		}
		return atom
	})
	return mayBe, withoutGuesses(mayBe)
}

// statusInReply finds the field in which an RPC method tells its gateway how to answer: one
// that may hold an HTTP error status, and may hold 200. An amount of 500 alone is no status.
func statusInReply(t *effect.Trace) *sym.Value {
	if !IsRPCMethod(t.Program.Program, t.Root) {
		return nil
	}
	isError := func(v *sym.Value) bool {
		n, _ := v.Integer()
		return http.StatusBadRequest <= n && n <= http.StatusNetworkAuthenticationRequired
	}
	isOK := func(v *sym.Value) bool {
		n, _ := v.Integer()
		return n == http.StatusOK
	}
	for _, reply := range t.Leaves(t.Results[0]) {
		for _, name := range reply.FieldNames() {
			if !slices.ContainsFunc(t.Leaves(reply.Fields[name]), isError) {
				continue
			}
			if field := t.FieldPath(t.Results[0], name); slices.ContainsFunc(t.Leaves(field), isOK) {
				return field
			}
		}
	}
	return nil
}
