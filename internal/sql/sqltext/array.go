package sqltext

// This file reads tests of whether an array column holds an element.

// membership recognises x = ANY(c), x <> ALL(c), c @> x, array_position(c, x) IS NULL,
// and the functions of MySQL that say the same.
func membership(l tokens) (column token, element tokens, r relation, ok bool) {
	if array, element, found := l.Cut("@>"); found {
		column, ok = subject(array)
		return column, element, relation{operator: Contains}, ok
	}
	if name, args := call(l); name == "json_contains" && len(args) == 2 {
		column, ok = subject(args[0])
		return column, args[1], relation{operator: Contains}, ok
	}
	left, right, r, _ := cutRelation(l)
	name, args := call(left)
	array := right.From(1)
	switch {
	case r.operator == Equal && right.Starts("any"):
		element, r.operator = left, Contains
	case r.operator == NotEqual && right.Starts("all"):
		element, r.operator = left, Lacks
	case name == "array_position" && len(args) == 2 && right.Starts("null") && r.operator == Equal:
		array, element, r.operator = args[0], args[1], Lacks
	default:
		return token{}, nil, relation{}, false
	}
	column, ok = subject(array)
	return column, element, r, ok
}

// appendsIfAbsent recognises a CASE that leaves an array as it is when it holds an element already.
func appendsIfAbsent(branches tokens, isTarget func(token) bool) bool {
	parts := branches.From(1).Split("when", "then", "else")
	if !branches.Starts("when") || len(parts) != 3 {
		return false
	}
	test := bare(parts[0])
	isNegated := test.Take("not")
	column, _, r, ok := membership(bare(test))
	ifHeld := parts[1]
	if isNegated == (r.operator == Contains) {
		ifHeld = parts[2]
	}
	return ok && isTarget(column) && len(ifHeld) == 1 && isColumn(ifHeld[0]) && isTarget(ifHeld[0])
}
