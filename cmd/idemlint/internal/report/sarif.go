package report

import (
	"io"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/cmd/idemlint/internal/display"
	"github.com/idemlint/idemlint/internal/finding"
)

// The part of SARIF 2.1.0 that we write. The SARIF library links in a schema
// validator and net/http, whose start-up go vet would pay once per package, so
// only the test uses it.
type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver sarifDriver `json:"driver"`
		} `json:"tool"`
		Invocations []sarifInvocation `json:"invocations"`
		ColumnKind  string            `json:"columnKind"`
		Results     []sarifResult     `json:"results"`
	}
	sarifDriver struct {
		Name    string      `json:"name"`
		Version string      `json:"version"`
		Rules   []sarifRule `json:"rules"`
	}
	sarifRule struct {
		ID               string    `json:"id"`
		ShortDescription sarifText `json:"shortDescription"`
		FullDescription  sarifText `json:"fullDescription"`
		Help             sarifText `json:"help"`
		Default          struct {
			Level finding.Level `json:"level"`
		} `json:"defaultConfiguration"`
	}
	sarifText struct {
		Text     string `json:"text"`
		Markdown string `json:"markdown,omitempty"`
	}
	sarifInvocation struct {
		Successful    bool                `json:"executionSuccessful"`
		Notifications []sarifNotification `json:"toolExecutionNotifications,omitempty"`
	}
	sarifNotification struct {
		Level   finding.Level `json:"level"`
		Message sarifText     `json:"message"`
	}
	sarifResult struct {
		RuleID       string             `json:"ruleId"`
		Level        finding.Level      `json:"level"`
		Message      sarifText          `json:"message"`
		Locations    []sarifLocation    `json:"locations"`
		Fingerprints map[string]string  `json:"partialFingerprints"`
		CodeFlows    []sarifCodeFlow    `json:"codeFlows,omitempty"`
		Suppressions []sarifSuppression `json:"suppressions,omitempty"`
	}
	sarifSuppression struct {
		Kind          string `json:"kind"`
		Justification string `json:"justification,omitempty"`
	}
	sarifCodeFlow struct {
		ThreadFlows []sarifThreadFlow `json:"threadFlows"`
	}
	sarifThreadFlow struct {
		Locations []sarifStep `json:"locations"`
	}
	sarifStep struct {
		Location sarifLocation `json:"location"`
	}
	sarifLocation struct {
		Physical struct {
			Artifact sarifArtifact `json:"artifactLocation"`
			Region   sarifRegion   `json:"region,omitzero"`
		} `json:"physicalLocation"`
		Message sarifText `json:"message,omitzero"`
	}
	sarifArtifact struct {
		URI  string `json:"uri"`
		Base string `json:"uriBaseId,omitempty"`
	}
	sarifRegion struct {
		Line   int `json:"startLine"`
		Column int `json:"startColumn,omitempty"`
	}
)

const sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

// gitHubFingerprint is the only one by which GitHub follows an alert between
// commits. Its value is a hash and, after a colon, which occurrence of it this is.
const gitHubFingerprint = "primaryLocationLineHash"

// In a SARIF message, braces mark a placeholder and brackets a link.
var sarifMarkup = strings.NewReplacer("{", "{{", "}", "}}", `\`, `\\`, "[", `\[`, "]", `\]`)

func sarifMessage(text string) sarifText {
	return sarifText{Text: sarifMarkup.Replace(display.Text(text))}
}

func (r *Report) writeSARIF(w io.Writer) error {
	run := sarifRun{ColumnKind: "utf16CodeUnits", Results: []sarifResult{}}
	run.Tool.Driver = sarifDriver{Name: "idemlint", Version: r.Tool.Version, Rules: []sarifRule{}}
	for _, rule := range r.Tool.Rules {
		summary := sarifMessage(rule.Summary)
		described := sarifRule{ID: rule.ID, ShortDescription: summary, FullDescription: summary, Help: sarifText{Text: rule.Page, Markdown: rule.Page}}
		described.Default.Level = rule.Level
		run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, described)
	}

	invocation := sarifInvocation{Successful: len(r.Skipped) == 0}
	for _, g := range r.Skipped {
		invocation.Notifications = append(invocation.Notifications, sarifNotification{finding.Error, sarifMessage(g.Message(r.Paths))})
	}
	for _, g := range r.Gaps {
		invocation.Notifications = append(invocation.Notifications, sarifNotification{finding.Note, sarifMessage(r.gapLine(g))})
	}
	run.Invocations = []sarifInvocation{invocation}

	src := sources{}
	prints := r.fingerprints()
	for i, f := range slices.Concat(r.Findings, finding.Silenced(r.Ignored)) {
		result := sarifResult{
			RuleID: f.Rule, Level: f.Level, Message: sarifMessage(f.Message()),
			Locations:    []sarifLocation{r.sarifLocation(f.Position, src)},
			Fingerprints: map[string]string{"idemlint/v1": prints[i], gitHubFingerprint: prints[i] + ":1"},
		}
		if i >= len(r.Findings) {
			result.Suppressions = []sarifSuppression{suppressionOf(r.Ignored[i-len(r.Findings)])}
		}
		var flow sarifThreadFlow
		for _, step := range f.Flow {
			location := r.sarifLocation(step.Position, src)
			location.Message = sarifMessage(step.Text)
			flow.Locations = append(flow.Locations, sarifStep{location})
		}
		if len(flow.Locations) > 0 {
			result.CodeFlows = []sarifCodeFlow{{[]sarifThreadFlow{flow}}}
		}
		run.Results = append(run.Results, result)
	}
	return display.WriteJSON(w, sarifLog{sarifSchema, "2.1.0", []sarifRun{run}})
}

func suppressionOf(f finding.Ignored) sarifSuppression {
	if f.Comment.File == "" {
		return sarifSuppression{"external", f.Reason}
	}
	return sarifSuppression{"inSource", display.Text(f.Reason)}
}

func (r *Report) sarifLocation(p finding.Position, src sources) sarifLocation {
	var l sarifLocation
	if name, inside := r.Paths.InRepo(p.File); inside {
		l.Physical.Artifact = sarifArtifact{(&url.URL{Path: name}).String(), "%SRCROOT%"}
	} else {
		l.Physical.Artifact.URI = (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(p.File), "/")}).String()
	}
	if p.Line > 0 {
		l.Physical.Region = sarifRegion{p.Line, src.editorColumn(p)}
	}
	return l
}
