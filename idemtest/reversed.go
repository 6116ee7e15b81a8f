package idemtest

import (
	"net/http"
	"slices"
	"time"
)

// Reversed delivers the events to one new application in the order given,
// oldest first, and to another in reverse. The test fails unless both end in
// the same state.
//
// Each call of start must return a handler on fresh storage, and a function
// that reads the state under test, such as a subscription's status. That is
// called before and between deliveries too.
//
// This package's events are dated a second apart, unless they have dates. A
// handler may refuse an event that comes too early: it is sent again after the
// others, as the provider would send it.
func Reversed[State comparable](t T, start func() (handler http.Handler, state func() State), events ...Event) {
	t.Helper()
	if len(events) < 2 {
		t.Fatalf("idemtest: Reversed needs at least 2 events, got %d", len(events))
	}
	events = datedInOrder(events)

	handler, state := start()
	initial, changed := state(), false
	for i, event := range events {
		if answer := Deliver(t, handler, event); !accepted(answer) {
			t.Errorf("idemtest: event %d, delivered in order, was answered with %s%s", i+1, describe(answer), hint(event))
			return
		}
		changed = changed || state() != initial
	}
	if !changed {
		t.Errorf("idemtest: no event changed the state from %#v, so their order was not tested; "+
			"check that the handler acts on these events and that the state shows it", initial)
		return
	}
	inOrder := state()

	handler, state = start()
	if restarted := state(); restarted != initial {
		t.Errorf("idemtest: the second application started in the state %#v, and the first in %#v; "+
			"give each its own storage, and return the state as a value, not a pointer", restarted, initial)
		return
	}
	if !deliverNewestFirst(t, handler, events) {
		return
	}
	if inReverse := state(); inReverse != inOrder {
		t.Errorf("idemtest: the events end in the state %#v in order, but in %#v in reverse, and providers keep no order; "+
			"fetch the object's current state from the provider, or store the event's date and skip older events",
			inOrder, inReverse)
	}
}

func datedInOrder(events []Event) []Event {
	dated := slices.Clone(events)
	for i, event := range events {
		if builtIn, ok := asBuiltIn(event); ok {
			age := time.Duration(len(events)-1-i) * time.Second
			dated[i] = builtIn.withDefaultDate(testsStarted.Add(-age))
		}
	}
	return dated
}

// deliverNewestFirst sends refused events again for as long as each round gets
// another one through, and reports whether all were accepted.
func deliverNewestFirst(t T, handler http.Handler, events []Event) bool {
	t.Helper()
	isAccepted := make([]bool, len(events))
	for slices.Contains(isAccepted, false) {
		var progressed bool
		var refusedNumber int
		var refusal string
		for i := len(events) - 1; i >= 0; i-- {
			if isAccepted[i] {
				continue
			}
			answer := Deliver(t, handler, events[i])
			if accepted(answer) {
				isAccepted[i], progressed = true, true
			} else {
				refusedNumber, refusal = i+1, describe(answer)
			}
		}
		if !progressed {
			t.Errorf("idemtest: in reverse order, event %d is answered with %s each time, so the provider keeps retrying; "+
				"answer 2xx to an event that is out of date", refusedNumber, refusal)
			return false
		}
	}
	return true
}
