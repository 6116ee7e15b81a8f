package report

import (
	"io"
	"slices"

	"github.com/idemlint/idemlint/cmd/idemlint/internal/baseline"
	"github.com/idemlint/idemlint/cmd/idemlint/internal/display"
	"github.com/idemlint/idemlint/internal/finding"
)

type jsonReport struct {
	Findings    []jsonFinding      `json:"findings"`
	Ignored     []jsonIgnored      `json:"ignored"`
	Gaps        []jsonGap          `json:"gaps"`
	Complete    bool               `json:"complete"`
	Skipped     []display.JSONSkip `json:"skipped"`
	Checked     Checked            `json:"checked"`
	HiddenNotes int                `json:"hidden_notes"`
	Known       int                `json:"known"`
	Stale       baseline.Baseline  `json:"stale"`
}

type jsonFinding struct {
	Rule        string             `json:"rule"`
	Level       finding.Level      `json:"level"`
	File        string             `json:"file"`
	Line        int                `json:"line"`
	Column      int                `json:"column"`
	Message     string             `json:"message"`
	Remedy      string             `json:"remedy"`
	Entries     []jsonEntry        `json:"entries"`
	Flow        []display.JSONStep `json:"flow"`
	Function    string             `json:"function"`
	Subject     string             `json:"subject"`
	Fingerprint string             `json:"fingerprint"`
}

type jsonEntry struct {
	Function string   `json:"function"`
	File     string   `json:"file"`
	Line     int      `json:"line"`
	Events   []string `json:"events"`
}

type jsonIgnored struct {
	jsonFinding
	// By is "comment" or "setting".
	By     string `json:"by"`
	Reason string `json:"reason"`
	New    bool   `json:"new"`
}

type jsonGap struct {
	Kind finding.GapKind `json:"kind"`
	File string          `json:"file"`
	Line int             `json:"line"`
	Text string          `json:"text"`
}

func (r *Report) jsonFinding(f finding.Finding, fingerprint string) jsonFinding {
	out := jsonFinding{
		Rule: f.Rule, Level: f.Level, File: r.Paths.File(f.File), Line: f.Line, Column: f.Column,
		Message: f.Message(), Remedy: f.Remedy, Entries: []jsonEntry{}, Flow: r.Paths.JSONSteps(f.Flow),
		Function: f.Function, Subject: f.Subject, Fingerprint: fingerprint,
	}
	for _, e := range f.Reach() {
		out.Entries = append(out.Entries, jsonEntry{e.Function, r.Paths.File(e.File), e.Line, append([]string{}, e.Events...)})
	}
	return out
}

func (r *Report) writeJSON(w io.Writer) error {
	out := jsonReport{
		Findings:    []jsonFinding{},
		Ignored:     []jsonIgnored{},
		Gaps:        []jsonGap{},
		Complete:    len(r.Skipped) == 0,
		Skipped:     r.Paths.JSONSkips(r.Skipped),
		Checked:     r.Checked,
		HiddenNotes: r.HiddenNotes,
		Known:       len(r.Known),
		Stale:       baseline.Baseline{},
	}
	prints := r.fingerprints()
	for i, f := range r.Findings {
		out.Findings = append(out.Findings, r.jsonFinding(f, prints[i]))
	}
	for i, f := range r.Ignored {
		isIt := func(other finding.Ignored) bool { return finding.Compare(other.Finding, f.Finding) == 0 }
		ignored := jsonIgnored{r.jsonFinding(f.Finding, prints[len(r.Findings)+i]), "comment", f.Reason, slices.ContainsFunc(r.NewlyIgnored, isIt)}
		if f.Comment.File == "" {
			ignored.By = "setting"
		}
		out.Ignored = append(out.Ignored, ignored)
	}
	for _, g := range r.Gaps {
		out.Gaps = append(out.Gaps, jsonGap{g.Kind, r.Paths.File(g.File), g.Line, g.Text})
	}
	for _, e := range r.Stale {
		e.File = r.Paths.File(e.File)
		out.Stale = append(out.Stale, e)
	}
	return display.WriteJSON(w, out)
}
