// Package rules holds the rules, one to a file with its page beside it. A rule
// asks its questions of a call or an entry, and words what it finds. It knows
// nothing of SSA, SDK names or output formats.
package rules

import (
	"embed"

	"github.com/idemlint/idemlint/internal/delivery"
	"github.com/idemlint/idemlint/internal/discover"
	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/outbound"
)

// Rule is one kind of defect.
type Rule struct {
	ID      string
	Summary string
	// Level is the highest that it reports.
	Level finding.Level

	// A rule judges calls, webhooks and jobs, ordinary routes, or the whole program.
	call    func(*discover.Model, *outbound.Call) *finding.Finding
	entry   func(*discover.Model, *delivery.Entry) []finding.Finding
	request func(*discover.Model, *delivery.Entry) []finding.Finding
	program func(*discover.Model) []finding.Finding
}

// All lists the rules. The last two are about ignore comments, which package engine checks.
func All() []Rule {
	return []Rule{
		missingKey, unguardedCreate, unstableKey, collidingKey,
		webhookDedupe, jobDedupe, requestDedupe, racyDedupe, forgetfulDedupe, overlappingEvents, staleEvent,
		lostEvent, rejectedDuplicate, unverifiedWebhook,
		redirectFulfillment, rawCardData,
		{ID: "bad-ignore", Summary: "An ignore comment has no reason, or names no rule", Level: finding.Error},
		{ID: "unused-ignore", Summary: "An ignore comment silences nothing", Level: finding.Warning},
	}
}

//go:embed *.md
var pages embed.FS

// Page is the rule's manual page, in Markdown.
func (r Rule) Page() string {
	page, _ := pages.ReadFile(r.ID + ".md") // a test checks that each rule has one
	return string(page)
}
