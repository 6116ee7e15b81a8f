package report

import (
	"io"

	"github.com/idemlint/idemlint/cmd/idemlint/internal/baseline"
	"github.com/idemlint/idemlint/cmd/idemlint/internal/display"
	"github.com/idemlint/idemlint/internal/finding"
)

type jsonReport struct {
	Findings    []jsonFinding      `json:"findings"`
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
	Flow        []display.JSONStep `json:"flow"`
	Function    string             `json:"function"`
	Subject     string             `json:"subject"`
	Fingerprint string             `json:"fingerprint"`
}

func (r *Report) writeJSON(w io.Writer) error {
	out := jsonReport{
		Findings:    []jsonFinding{},
		Complete:    len(r.Skipped) == 0,
		Skipped:     r.Paths.JSONSkips(r.Skipped),
		Checked:     r.Checked,
		HiddenNotes: r.HiddenNotes,
		Known:       len(r.Known),
		Stale:       baseline.Baseline{},
	}
	prints := r.fingerprints()
	for i, f := range r.Findings {
		out.Findings = append(out.Findings, jsonFinding{
			Rule: f.Rule, Level: f.Level, File: r.Paths.File(f.File), Line: f.Line, Column: f.Column,
			Message: f.Message(), Flow: r.Paths.JSONSteps(f.Flow),
			Function: f.Function, Subject: f.Subject, Fingerprint: prints[i],
		})
	}
	for _, e := range r.Stale {
		e.File = r.Paths.File(e.File)
		out.Stale = append(out.Stale, e)
	}
	return display.WriteJSON(w, out)
}
