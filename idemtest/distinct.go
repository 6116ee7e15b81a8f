package idemtest

import "net/http"

// Distinct delivers two different events, then the first again. The test fails
// unless each had the effect once and every delivery was answered with 2xx.
//
// Make the events as alike as two real ones can be, such as two invoices of one
// customer for one amount: a guard on anything that they share is found out.
func Distinct(t T, handler http.Handler, first, second Event, probe Probe) {
	t.Helper()
	if haveSameID(first, second) {
		t.Fatalf("idemtest: Distinct needs two events, but these have the same ID; give the second its own object and ID")
	}

	before := probe()
	if answer := Deliver(t, handler, first); !accepted(answer) {
		t.Errorf("idemtest: the first event was answered with %s%s", describe(answer), hint(first))
		return
	}
	if effects := probe() - before; effects != 1 {
		t.Errorf("idemtest: the effect happened %d times after the first event, want once; "+
			"check that the handler acts on this event and that the probe counts it", effects)
		return
	}

	const narrowTheGuard = "key the guard on the ID of the event or of its object, not on what two events share, such as their type or customer"
	answer := Deliver(t, handler, second)
	switch effects := probe() - before - 1; {
	case !accepted(answer):
		t.Errorf("idemtest: a second, different event was answered with %s; if it was taken for a duplicate, %s",
			describe(answer), narrowTheGuard)
		return
	case effects == 0:
		t.Errorf("idemtest: a second, different event had no effect, so it was taken for a duplicate; %s", narrowTheGuard)
		return
	case effects != 1:
		t.Errorf("idemtest: the effect happened %d times after the second event, want once; "+
			"check that the probe counts both events alike", effects)
		return
	}

	duplicate := Deliver(t, handler, first)
	if probe()-before != 2 {
		t.Errorf("idemtest: the first event took effect again when it was redelivered after the second; " +
			"record every handled event, not only the latest")
	}
	checkDuplicate(t, duplicate)
}

func haveSameID(first, second Event) bool {
	a, firstIsBuiltIn := asBuiltIn(first)
	b, secondIsBuiltIn := asBuiltIn(second)
	return firstIsBuiltIn && secondIsBuiltIn && a.id() == b.id()
}
