package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/analyzers/rules"
	"github.com/idemlint/idemlint/cmd/idemlint/internal/display"
	"github.com/idemlint/idemlint/cmd/idemlint/internal/report"
)

func tool() report.Tool {
	t := report.Tool{Version: version()}
	for _, r := range rules.All() {
		t.Rules = append(t.Rules, report.Rule{ID: r.ID, Summary: r.Summary, Page: r.Page(), Level: r.Level})
	}
	return t
}

func (c *command) listRules() error {
	screen := display.ScreenOf(c.stdout)
	widest := 0
	for _, r := range rules.All() {
		widest = max(widest, len(r.ID))
	}
	var b strings.Builder
	for _, r := range rules.All() {
		head := fmt.Sprintf("%-*s  %-7s  ", widest, r.ID, r.Level)
		b.WriteString(screen.Paint(display.Bold, r.ID) + head[len(r.ID):] + screen.Wrap(r.Summary, len(head)) + "\n")
	}
	_, err := io.WriteString(c.stdout, b.String())
	return err
}

func (c *command) explain(id string) error {
	all := rules.All()
	i := slices.IndexFunc(all, func(r rules.Rule) bool { return strings.EqualFold(r.ID, id) })
	if i < 0 {
		var ids []string
		for _, r := range all {
			ids = append(ids, r.ID)
		}
		return fmt.Errorf("there is no rule %q; the rules are %s", id, strings.Join(ids, ", "))
	}
	page := all[i].Page()
	if screen := display.ScreenOf(c.stdout); screen.Terminal {
		page = paintPage(page, screen)
	}
	_, err := io.WriteString(c.stdout, page)
	return err
}

// paintPage sets a rule's Markdown page for a terminal.
func paintPage(page string, screen display.Screen) string {
	var b strings.Builder
	inCode := false
	for line := range strings.Lines(page) {
		line = strings.TrimRight(line, "\r\n")
		switch {
		case strings.HasPrefix(line, "```"):
			inCode = !inCode
			continue
		case inCode:
			line = "    " + screen.Paint(display.Cyan, strings.ReplaceAll(line, "\t", "    "))
		case strings.HasPrefix(line, "#"):
			line = screen.Paint(display.Bold, strings.TrimLeft(line, "# "))
		}
		b.WriteString(line + "\n")
	}
	return b.String()
}
