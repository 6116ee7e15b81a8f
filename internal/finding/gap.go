package finding

import (
	"cmp"
	"slices"
)

// Gap is something on the payment path that could not be checked. It is no
// finding, and does not fail a run.
type Gap struct {
	Position
	Kind GapKind
	// Text says what was not seen, and what would close the gap.
	Text string
}

// GapKind says why something could not be checked.
type GapKind string

// The kinds.
const (
	AssumedKey     GapKind = "assumed-key"
	UnreadableSQL  GapKind = "unreadable-sql"
	UnseenCall     GapKind = "unseen-call"
	UnseenKey      GapKind = "unseen-key"
	UnseenConsumer GapKind = "unseen-consumer"
	UnseenHandler  GapKind = "unseen-handler"
	UnknownSDK     GapKind = "unknown-sdk"
	BuildTags      GapKind = "build-tags"
	NestedModule   GapKind = "nested-module"
)

// Distinct sorts gaps, and keeps one of each kind on a line.
func Distinct(gaps []Gap) []Gap {
	slices.SortFunc(gaps, func(a, b Gap) int {
		return cmp.Or(a.Compare(b.Position), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Text, b.Text))
	})
	return slices.CompactFunc(gaps, func(a, b Gap) bool { return a.Position == b.Position && a.Kind == b.Kind })
}

// Ignored is a finding that a comment or a setting silences.
type Ignored struct {
	Finding
	// Comment is where the comment stands; it is zero for a setting.
	Comment Position
	// Reason is the comment's, or names the setting.
	Reason string
}

// Silenced lists the findings themselves.
func Silenced(ignored []Ignored) (findings []Finding) {
	for _, f := range ignored {
		findings = append(findings, f.Finding)
	}
	return findings
}
