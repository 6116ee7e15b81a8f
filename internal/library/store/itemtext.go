package store

import (
	"regexp"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file reads DynamoDB's condition and update expressions.

var (
	// itemCall matches a function of an attribute, and itemComparison an attribute that is compared with a placeholder.
	itemCall       = regexp.MustCompile(`(?i)^(not\s+)?(\w+)\s*\(\s*([#\w.]+)\s*(?:,\s*(:\w+)\s*)?\)?$`)
	itemComparison = regexp.MustCompile(`^([#\w.]+)\s*(=|<>|<=?|>=?)\s*(:\w+)$`)
	conjunction    = regexp.MustCompile(`(?i)\s+(and|or)\s+`)
	disjunction    = regexp.MustCompile(`(?i)\sor\s`)
	updateClause   = regexp.MustCompile(`(?i)(?:^|\s)(set|add|remove|delete)\s`)
	placeholder    = regexp.MustCompile(`:\w+`)
	// updateAction matches up to a comma that is outside brackets.
	updateAction = regexp.MustCompile(`(?:[^,(]|\((?:[^()]|\([^()]*\))*\))+`)
)

// attribute resolves a name that may be a placeholder, such as #status.
func (r *itemRequest) attribute(name string) string {
	if built := r.placeholders[name]; built != nil {
		return tableName(r.Spell(built))
	}
	for _, p := range r.Pairs(r.FieldPath(r.input, "ExpressionAttributeNames")) {
		if p.Name == name {
			name = r.Spell(p.Value)
		}
	}
	return tableName(name)
}

// typedValue returns what a placeholder such as :amount stands for.
func (r *itemRequest) typedValue(name string) *sym.Value {
	if built := r.placeholders[name]; built != nil {
		return built
	}
	for _, p := range r.Pairs(r.FieldPath(r.input, "ExpressionAttributeValues")) {
		if p.Name == name {
			return p.Value
		}
	}
	return r.Symbol(sym.FromUnknown, "")
}

func (r *itemRequest) value(name string) *sym.Value {
	return r.Snapshot(r.plain(r.typedValue(name))).Unboxed()
}

// conditions reads the tests of an expression, and reports whether it could.
func (r *itemRequest) conditions(text string) (conditions []sym.Condition, isRead bool) {
	if text == "" {
		return nil, true
	}
	for _, test := range conjunction.Split(text, -1) {
		c, ok := r.condition(strings.TrimRight(strings.TrimLeft(test, "( \n\t"), ") \n\t"))
		if !ok {
			return nil, false
		}
		conditions = append(conditions, c)
	}
	if !disjunction.MatchString(text) {
		return conditions, true
	}
	// "Missing, or else" only lets the first write through, so the other test decides about a repeat.
	if missing := absence(conditions); len(conditions) == 2 && (missing == conditions[1].Column || r.writes(missing)) {
		return conditions[1:], true
	}
	return nil, false
}

// writes reports whether an item has an attribute once the request has succeeded.
func (r *itemRequest) writes(attribute string) bool {
	given := append(r.attributes(r.FieldPath(r.input, "Key")), r.attributes(r.FieldPath(r.input, "Item"))...)
	return slices.ContainsFunc(given, func(set sym.Assignment) bool { return set.Column == attribute })
}

func (r *itemRequest) condition(test string) (c sym.Condition, isRead bool) {
	if parts := itemComparison.FindStringSubmatch(test); parts != nil {
		return sym.Condition{Column: r.attribute(parts[1]), Operator: comparisons[parts[2]], Values: []*sym.Value{r.value(parts[3])}, Inclusive: isInclusive(parts[2])}, true
	}
	parts := itemCall.FindStringSubmatch(test)
	if parts == nil {
		return c, false
	}
	c = sym.Condition{Column: r.attribute(parts[3]), Operator: sqltext.Equal, Values: []*sym.Value{sym.NewText(sym.Null)}}
	isNegated := parts[1] != ""
	switch parts[2] {
	case "attribute_not_exists":
	case "attribute_exists":
		isNegated = !isNegated
	case "contains":
		c.Values[0] = r.value(parts[4])
	default:
		return c, false
	}
	if isNegated {
		c.Operator = sqltext.NotEqual
	}
	return c, true
}

// updates reads the assignments of an expression, and reports whether it could.
func (r *itemRequest) updates(text string) (set []sym.Assignment, isRead bool) {
	if strings.Contains(text, sqltext.Hole) {
		return nil, false
	}
	clauses := updateClause.Split(text, -1)[1:]
	for i, keyword := range updateClause.FindAllStringSubmatch(text, -1) {
		for _, action := range updateAction.FindAllString(clauses[i], -1) {
			if words := strings.Fields(strings.Replace(action, "=", " ", 1)); len(words) > 0 {
				set = append(set, r.update(strings.ToLower(keyword[1]), words[0], strings.Join(words[1:], " ")))
			}
		}
	}
	return set, len(set) > 0
}

func (r *itemRequest) update(keyword, target, source string) sym.Assignment {
	a := sym.Assignment{Column: r.attribute(target), Value: sym.NewText(sym.Null)}
	var values []*sym.Value
	for _, name := range placeholder.FindAllString(source, -1) {
		values = append(values, r.value(name))
	}
	switch {
	case keyword == "remove" || keyword == "delete":
		return a
	case len(values) == 1:
		a.Value = values[0]
	default:
		a.Value = sym.Derive(values...)
	}
	if keyword == "add" {
		// Adding to a set a second time changes nothing.
		members, _ := r.Elements(a.Value)
		if a.Additive = a.Value.Kind != sym.Collection && !r.Program.Underlying(a.Value.Type).IsList(); !a.Additive && len(members) == 1 {
			a.Value = members[0]
		}
		return a
	}
	names := strings.FieldsFunc(source, func(c rune) bool { return strings.ContainsRune(" (),+-", c) })
	a.Additive = slices.Contains(names, target) && (strings.ContainsAny(source, "+-") || slices.Contains(names, "list_append"))
	return a
}
