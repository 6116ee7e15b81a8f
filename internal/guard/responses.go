package guard

import (
	"cmp"
	"net/http"

	"github.com/idemlint/idemlint/internal/library/client"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// A POST that another service refuses is meant to be sent again. So what counts
// for its guard is the runs in which it is answered with a 2xx.

// takenAfter is the outcome that the code's tests have when a POST is answered with a 2xx.
func (a *Analysis) takenAfter(post *sym.Op) logic.Lit {
	const first, last = http.StatusOK, http.StatusMultipleChoices - 1
	isStatus := func(v *sym.Value) bool {
		return client.IsStatus(v) && v.Source.Op != nil && v.Source.Op.Index == post.Index
	}
	taken, isNamedSuccess := logic.True, logic.False
	for _, test := range a.Tests {
		if test.Against == nil || !isStatus(test.Subject) && !isStatus(test.Against) {
			continue
		}
		// An ordered test holds if its subject is the smaller.
		code, isAgainstCode := test.Against.Integer()
		floor, isFromCode := test.Subject.Integer()
		switch {
		case isFromCode && test.Ordered && (floor < first || floor >= last):
			taken = a.And(taken, test.Holds.Is(floor < first))
		case isAgainstCode && test.Ordered && (code <= first || code > last):
			taken = a.And(taken, test.Holds.Is(code > last))
		case !isAgainstCode || test.Ordered:
		case code < first || code > last:
			taken = a.And(taken, test.Holds.Not())
		default:
			isNamedSuccess = a.Or(isNamedSuccess, test.Holds)
		}
	}
	return a.And(taken, cmp.Or(isNamedSuccess, logic.True))
}
