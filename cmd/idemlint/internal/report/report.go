// Package report prints the outcome of a check, for people and for machines.
package report

import (
	"fmt"
	"io"
	"slices"

	"github.com/idemlint/idemlint/cmd/idemlint/internal/baseline"
	"github.com/idemlint/idemlint/cmd/idemlint/internal/display"
	"github.com/idemlint/idemlint/internal/finding"
)

// Report is the outcome of one check.
type Report struct {
	Findings []finding.Finding
	// Known findings are in the baseline or at the merge base, and not shown.
	Known []finding.Finding
	// Compared says that there was a baseline or a merge base.
	Compared bool
	Stale    baseline.Baseline
	// Ignored findings are silenced by a comment or a setting. NewlyIgnored are those that were not at the merge base.
	Ignored, NewlyIgnored []finding.Ignored
	// Gaps are always counted, and with ListsGaps also listed in the summary.
	Gaps      []finding.Gap
	ListsGaps bool
	// Skipped code makes the report incomplete.
	Skipped     []display.Skip
	Checked     Checked
	HiddenNotes int
	Tool        Tool
	Paths       display.Paths
}

// Checked counts what the analysis looked at.
type Checked struct {
	Calls    int `json:"calls"`
	Handlers int `json:"handlers"`
	Jobs     int `json:"jobs"`
	Packages int `json:"packages"`
}

// Tool describes this build of the linter.
type Tool struct {
	Version string
	Rules   []Rule
}

// Rule describes a rule; Page is Markdown.
type Rule struct {
	ID, Summary, Page string
	Level             finding.Level
}

// Format is a way to print a report.
type Format string

// The formats.
const (
	Text   Format = "text"
	JSON   Format = "json"
	SARIF  Format = "sarif"
	GitHub Format = "github"
	GitLab Format = "gitlab"
	// CodeScanning is SARIF without the ignored findings. GitHub reads no suppressions, and would open an alert for each.
	CodeScanning Format = "code-scanning"
)

// Formats lists the formats, the default first.
func Formats() []Format { return []Format{Text, JSON, SARIF, GitHub, GitLab, CodeScanning} }

// Write prints the findings in a format. What is meant for a person whatever
// the format comes from WriteSummary.
func (r *Report) Write(w io.Writer, format Format, screen display.Screen) error {
	switch format {
	case Text:
		if screen.Terminal {
			return r.writeTerminal(w, screen)
		}
		return r.writePlain(w)
	case JSON:
		return r.writeJSON(w)
	case SARIF:
		return r.writeSARIF(w)
	case CodeScanning:
		open := *r
		open.Ignored = nil
		return open.writeSARIF(w)
	case GitHub:
		return r.writeGitHub(w)
	case GitLab:
		return r.writeGitLab(w)
	}
	return fmt.Errorf("unknown format %q", format)
}

// fingerprints names the findings and then the ignored ones. It counts the known ones too, so that a second copy of a defect
// does not take the first one's name.
func (r *Report) fingerprints() []string {
	return baseline.Fingerprints(slices.Concat(r.Known, r.Findings, finding.Silenced(r.Ignored)), r.repoPath)[len(r.Known):]
}

func (r *Report) repoPath(file string) string {
	name, _ := r.Paths.InRepo(file)
	return name
}
