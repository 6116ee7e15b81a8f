// Package baseline records the findings that a team has accepted for now, and
// tells new findings from those.
package baseline

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/finding"
)

// Entry accepts Count findings of one rule, on one subject, in one function,
// at Level or lower. It holds no line and no message, so that edits around the
// defect and new releases leave it valid.
type Entry struct {
	// File is absolute in memory. It identifies a finding only outside any
	// function; otherwise it serves reviewers, and the following of renames.
	File     string        `json:"file"`
	Function string        `json:"function"`
	Rule     string        `json:"rule"`
	Subject  string        `json:"subject"`
	Level    finding.Level `json:"level"`
	Count    int           `json:"count"`
	// Events, Entries and Retried say what repeated the defect: the event types, joined by
	// spaces, how many webhooks and jobs, and a retry loop. With more it is new.
	Events  string `json:"events,omitempty"`
	Entries int    `json:"entries,omitempty"`
	Retried bool   `json:"retried,omitempty"`
	// Shape and Peers are as in finding.Trace.
	Shape string `json:"shape,omitempty"`
	Peers int    `json:"peers,omitempty"`
	// FromVersion1 marks an entry that knows none of these.
	FromVersion1 bool `json:"from_version_1,omitempty"`
}

// Baseline is a list of accepted findings.
type Baseline []Entry

// Of accepts exactly these findings.
func Of(findings []finding.Finding) Baseline {
	counts := map[Entry]int{}
	for _, f := range findings {
		counts[entryFor(f)]++
	}
	var b Baseline
	for e, n := range counts {
		e.Count = n
		b = append(b, e)
	}
	slices.SortFunc(b, compareEntries)
	return b
}

// Total is the number of findings that b accepts.
func (b Baseline) Total() int {
	total := 0
	for _, e := range b {
		total += e.Count
	}
	return total
}

// entryFor leaves Count zero. A subject may quote any bytes from the user's
// code, and JSON would not bring invalid ones back.
func entryFor(f finding.Finding) Entry {
	return Entry{
		File: f.File, Function: f.Function, Rule: f.Rule, Subject: strings.ToValidUTF8(f.Subject, "\uFFFD"), Level: f.Level,
		Events: strings.ToValidUTF8(strings.Join(f.Events(), " "), "\uFFFD"), Entries: len(f.Reach()), Retried: f.Trace.Retried,
		Shape: f.Trace.Shape, Peers: f.Trace.Peers,
	}
}

func compareEntries(a, b Entry) int {
	return cmp.Or(
		cmp.Compare(a.File, b.File), cmp.Compare(a.Function, b.Function), cmp.Compare(a.Rule, b.Rule),
		cmp.Compare(a.Subject, b.Subject), cmp.Compare(a.Level, b.Level), cmp.Compare(a.Count, b.Count),
		cmp.Compare(fmt.Sprint(a), fmt.Sprint(b)))
}

// owner is the function that holds the defect, or else the file.
func (e Entry) owner() string {
	return cmp.Or(e.Function, e.File)
}

// Fingerprints gives each finding a distinct name that lasts as long as its
// entry would. Portable must name a file the same way in every checkout.
func Fingerprints(findings []finding.Finding, portable func(file string) string) []string {
	prints := make([]string, len(findings))
	copies := map[string]int{}
	for i, f := range findings {
		e := entryFor(f)
		e.File = portable(e.File)
		identity := fmt.Sprintf("%q %q %q", e.Rule, e.owner(), e.Subject)
		copies[identity]++
		sum := sha256.Sum256(fmt.Appendf(nil, "%s %d", identity, copies[identity]))
		prints[i] = fmt.Sprintf("%x", sum[:16])
	}
	return prints
}
