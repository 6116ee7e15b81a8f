package report

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"unicode"

	"github.com/idemlint/idemlint/cmd/idemlint/internal/baseline"
	"github.com/idemlint/idemlint/cmd/idemlint/internal/display"
	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/golden"
)

const refundSource = "package billing\r\n" +
	"\tkey := time.Now().String()\r\n" +
	"\tlog(\"返金\"); refund.New(params)\r\n" +
	"\tif _, err := theClientWithARatherLongName.ForThisAccount(account).Customers.New(&stripe.CustomerParams{Email: email}); err != nil {\r\n"

// sample is a report on a module in a subfolder of its repository.
func sample(t *testing.T) *Report {
	repo := t.TempDir()
	module := filepath.Join(repo, "services", "pay ments")
	file := filepath.Join(module, "refund.go")
	for _, dir := range []string{module, filepath.Join(repo, ".git")} {
		if err := os.MkdirAll(dir, 0o777); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.WriteFile(file, []byte(refundSource), 0o666); err != nil {
		t.Fatal(err)
	}
	at := func(line int, text string) finding.Position {
		return finding.Position{File: file, Line: line, Column: 1 + strings.Index(strings.Split(refundSource, "\n")[line-1], text)}
	}
	return &Report{
		Findings: []finding.Finding{{
			Position: at(3, "New"), Rule: "unstable-key", Level: finding.Error, Function: "example.com/shop.Refund", Subject: "POST /v1/refunds",
			Problem: "the key comes from time.Now (via newKey), so a retry sends another key and refunds 100% again",
			Remedy:  "derive it from the order's ID",
			Flow:    []finding.Step{{Position: at(2, "Now"), Text: "time.Now is new on each run"}, {Position: at(3, "New"), Text: "sent with POST /v1/refunds"}},
		}, {
			Position: at(4, "New"), Rule: "missing-key", Level: finding.Warning, Function: "example.com/shop.SignUp", Subject: "POST /v1/customers",
			Problem: "POST /v1/customers has no key, so a retry makes a second customer", Remedy: "set one",
		}},
		Checked:     Checked{Calls: 3, Handlers: 1, Packages: 2},
		HiddenNotes: 1,
		Tool: Tool{Version: "v1.2.3", Rules: []Rule{
			{ID: "missing-key", Summary: "A call has no key.", Page: "# missing-key\n", Level: finding.Error},
			{ID: "unstable-key", Summary: "A key is new on each run.", Page: "# unstable-key\n", Level: finding.Error},
		}},
		Paths: display.NewPaths(module),
	}
}

func render(t *testing.T, r *Report, format Format, screen display.Screen) string {
	var out strings.Builder
	if err := r.Write(&out, format, screen); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func summary(t *testing.T, r *Report) string {
	var out strings.Builder
	if err := r.WriteSummary(&out, display.Screen{}); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestFormats(t *testing.T) {
	r := sample(t)
	for _, format := range Formats() {
		golden.Check(t, string(format)+".golden", render(t, r, format, display.Screen{}))
	}
	screen := display.Screen{Terminal: true, Width: 80}
	plain := render(t, r, Text, screen)
	golden.Check(t, "terminal.golden", plain)

	screen.Color = true
	colored := render(t, r, Text, screen)
	if colored == plain || regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(colored, "") != plain {
		t.Errorf("colour should be added, and change nothing else:\n%s", colored)
	}
}

func TestExcerptFitsEveryWidth(t *testing.T) {
	long := strings.Repeat("返a", 80)
	for width := 21; width < 200; width++ {
		lines := strings.Split(excerpt(7, long+".", "New("+long, display.Screen{Width: width}, ""), "\n")
		code, _, _ := strings.Cut(lines[0], "New")
		if display.Width(lines[0]) > width || strings.Index(lines[1], "^^^") != display.Width(code) {
			t.Fatalf("at width %d:\n%s\n%s", width, lines[0], lines[1])
		}
	}
}

func TestLastLine(t *testing.T) {
	one := sample(t).Findings[:1]
	some, none := Checked{Calls: 1, Jobs: 2, Packages: 3}, Checked{Packages: 3}
	const checked = " Checked 1 provider call, 0 webhook handlers and 2 jobs in 3 packages"
	skips := []display.Skip{{Name: "p", Reason: "broken"}}
	for want, r := range map[string]Report{
		"No findings." + checked + ".":                                    {Checked: some},
		"No findings." + checked + "; 2 notes hidden (use -strict).":      {Checked: some, HiddenNotes: 2},
		"No new findings." + checked + "; 1 known finding not shown.":     {Checked: some, Compared: true, Known: one},
		"1 new error." + checked + ".":                                    {Checked: some, Compared: true, Findings: one},
		"Incomplete: 1 error in the rest." + checked + ".":                {Checked: some, Findings: one, Skipped: skips},
		"Incomplete: some code was not analysed." + checked + ".":         {Checked: some, Skipped: skips},
		"Incomplete: some code was not analysed. Checked 0 provider call": {Checked: none, Skipped: skips},
		"Found no payment code. There is no provider call":                {Checked: none},
	} {
		lines := strings.Split(strings.TrimSpace(summary(t, &r)), "\n")
		if got := lines[len(lines)-1]; !strings.HasPrefix(got, want) {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestASecondCopyHasItsOwnFingerprint(t *testing.T) {
	r := sample(t)
	first := r.fingerprints()[0]
	r.Known = r.Findings[:1]
	if r.fingerprints()[0] == first {
		t.Error("the new copy took the known one's fingerprint")
	}
	if got := summary(t, r); !strings.Contains(got, "either may be the new one") {
		t.Errorf("the summary does not mention the twin:\n%s", got)
	}
}

func TestTextFromTheCodeStaysText(t *testing.T) {
	const text = "a\n::warning::b\r::warning::c %0A::warning::d ##[group]e \x1b[2J\u009b2J\u202e"
	r := sample(t)
	f := &r.Findings[0]
	f.File = filepath.Join(filepath.Dir(f.File), "::warning::,line=9\x1b.go")
	if err := os.WriteFile(f.File, []byte("\n\n"+strings.ReplaceAll(text, "\n", "")), 0o666); err != nil {
		t.Skip(err)
	}
	f.Problem, f.Remedy, f.Subject, f.Function, f.Flow[0].Text = text, text, text, text, text
	f.Flow[0].File = f.File
	r.Known, r.Stale = r.Findings[:1], baseline.Of(r.Findings)
	r.Skipped = []display.Skip{{Name: text, Position: f.Position, Reason: text}}

	outputs := map[string]string{
		"summary":  summary(t, r),
		"terminal": render(t, r, Text, display.Screen{Terminal: true, Width: 30}),
	}
	for _, format := range Formats() {
		outputs[string(format)] = render(t, r, format, display.Screen{})
	}
	ours := regexp.MustCompile(`^::(error|warning) (file=[^,:]+,line=[34],col=\d+,)?title=idemlint [a-z -]+::`)
	for name, out := range outputs {
		commands := 0
		for line := range strings.SplitSeq(out, "\n") {
			if name == "github" && ours.MatchString(line) {
				commands++
			} else if strings.HasPrefix(strings.TrimSpace(line), "::") {
				t.Errorf("%s has a workflow command: %q", name, line)
			}
			if strings.Contains(line, "##[") || strings.ContainsFunc(line, func(r rune) bool { return !unicode.IsGraphic(r) }) {
				t.Errorf("%s is not inert: %q", name, line)
			}
		}
		if name == "github" && (commands != 3 || !strings.Contains(out, "%250A::warning::d")) {
			t.Errorf("want two findings and a skip, with percent signs escaped:\n%s", out)
		}
	}
}
