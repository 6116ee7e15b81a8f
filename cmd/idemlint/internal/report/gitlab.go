package report

import (
	"io"

	"github.com/idemlint/idemlint/cmd/idemlint/internal/display"
	"github.com/idemlint/idemlint/internal/finding"
)

// qualityIssue is one element of a GitLab Code Quality report.
type qualityIssue struct {
	Description string `json:"description"`
	CheckName   string `json:"check_name"`
	Fingerprint string `json:"fingerprint"`
	Severity    string `json:"severity"`
	Location    struct {
		Path  string `json:"path"`
		Lines struct {
			Begin int `json:"begin"`
		} `json:"lines"`
	} `json:"location"`
}

func (r *Report) writeGitLab(w io.Writer) error {
	severities := map[finding.Level]string{finding.Error: "critical", finding.Warning: "major", finding.Note: "info"}
	issues := make([]qualityIssue, len(r.Findings))
	prints := r.fingerprints()
	for i, f := range r.Findings {
		issues[i] = qualityIssue{Description: display.Text(f.Message()), CheckName: f.Rule, Fingerprint: prints[i], Severity: severities[f.Level]}
		issues[i].Location.Path = r.repoPath(f.File)
		issues[i].Location.Lines.Begin = f.Line
	}
	return display.WriteJSON(w, issues)
}
