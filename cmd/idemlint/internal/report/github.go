package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/idemlint/idemlint/cmd/idemlint/internal/display"
	"github.com/idemlint/idemlint/internal/finding"
)

// The escapes that GitHub's runner undoes in a workflow command.
var (
	commandData     = strings.NewReplacer("%", "%25", "\n", "%0A")
	commandProperty = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
)

// writeGitHub prints workflow commands, which become annotations.
func (r *Report) writeGitHub(w io.Writer) error {
	var b strings.Builder
	src := sources{}
	for _, f := range r.Findings {
		command := string(f.Level)
		if f.Level == finding.Note {
			command = "notice"
		}
		// The job's log shows the text alone, so the flow gives the places.
		lines := []string{display.Text(f.Message())}
		for _, step := range f.Flow {
			lines = append(lines, display.Text(fmt.Sprintf("%s:%d: %s", r.repoPath(step.File), step.Line, step.Text)))
		}
		fmt.Fprintf(&b, "::%s file=%s,line=%d,col=%d,title=idemlint %s::%s\n", command,
			commandProperty.Replace(display.Text(r.repoPath(f.File))), f.Line, src.editorColumn(f.Position), f.Rule,
			commandData.Replace(strings.Join(lines, "\n")))
	}
	for _, g := range r.Skipped {
		fmt.Fprintf(&b, "::error title=idemlint is incomplete::%s\n", commandData.Replace(display.Lines(g.Message(r.Paths))))
	}
	_, err := io.WriteString(w, b.String())
	return err
}
