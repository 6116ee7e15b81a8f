package idemtest

import (
	"net/http"
	"net/http/httptest"
)

// A Probe says how many times the effect under test has happened so far: rows
// in a table, mails sent, a balance divided by the amount. It is read before
// and after the deliveries, never during one, and must rise by exactly one for
// each event.
type Probe func() int

// burst is how many deliveries Replay makes at once.
const burst = 16

// Replay delivers the event 16 times at once, then twice in sequence. The test
// fails unless the effect happened exactly once and the last two deliveries
// were answered with 2xx.
//
// A guard that is too wide, such as one on the event's type, passes. Use
// [Distinct] to find that.
func Replay(t T, handler http.Handler, event Event, probe Probe) {
	t.Helper()
	AtOnce(t, handler, event, burst, probe)
}

// Twice delivers the event twice in sequence. The test fails unless both
// deliveries were answered with 2xx and the effect happened exactly once.
func Twice(t T, handler http.Handler, event Event, probe Probe) {
	t.Helper()
	before := probe()
	first := Deliver(t, handler, event)
	afterFirst := probe() - before
	if !accepted(first) {
		t.Errorf("idemtest: the first delivery was answered with %s%s", describe(first), hint(event))
		return
	}
	second := Deliver(t, handler, event)
	switch total := probe() - before; {
	case total != 1:
		t.Errorf("idemtest: the effect happened %d times after 2 deliveries of one event, want once", total)
	case afterFirst != 1:
		t.Errorf("idemtest: the effect happened %d times after the first delivery was accepted, want once", afterFirst)
	}
	checkDuplicate(t, second)
}

// AtOnce is [Replay] with n simultaneous deliveries. These may be refused, as
// an event in progress often is; the provider would then try again, as the two
// deliveries that follow do.
func AtOnce(t T, handler http.Handler, event Event, n int, probe Probe) {
	t.Helper()
	if n < 2 {
		t.Fatalf("idemtest: AtOnce needs at least 2 deliveries, got %d", n)
	}
	before := probe()
	deliverAll(t, handler, event, n)
	afterBurst := probe() - before
	retries := []*httptest.ResponseRecorder{Deliver(t, handler, event), Deliver(t, handler, event)}
	total := probe() - before

	switch {
	case total == 0 && !accepted(retries[1]):
		t.Errorf("idemtest: the effect never happened, and the last delivery was answered with %s%s",
			describe(retries[1]), hint(event))
		return
	case total > 1 && total == afterBurst:
		t.Errorf("idemtest: the effect happened %d times after %d deliveries of one event at once, want once; "+
			"later duplicates were skipped, so the guard has a race", total, n)
	case total != 1:
		t.Errorf("idemtest: the effect happened %d times after %d deliveries of one event, want once", total, n+len(retries))
	}
	checkDuplicate(t, retries...)
}

func checkDuplicate(t T, answers ...*httptest.ResponseRecorder) {
	t.Helper()
	for _, answer := range answers {
		if !accepted(answer) {
			t.Errorf("idemtest: a duplicate was answered with %s, so the provider keeps retrying; want 2xx", describe(answer))
			return
		}
	}
}
