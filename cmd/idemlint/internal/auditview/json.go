package auditview

import (
	"io"

	"github.com/idemlint/idemlint/cmd/idemlint/internal/display"
	"github.com/idemlint/idemlint/internal/audit"
	"github.com/idemlint/idemlint/internal/finding"
)

type (
	jsonAudit struct {
		Calls      []jsonCall         `json:"calls"`
		Entries    []jsonEntry        `json:"entries"`
		Unresolved []display.JSONStep `json:"unresolved"`
		Gaps       []jsonGap          `json:"gaps"`
		Schema     jsonSchema         `json:"schema"`
		Complete   bool               `json:"complete"`
		Skipped    []display.JSONSkip `json:"skipped"`
		Answers    []jsonAnswer       `json:"answers"`
	}
	jsonGap struct {
		Kind finding.GapKind `json:"kind"`
		display.JSONStep
	}
	jsonSchema struct {
		Files       []string           `json:"files"`
		AssumedKeys []display.JSONStep `json:"assumed_keys"`
	}
	jsonCall struct {
		File      string   `json:"file"`
		Line      int      `json:"line"`
		Function  string   `json:"function"`
		Provider  string   `json:"provider"`
		Operation string   `json:"operation"`
		Class     string   `json:"class"`
		Key       string   `json:"key"`
		Rules     []string `json:"rules"`
	}
	jsonEntry struct {
		File         string            `json:"file"`
		Line         int               `json:"line"`
		Function     string            `json:"function"`
		Kind         string            `json:"kind"`
		Source       string            `json:"source"`
		Route        string            `json:"route"`
		Verification *display.JSONStep `json:"verification"`
		Effects      []jsonEffect      `json:"effects"`
		Rules        []string          `json:"rules"`
	}
	jsonEffect struct {
		display.JSONStep
		Repeatable bool       `json:"repeatable"`
		Outcome    outcome    `json:"on_redelivery"`
		Guard      *jsonGuard `json:"guard"`
	}
	jsonGuard struct {
		display.JSONStep
		Strength string `json:"strength"`
	}
	jsonAnswer struct {
		ID       string             `json:"id"`
		Question string             `json:"question"`
		Verdict  audit.Verdict      `json:"verdict"`
		Safe     bool               `json:"safe"`
		Reason   string             `json:"reason"`
		Evidence []display.JSONStep `json:"evidence"`
	}
)

// WriteJSON prints the audit for scripts. No list is ever null.
func (p Printer) WriteJSON(w io.Writer) error {
	out := jsonAudit{
		Calls: []jsonCall{}, Entries: []jsonEntry{}, Answers: []jsonAnswer{},
		Unresolved: p.Paths.JSONSteps(p.Unresolved), Complete: len(p.Skipped) == 0, Skipped: p.Paths.JSONSkips(p.Skipped),
		Gaps: []jsonGap{}, Schema: jsonSchema{Files: []string{}, AssumedKeys: p.Paths.JSONSteps(p.AssumedKeys)},
	}
	for _, g := range p.Gaps {
		out.Gaps = append(out.Gaps, jsonGap{g.Kind, p.Paths.JSONStep(finding.Step{Position: g.Position, Text: g.Text})})
	}
	for _, file := range p.SchemaFiles {
		out.Schema.Files = append(out.Schema.Files, p.Paths.File(file))
	}
	for _, c := range p.Calls {
		out.Calls = append(out.Calls, jsonCall{
			p.Paths.File(c.File), c.Line, c.Function, c.Provider, c.Operation, c.Class, c.Key, append([]string{}, c.Rules...),
		})
	}
	d := p.doubts()
	for _, e := range p.Entries {
		out.Entries = append(out.Entries, p.jsonEntry(e, d))
	}
	for _, a := range p.answers() {
		out.Answers = append(out.Answers, jsonAnswer{a.ID, a.Question, a.Verdict, a.Safe, a.Reason, p.Paths.JSONSteps(a.Evidence)})
	}
	return display.WriteJSON(w, out)
}

func (p Printer) jsonEntry(e audit.Entry, d doubts) jsonEntry {
	entry := jsonEntry{
		File: p.Paths.File(e.File), Line: e.Line, Function: e.Function, Kind: e.Kind, Source: e.Source, Route: e.Route,
		Effects: []jsonEffect{}, Rules: append([]string{}, e.Rules...),
	}
	if e.Verification.File != "" {
		entry.Verification = new(p.Paths.JSONStep(e.Verification))
	}
	for _, effect := range e.Effects {
		out := jsonEffect{JSONStep: p.Paths.JSONStep(effect.Step), Repeatable: effect.Repeatable, Outcome: d.judge(effect).outcome}
		if g := effect.Guard; g != nil {
			out.Guard = &jsonGuard{p.Paths.JSONStep(g.Step), g.Strength}
		}
		entry.Effects = append(entry.Effects, out)
	}
	return entry
}
