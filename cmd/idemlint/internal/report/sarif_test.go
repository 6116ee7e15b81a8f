package report

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	"github.com/xeipuuv/gojsonschema"

	"github.com/idemlint/idemlint/cmd/idemlint/internal/display"
	"github.com/idemlint/idemlint/internal/finding"
)

// officialSchema is the OASIS schema as go-sarif carries it. That library
// validates only its own rewriting of a document, which could hide a fault.
func officialSchema(t *testing.T) gojsonschema.JSONLoader {
	dir, err := exec.Command("go", "list", "-f", "{{.Dir}}", "github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif").Output()
	if err != nil {
		t.Fatal(err)
	}
	source, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(dir)), "schema.go"))
	if err != nil {
		t.Fatal(err)
	}
	_, schema, _ := strings.Cut(string(source), "`")
	if !strings.Contains(schema, `"id": "`+sarifSchema+`"`) {
		t.Fatal("go-sarif no longer carries the schema that we name")
	}
	return gojsonschema.NewStringLoader(schema[:strings.LastIndex(schema, "`")])
}

func TestSARIFFollowsTheSchema(t *testing.T) {
	schema := officialSchema(t)
	faults := func(document string) []gojsonschema.ResultError {
		result, err := gojsonschema.Validate(schema, gojsonschema.NewStringLoader(document))
		if err != nil {
			t.Fatal(err)
		}
		return result.Errors()
	}

	odd := sample(t)
	odd.Skipped = []display.Skip{{Name: "p", Reason: "broken"}}
	odd.Findings[1].Level = finding.Note
	odd.Findings[1].Flow = []finding.Step{{Position: finding.Position{File: "/outside/the repo/x@v1.go"}, Text: "no line"}}
	for name, r := range map[string]*Report{"findings": sample(t), "empty": {}, "odd": odd} {
		if errs := faults(render(t, r, SARIF, display.Screen{})); len(errs) > 0 {
			t.Errorf("%s: %v", name, errs)
		}
	}
	if len(faults(strings.Replace(render(t, odd, SARIF, display.Screen{}), `"startLine"`, `"line"`, 1))) == 0 {
		t.Error("the validator accepts a misnamed property")
	}
}

func TestSARIFAsAConsumerReadsIt(t *testing.T) {
	r := sample(t)
	r.Findings[0].Flow[0].Text = "[a](1) {0}"
	r.Skipped = []display.Skip{{Name: "p", Reason: "broken"}}
	log, err := sarif.FromString(render(t, r, SARIF, display.Screen{}))
	if err != nil {
		t.Fatal(err)
	}
	run := log.Runs[0]
	step := run.Results[0].CodeFlows[0].ThreadFlows[0].Locations[0].Location
	for got, want := range map[string]string{
		*step.PhysicalLocation.ArtifactLocation.URI: "services/pay%20ments/refund.go",
		*step.Message.Text:                          `\[a\](1) {{0}}`,
		*run.Tool.Driver.Rules[1].Help.Markdown:     "# unstable-key\n",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if *run.Invocations[0].ExecutionSuccessful {
		t.Error("an incomplete run claims success")
	}
}
