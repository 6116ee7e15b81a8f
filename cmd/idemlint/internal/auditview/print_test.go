package auditview

import (
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	goldhtml "github.com/yuin/goldmark/renderer/html"

	"github.com/idemlint/idemlint/cmd/idemlint/internal/display"
	"github.com/idemlint/idemlint/internal/audit"
	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/golden"
)

func at(file string, line int) finding.Position {
	return finding.Position{File: "/shop/" + file, Line: line, Column: 2}
}

func step(file string, line int, text string) finding.Step {
	return finding.Step{Position: at(file, line), Text: text}
}

func sample() Printer {
	claim := &audit.Guard{Step: step("events.go", 12, "insert into processed_events, with the conflict tested"), Strength: "atomic"}
	return Printer{Paths: display.NewPaths("/shop"), Report: audit.Report{
		Calls: []audit.Call{
			{Position: at("cancel.go", 5), Function: "example.com/shop.Cancel", Provider: "Stripe", Operation: "DELETE /v1/subscriptions/{id}", Class: "harmless", Key: "none"},
			{Position: at("charge.go", 9), Function: "example.com/shop.Charge", Provider: "Stripe", Operation: "POST /v1/payment_intents", Class: "money", Key: "a stored value"},
			{Position: at("refund.go", 7), Function: "example.com/shop.Refund", Provider: "Stripe", Operation: "POST /v1/refunds", Class: "money", Key: "time.Now", Rules: []string{"unstable-key"}},
		},
		Entries: []audit.Entry{{
			Position: at("stripe.go", 20), Function: "example.com/shop.Hooks.Stripe", Kind: "webhook", Source: "Stripe", Route: "/hooks/stripe",
			Verification: step("stripe.go", 24, "webhook.ConstructEvent"),
			Effects: []audit.Effect{
				{Step: step("wallet.go", 8, "increment wallets"), Repeatable: true, Guard: claim},
				{Step: claim.Step},
				{Step: step("order.go", 30, "update orders")},
				{Step: step("stripe.go", 41, "call of a function value")},
				{Step: step("refund.go", 7, "POST /v1/refunds")},
				{Step: step("mail.go", 3, "send an email"), Repeatable: true, Guard: claim},
			},
		}, {
			Position: at("paddle.go", 10), Function: "example.com/shop.Hooks.Paddle", Kind: "webhook", Source: "Paddle",
			Effects: []audit.Effect{{Step: step("wallet.go", 8, "increment wallets"), Repeatable: true}},
			Rules:   []string{"unverified-webhook", "webhook-dedupe"},
		}, {
			Position: at("welcome.go", 4), Function: "example.com/shop.Welcome.Work", Kind: "job", Source: "river",
			Effects: []audit.Effect{{Step: step("mail.go", 3, "send an email"), Repeatable: true, Guard: &audit.Guard{Step: step("welcome.go", 6, "read of users.welcomed"), Strength: "racy"}}},
			Rules:   []string{"racy-dedupe"},
		}},
		Unresolved:  []finding.Step{step("stripe.go", 41, "call of a function value")},
		Gaps:        []finding.Gap{{Position: at("mail.go", 9), Kind: finding.AssumedKey, Text: "no schema shows the unique keys of mails"}},
		SchemaFiles: []string{"/shop/db/1_init.sql"},
		AssumedKeys: []finding.Step{step("mail.go", 9, "a key of mails")},
		Answers: []audit.Answer{
			{ID: "charges-twice", Question: "Does it charge twice?", Verdict: audit.Yes, Reason: "one call has an unstable key", Evidence: []finding.Step{step("refund.go", 7, "POST /v1/refunds")}},
			{ID: "paid-after-tab-closed", Question: "Is it still paid?", Verdict: audit.Yes, Safe: true, Reason: "a webhook writes to the store"},
			{ID: "reconciles", Question: "Does anything reconcile?", Verdict: audit.CannotTell, Reason: "a call was not resolved"},
		},
	}}
}

func renderAll(t *testing.T, p Printer) map[string]string {
	var text, json, markdown strings.Builder
	for _, err := range []error{p.WriteText(&text, display.Screen{Width: 80}), p.WriteJSON(&json), p.WriteMarkdown(&markdown)} {
		if err != nil {
			t.Fatal(err)
		}
	}
	return map[string]string{"text": text.String(), "json": json.String(), "markdown": markdown.String()}
}

