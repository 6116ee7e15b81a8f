package sqltext

import (
	"strings"

	"github.com/idemlint/idemlint/internal/sql/sqltoken"
)

// assignments reads a SET list.
func (s scope) assignments(l tokens) (set []Assign, incomplete bool) {
	s.failed = s.failed || len(l) == 0
	for _, item := range l.Split(",") {
		left, value, ok := item.Cut("=")
		incomplete = incomplete || left.Has(sqltoken.Hole) || endsInHole(value)
		if endsInHole(value) {
			value = value[:len(value)-1]
		}
		target := left.At(len(left) - 1)
		switch {
		case target.Kind == sqltoken.Hole:
		case !ok || len(value) == 0:
			s.failed = true
		case target.Kind == sqltoken.Parens:
			set = append(set, s.assignRow(target.Items.Split(","), value)...)
		case target.Kind == sqltoken.Brackets && len(left) > 1: // counts[1] = ...
			set = append(set, s.assign(left[0], value))
		case target.Name() == "" || len(left) > 1 && !left.Has(sqltoken.Hole):
			s.failed = true
		default:
			set = append(set, s.assign(target, value))
		}
	}
	return set, incomplete
}

// assignRow reads (a, b) = (x, y) and (a, b) = (SELECT x, y ...).
func (s scope) assignRow(columns []tokens, l tokens) []Assign {
	l.Take("row")
	values := l.At(0).Items.Split(",")
	if isSubquery(l.At(0)) {
		values, _ = subqueryList(l[0])
	}
	if len(values) != len(columns) {
		s.failed = true
		return nil
	}
	var set []Assign
	for i, column := range columns {
		set = append(set, s.assign(column.At(0), values[i]))
	}
	return set
}

func (s scope) assign(column token, l tokens) Assign {
	isTarget := func(t token) bool {
		if column.Qualifier != "" && t.Qualifier != "" {
			return t.Name() == column.Name() && t.Qualifier == column.Qualifier
		}
		return t.Name() == column.Name() && s.isOwn(t)
	}
	a := Assign{Column: column.Name(), Value: s.value(column, l), Additive: s.reuse(l, isTarget) == compounds}
	a.OnlyAddsArg = len(l) == 3 && isTarget(l[0]) && l[1].Is("+", "-") && len(a.Value.Args) == 1
	a.Joins = len(l) > 2 && isTarget(l[0]) && l[1].Is("||")
	return a
}

// reuse is what an expression does with the stored value that it replaces.
type reuse int

const (
	ignores   reuse = iota
	settles         // reads it, but a second run gives the same result
	compounds       // builds on it
)

func (s scope) reuse(l tokens, isTarget func(token) bool) reuse {
	l = bare(l)
	result, builds := ignores, false
	for i := 0; i < len(l); i++ {
		t := l[i]
		switch {
		case t.Is("::"):
			i++
		case t.Is("not") && i == 0, t.Is("+", "-", "*", "/", "%", "^", "#", "<<", ">>", "div"):
			builds = true
		case t.Is("||"):
			builds = builds || !isJSONObject(l[i+1:]) && !defaultsToJSONObject(l.At(i-1))
		case t.Is("array") && isSubquery(l.At(i+1)):
			// This is no call: the subquery is read next.
		case isCall(l[i:]):
			i++
			result = max(result, s.reuseInCall(t.Name(), l[i].Items, isTarget))
		case isSubquery(t):
			result = max(result, s.reuseInSubquery(t, isTarget))
		case t.Kind == sqltoken.Case && appendsIfAbsent(t.Items, isTarget):
			result = max(result, settles)
		case t.Kind == sqltoken.Case:
			for _, branch := range t.Items.Split("when") {
				if _, outcomes, ok := branch.Cut("then"); ok {
					result = max(result, s.reuseInAny(outcomes.Split("else"), isTarget))
				}
			}
		case len(t.Items) > 0:
			result = max(result, s.reuseInAny(t.Items.Split(","), isTarget))
		case isColumn(t) && isTarget(t):
			result = max(result, settles)
		}
	}
	if builds && result != ignores {
		return compounds
	}
	return result
}

func (s scope) reuseInAny(items []tokens, isTarget func(token) bool) reuse {
	result := ignores
	for _, l := range items {
		result = max(result, s.reuse(l, isTarget))
	}
	return result
}

func (s scope) reuseInCall(name string, l tokens, isTarget func(token) bool) reuse {
	args := l.Split(",")
	switch {
	case name == "values" || len(args) == 0:
		return ignores
	case name == "if" || name == "iif":
		return s.reuseInAny(args[1:], isTarget)
	}
	result := s.reuseInAny(args, isTarget)
	if result == settles && !idempotentFunctions[name] {
		return compounds
	}
	return result
}

// reuseInSubquery looks at the select list, where a bare name means the
// subquery's own table.
func (s scope) reuseInSubquery(t token, isTarget func(token) bool) reuse {
	list, from := subqueryList(t)
	result := s.reuseInAny(list, func(t token) bool {
		if len(from) > 0 && from[0].Name() == s.table {
			t.Qualifier = ""
		} else if len(from) > 0 && t.Qualifier == "" {
			return false
		}
		return isTarget(t)
	})
	if t.Items.Starts("select", "distinct", "unnest") {
		return min(result, settles) // a union of sets
	}
	return result
}

// isJSONObject reports whether l starts with a JSON object, which || merges
// rather than appends.
func isJSONObject(l tokens) bool {
	if l.At(0).Kind == sqltoken.String {
		text := l[0].Text
		return strings.HasPrefix(text, "{") && strings.Contains(text, ":")
	}
	return l.At(0).Is("jsonb_build_object", "json_build_object", "hstore")
}

// defaultsToJSONObject recognises the arguments of COALESCE(meta, '{}'::jsonb).
func defaultsToJSONObject(args token) bool {
	_, fallback, _ := args.Items.Cut(",")
	return fallback.At(0).Text == "{}" && fallback.At(2).Is("jsonb")
}
