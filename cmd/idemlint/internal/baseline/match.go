package baseline

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/finding"
)

// This file decides which findings a baseline's entries stand for.

// matcher spends entries on findings, in passes from the surest match to the least sure.
type matcher struct {
	Run
	known []bool
	// pools holds the entries by rule, with what is left of each count.
	pools map[string][]*Entry
	// written holds each finding as an entry.
	written []Entry
}

// match returns which findings the entries accept, and lowers their counts.
func match(entries Baseline, run Run) []bool {
	m := &matcher{Run: run, known: make([]bool, len(run.Findings)), pools: map[string][]*Entry{}}
	for i, e := range entries {
		m.pools[e.pool()] = append(m.pools[e.pool()], &entries[i])
	}
	for _, f := range run.Findings {
		m.written = append(m.written, entryFor(f))
	}
	m.pass(func(e, now Entry, _ finding.Finding) bool {
		return e.owner() == now.owner() && e.Events == now.Events && e.Shape == now.Shape
	})
	m.pass(func(e, now Entry, _ finding.Finding) bool { return e.owner() == now.owner() })
	m.passByEntryCalls(entries)
	m.pass(m.hasMoved)
	m.passByLine(entries)
	return m.known
}

func (e Entry) pool() string { return e.Rule + "\x00" + e.Subject }

// pass gives each finding an entry that accepts it and passes a test. Each level serves its own findings before milder ones.
func (m *matcher) pass(isSame func(e, now Entry, f finding.Finding) bool) {
	for above := range finding.Error.Rank() {
		for i, now := range m.written {
			fits := func(e *Entry) bool {
				return e.Count > 0 && e.Level.Rank() == now.Level.Rank()+above && e.coversReach(now) && isSame(*e, now, m.Findings[i])
			}
			if pool := m.pools[now.pool()]; !m.known[i] {
				m.known[i] = spend(pool, fits)
			}
		}
	}
}

// passByLine gives a defect that is a line the entry which named another example of its harm.
func (m *matcher) passByLine(entries Baseline) {
	for i, now := range m.written {
		for n := 0; n < len(entries) && !m.known[i] && m.Findings[i].Trace.IsOfLine; n++ {
			e := &entries[n]
			if isSame := e.Rule == now.Rule && e.owner() == now.owner() && e.Level == now.Level && e.Shape == now.Shape; isSame && e.Count > 0 && e.coversReach(now) {
				e.Count, m.known[i] = e.Count-1, true
			}
		}
	}
}

func spend(pool []*Entry, fits func(*Entry) bool) bool {
	i := slices.IndexFunc(pool, fits)
	if i >= 0 {
		pool[i].Count--
	}
	return i >= 0
}

// coversReach reports whether nothing repeats a defect now that did not when it was accepted.
func (e Entry) coversReach(now Entry) bool {
	isNew := func(event string) bool { return !slices.Contains(strings.Fields(e.Events), event) }
	coversEvents := e.Events == "" || now.Events != "" && !slices.ContainsFunc(strings.Fields(now.Events), isNew)
	return e.FromVersion1 || coversEvents && now.Entries <= e.Entries && (e.Retried || !now.Retried)
}

// hasMoved recognises a defect in another function. It must not be a new one
// that only happens to come with the mending of the old.
func (m *matcher) hasMoved(e, now Entry, f finding.Finding) bool {
	keptPlaceOrName := e.File == now.File || e.bareName() == now.bareName()
	switch {
	case e.FromVersion1:
		return m.lost(e) && keptPlaceOrName
	case e.Shape != now.Shape:
		return false
	case f.IsOfEntry():
		return m.covers(e) && e.Events == now.Events
	case slices.Contains(f.Trace.Callers, e.Function):
		return true // it was extracted
	}
	// Renaming, moving and inlining add no call to the program.
	return m.lost(e) && (now.Peers <= e.Peers || e.bareName() == now.bareName())
}

// passByEntryCalls reads the entries of version 1, which placed the finding on a
// webhook or job at each of the entry's own calls, and rated every job alike.
func (m *matcher) passByEntryCalls(entries Baseline) {
	byRule := map[string][]*Entry{}
	for i, e := range entries {
		if e.FromVersion1 {
			byRule[e.Rule] = append(byRule[e.Rule], &entries[i])
		}
	}
	// A lost event was named after whichever operation came first in its branch.
	for _, needsSubject := range []bool{true, false} {
		for i, f := range m.Findings {
			if !needsSubject && (m.known[i] || f.Rule != "lost-event") {
				continue
			}
			for n, reach := range f.Entries {
				wasThere := func(e *Entry) bool {
					isHighEnough := e.Level.Rank() >= f.Level.Rank() || e.Rule == "job-dedupe" && e.Level == finding.Warning
					isInCaller := e.Function == reach.Caller || e.File == reach.Call.File && m.lost(*e)
					return e.Count > 0 && isHighEnough && isInCaller && (e.Subject == m.written[i].Subject || !needsSubject)
				}
				if isSpent := n == 0 && m.known[i]; !isSpent && spend(byRule[f.Rule], wasThere) {
					m.known[i] = true
				}
			}
		}
	}
}