func TestFormats(t *testing.T) {
	for name, out := range renderAll(t, sample()) {
		golden.Check(t, name+".golden", out)
	}
}

func TestAnIncompleteAuditGivesNoVerdict(t *testing.T) {
	p := sample()
	p.Skipped = []display.Skip{{Name: "example.com/shop/broken", Reason: "undefined: x"}}
	for name, out := range renderAll(t, p) {
		withheld := regexp.MustCompile(`(?s)cannot tell.{0,50}some code was not analysed`).FindAllString(out, -1)
		if !strings.Contains(out, "shop/broken") || len(withheld) != 2 {
			t.Errorf("%s:\n%s", name, out)
		}
	}
}

func TestALargeProgramKeepsTheDiagramSmall(t *testing.T) {
	p := sample()
	faulty := p.Entries[1]
	p.Entries = nil
	for i := range 300 {
		e := audit.Entry{Kind: "job", Source: "asynq", Function: fmt.Sprint("job", i)}
		for j := range 40 {
			e.Effects = append(e.Effects, audit.Effect{Step: step("a.go", j, strings.Repeat("_", 500)), Repeatable: true, Guard: &audit.Guard{Step: step("a.go", j%7, "claim"), Strength: "atomic"}})
		}
		p.Entries = append(p.Entries, e)
	}
	p.Entries = append(p.Entries, faulty)

	// Mermaid's own limits are 50,000 characters and 500 edges.
	source, omitted := diagram(p.Entries, nil)
	if len(source) > 50_000 || strings.Count(source, "-->") > 100 || omitted == 0 {
		t.Errorf("%d bytes, %d edges, %d entries left out", len(source), strings.Count(source, "-->"), omitted)
	}
	if !strings.Contains(source, "Paddle webhook") {
		t.Error("the entry with findings is not drawn")
	}
	if out := renderAll(t, p)["markdown"]; !strings.Contains(out, "job299") || !strings.Contains(out, fmt.Sprint("leaves out ", omitted)) {
		t.Error("the page should list every entry, and say what the diagram lacks")
	}
}

func TestTextFromTheCodeStaysText(t *testing.T) {
	const text = "\"]) `x` | <img src=x> [a](b) *c* _d_ &lt; https://example.com @e\n```\n::warning::f\x1b[2J"
	page := func(text string) (outputs map[string]string, rendered string) {
		p := sample()
		s := step(text, 1, text)
		p.Calls[0].Operation, p.Calls[0].Key, p.Answers[0].Reason = text, text, text
		e := &p.Entries[0]
		e.Route, e.Function, e.Verification, e.Effects[0].Step, e.Effects[0].Guard.Step = text, text, s, s, s
		e.Effects[1].Step = s
		p.Unresolved[0], p.Skipped = s, []display.Skip{{Name: text, Reason: text}}
		outputs = renderAll(t, p)
		var out strings.Builder
		parser := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(goldhtml.WithUnsafe()))
		if err := parser.Convert([]byte(outputs["markdown"]), &out); err != nil {
			t.Fatal(err)
		}
		return outputs, strings.ReplaceAll(out.String(), "<wbr>", "")
	}
	outputs, rendered := page(text)
	_, harmless := page("harmless")

	tags := regexp.MustCompile(`<[^>]*>`)
	if !slices.Equal(tags.FindAllString(rendered, -1), tags.FindAllString(harmless, -1)) {
		t.Errorf("the text changed the page's structure:\n%s", rendered)
	}
	if !strings.Contains(html.UnescapeString(rendered), display.Text(text)) {
		t.Errorf("the text is not shown as it is:\n%s", rendered)
	}
	node := regexp.MustCompile(`^  n\d+[(\[{]+"([\pL\d ./,()…]|#\d+;|<br>)*"[)\]}]+:::\w+$`)
	for name, out := range outputs {
		for line := range strings.SplitSeq(out, "\n") {
			if strings.HasPrefix(strings.TrimSpace(line), "::") || strings.ContainsFunc(line, unicode.IsControl) {
				t.Errorf("%s is not inert: %q", name, line)
			}
			if strings.Contains(line, ":::") && !node.MatchString(line) {
				t.Errorf("the label holds more than text: %s", line)
			}
		}
	}
}
