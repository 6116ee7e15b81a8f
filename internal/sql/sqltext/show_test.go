package sqltext

import (
	"fmt"
	"strings"
)

// show writes a statement on one line, leaving out what is zero.
func show(s Statement) string {
	words := []string{[]string{"unknown", "select", "insert", "update", "delete", "begin", "commit", "rollback", "other"}[s.Verb]}
	add := func(when bool, word string) {
		if when {
			words = append(words, word)
		}
	}
	add(s.Table != "", s.Table)
	add(s.Set != nil, "set"+showEach(s.Set, showAssign))
	add(s.SetIncomplete, "set...")
	add(s.Where != nil, "where"+showEach(s.Where, showCond))
	add(s.WhereIncomplete, "where...")
	add(s.Conflict.Action != Fail, []string{"", "ignore", "overwrite"}[s.Conflict.Action])
	add(s.Conflict.Columns != nil, fmt.Sprint("on", s.Conflict.Columns))
	add(s.Conflict.Set != nil, showEach(s.Conflict.Set, showAssign))
	add(s.Conflict.Where != nil, "if"+showEach(s.Conflict.Where, showCond))
	if s.NotExists != nil {
		add(true, "unless("+show(*s.NotExists)+")")
	}
	add(s.After != 0, fmt.Sprint("after", s.After))
	add(s.Outputs != nil, "out"+showEach(s.Outputs, showOutput))
	add(s.RowLock, "rowlock")
	add(s.Advisory != NoAdvisory, []string{"", "lock", "trylock", "unlock", "txlock", "trytxlock"}[s.Advisory])
	add(s.Window != 0, s.Window.String())
	return strings.Join(words, " ")
}

func showEach[T any](items []T, show func(T) string) string {
	var shown []string
	for _, item := range items {
		shown = append(shown, show(item))
	}
	return "[" + strings.Join(shown, " ") + "]"
}

func showAssign(a Assign) string {
	if a.Additive {
		return a.Column + "+=" + showExpr(a.Value)
	}
	return a.Column + "=" + showExpr(a.Value)
}

// showCond marks an alternative with | and a joined table's column with a dot.
func showCond(c Cond) string {
	text := c.Column + []string{"~", "=", "!=", "<", ">", " has ", " lacks "}[c.Operator]
	if c.Inclusive {
		text += "="
	}
	if c.Foreign {
		text = "." + text
	}
	if c.Alternative {
		text = "|" + text
	}
	if len(c.Values) == 1 {
		return text + showExpr(c.Values[0])
	}
	return text + showEach(c.Values, showExpr)
}

func showExpr(e Expr) string {
	if e.IsLiteral {
		return "'" + e.Literal + "'"
	}
	parts := append([]string{}, e.Columns...)
	for _, arg := range e.Args {
		if arg.Index < 0 {
			parts = append(parts, ":"+arg.Name)
		} else {
			parts = append(parts, fmt.Sprint("#", arg.Index))
		}
	}
	if e.Fresh {
		parts = append(parts, "FRESH")
	}
	if e.Hidden {
		parts = append(parts, "HIDDEN")
	}
	return strings.Join(parts, ",")
}

func showOutput(o Output) string {
	kind := []string{"other:", "", "*", "count:", "exists:", "notexists:", "aggregate:"}[o.Kind]
	return strings.TrimSuffix(kind+o.Column, ":")
}
