package idemtest

import (
	"net/http"
	"net/http/httptest"
)

// An Outage breaks something that the handler's work needs, such as one table,
// until mend is called. It should leave the guard working: a handler that fails
// before it records the event has nothing to get wrong.
type Outage func() (mend func())

// Recovers delivers the event during an outage, then twice after it. The test
// fails unless the first delivery was refused, the others were answered with
// 2xx, and the effect happened exactly once.
func Recovers(t T, handler http.Handler, event Event, outage Outage, probe Probe) {
	t.Helper()
	before := probe()
	if answer := deliverDuring(t, handler, event, outage); accepted(answer) {
		reportAcceptedInOutage(t, answer, probe()-before)
		return
	}
	afterOutage := probe() - before

	redelivery := Deliver(t, handler, event)
	switch total := probe() - before; {
	case !accepted(redelivery):
		t.Errorf("idemtest: the redelivery after the outage was answered with %s; "+
			"release the event's claim when its work fails%s", describe(redelivery), hint(event))
		return
	case total == 0:
		t.Errorf("idemtest: the redelivery after the outage was accepted but had no effect, so the event is lost; " +
			"record the event in the same transaction as its work, or remove the record when the work fails")
		return
	case total > 1 && afterOutage > 0:
		t.Errorf("idemtest: the effect happened %d times, want once: the failed delivery kept part of its work, "+
			"and the redelivery repeated it; do the work in one transaction, or give each step its own guard", total)
		return
	case total != 1:
		t.Errorf("idemtest: the effect happened %d times after the redelivery, want once; check what the probe counts", total)
		return
	}

	duplicate := Deliver(t, handler, event)
	if probe()-before != 1 {
		t.Errorf("idemtest: a duplicate of the redelivery took effect again; record the event when its work succeeds")
	}
	checkDuplicate(t, duplicate)
}

func deliverDuring(t T, handler http.Handler, event Event, outage Outage) *httptest.ResponseRecorder {
	t.Helper()
	mend := outage()
	defer mend()
	return Deliver(t, handler, event)
}

func reportAcceptedInOutage(t T, answer *httptest.ResponseRecorder, effects int) {
	t.Helper()
	if effects == 0 {
		t.Errorf("idemtest: the delivery in the outage had no effect but was answered with %s, "+
			"so the provider never sends it again; answer 5xx when the work fails", describe(answer))
		return
	}
	t.Errorf("idemtest: the delivery in the outage was accepted and took effect, so no failure was tested; " +
		"make the outage break something that the handler needs before it answers")
}
