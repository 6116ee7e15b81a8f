package auditview

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/idemlint/idemlint/cmd/idemlint/internal/display"
	"github.com/idemlint/idemlint/internal/audit"
)

// Beyond these the picture cannot be read, and in the end Mermaid refuses it.
// The tables below the diagram leave nothing out.
const (
	mostNodes          = 40
	mostGuardsPerEntry = 4
	mostEffectsShown   = 3 // behind one guard
	longestLabel       = 60
)

// flowchart accumulates a Mermaid diagram.
type flowchart struct {
	source strings.Builder
	nodes  int
}

// diagram draws entries from left to right, through their guards to their
// effects. It says how many entries did not fit.
func diagram(entries []audit.Entry, d doubts) (source string, omitted int) {
	entries = slices.Clone(entries)
	slices.SortStableFunc(entries, func(a, b audit.Entry) int { return firstIf(len(a.Rules) > 0, len(b.Rules) > 0) })

	var c flowchart
	c.source.WriteString("flowchart LR\n")
	for _, e := range entries {
		if c.nodes < mostNodes {
			c.entry(e, d.byGuard(e))
		} else {
			omitted++
		}
	}
	c.source.WriteString("  classDef good fill:#dafbe1,stroke:#1a7f37,color:#1f2328\n" +
		"  classDef bad fill:#ffebe9,stroke:#cf222e,color:#1f2328\n" +
		"  classDef plain fill:#f6f8fa,stroke:#59636e,color:#1f2328\n")
	return c.source.String(), omitted
}

// firstIf orders the element for which a condition holds before the other.
func firstIf(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

func (c *flowchart) entry(e audit.Entry, groups []guarded) {
	lines, class := []string{entryTitle(e), shortName(e.Function)}, "plain"
	if unverified(e) {
		lines, class = append(lines, "not verified"), "bad"
	}
	entry := c.node("([%s])", class, lines...)

	exposed := func(g guarded) bool { return slices.ContainsFunc(g.effects, judged.exposed) }
	slices.SortStableFunc(groups, func(a, b guarded) int { return firstIf(exposed(a), exposed(b)) })
	for i, g := range groups {
		if i == mostGuardsPerEntry {
			c.rest(entry, groups[i:]...)
			break
		}
		from := entry
		if g.guard != nil {
			from = c.node("{{%s}}", classIf(holds(g.guard)), g.guard.Strength+" guard", g.guard.Text)
			c.edge(entry, from, "")
		}
		c.effects(from, g)
	}
}

func (c *flowchart) effects(from string, g guarded) {
	slices.SortStableFunc(g.effects, func(a, b judged) int {
		return cmp.Or(firstIf(a.exposed(), b.exposed()), firstIf(a.Repeatable, b.Repeatable))
	})
	label := ""
	if g.guard == nil {
		label = "|no guard|"
	}
	for i, effect := range g.effects {
		if i == mostEffectsShown && len(g.effects) > i+1 {
			c.rest(from, guarded{effects: g.effects[i:]})
			break
		}
		c.edge(from, c.node("[%s]", classIf(!effect.exposed()), effect.Text, "("+string(effect.outcome)+")"), label)
	}
}

// rest stands for the effects that are not drawn.
func (c *flowchart) rest(from string, groups ...guarded) {
	count, safe := 0, true
	for _, g := range groups {
		count += len(g.effects)
		safe = safe && !slices.ContainsFunc(g.effects, judged.exposed)
	}
	c.edge(from, c.node("[[%s]]", classIf(safe), display.Count(count, "more effect")), "")
}

func classIf(good bool) string {
	if good {
		return "good"
	}
	return "bad"
}

func (c *flowchart) node(shape, class string, lines ...string) string {
	c.nodes++
	id := fmt.Sprintf("n%d", c.nodes)
	for i, line := range lines {
		lines[i] = mermaidText(line)
	}
	fmt.Fprintf(&c.source, "  %s%s:::%s\n", id, fmt.Sprintf(shape, `"`+strings.Join(lines, "<br>")+`"`), class)
	return id
}

func (c *flowchart) edge(from, to, label string) {
	fmt.Fprintf(&c.source, "  %s -->%s %s\n", from, label, to)
}

// mermaidText shortens s and writes as entity codes all that Mermaid, or the
// Markdown and HTML that it reads in labels, might act on.
func mermaidText(s string) string {
	runes := []rune(display.Text(s))
	if len(runes) > longestLabel {
		runes = append(runes[:longestLabel-1], '…')
	}
	var b strings.Builder
	for i, r := range runes {
		if unicode.IsLetter(r) || i > 0 && unicode.IsDigit(r) || strings.ContainsRune(" ./,()…", r) {
			b.WriteRune(r)
		} else {
			fmt.Fprintf(&b, "#%d;", r)
		}
	}
	return b.String()
}
