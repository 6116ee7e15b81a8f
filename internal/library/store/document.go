package store

import (
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file reads the filters, updates and indexes of document stores.

// documentID is the field that every collection keeps unique.
const documentID = "_id"

func isOperator(name string) bool { return strings.HasPrefix(name, "$") }

// pairsOf lists the entries of a map with constant keys, or of an ordered document, which is a list of {Key, Value} or {Path, Value}.
func pairsOf(m *eval.Machine, v *sym.Value) []eval.Pair {
	pairs := m.Pairs(v)
	if list := m.Concrete(v); list.IsList() && m.Program.Fields(list.Cell.Type.Base()) == nil {
		items, _ := m.Elements(list)
		for _, item := range items {
			if item = m.Representative(item); item.Kind != sym.Record && (item.Foreign() == nil || !item.Foreign().Object) {
				break
			}
			for _, label := range []string{"Key", "Path"} {
				if name, ok := m.FieldPath(item, label).Constant(); ok && name != "" {
					pairs = append(pairs, eval.Pair{Name: name, Value: m.FieldPath(item, "Value")})
					break
				}
			}
		}
	}
	return pairs
}

var documentOperators = map[string]sqltext.Operator{
	"$eq": sqltext.Equal, "$in": sqltext.Equal, "$ne": sqltext.NotEqual, "$nin": sqltext.NotEqual,
	"$lt": sqltext.Less, "$lte": sqltext.Less, "$gt": sqltext.Greater, "$gte": sqltext.Greater,
}

// whereDocument reports whether a filter is a document.
func (q *query) whereDocument(filter *sym.Value, loose bool) bool {
	pairs := pairsOf(q.Machine, filter)
	for _, p := range pairs {
		if isOperator(p.Name) {
			branches, _ := q.Elements(p.Value)
			for _, branch := range branches {
				q.whereDocument(branch, loose || p.Name != "$and")
			}
			continue
		}
		tests := pairsOf(q.Machine, p.Value)
		if len(tests) == 0 {
			tests = []eval.Pair{{Name: "$eq", Value: p.Value}}
		}
		for _, test := range tests {
			c := sym.Condition{Column: p.Name, Operator: documentOperators[test.Name], Values: operands(q.Machine, test.Value), Loose: loose}
			if c.Inclusive = test.Name == "$lte" || test.Name == "$gte"; test.Name == "$exists" {
				if c.Operator, c.Values = sqltext.NotEqual, []*sym.Value{sym.NewText(sym.Null)}; test.Value.IsEmpty() {
					c.Operator = sqltext.Equal
				}
			}
			q.access.Where = append(q.access.Where, c)
		}
	}
	return len(pairs) > 0
}

// applyOperator reads one operator of an update document.
func (q *query) applyOperator(operator eval.Pair) {
	var set []sym.Assignment
	for _, field := range pairsOf(q.Machine, operator.Value) {
		set = append(set, assignment(q.Machine, field.Name, field.Value))
	}
	if len(set) == 0 {
		set = columnsOf(q.Machine, operator.Value)
		q.access.SetsMore = q.access.SetsMore || len(set) == 0
	}
	for _, a := range set {
		switch operator.Name {
		case "$inc", "$mul", "$push":
			a.Additive = true
		case "$unset":
			a.Value = sym.NewText(sym.Null)
		case "$setOnInsert":
			continue
		}
		q.access.Set = append(q.access.Set, a)
	}
}

// upsert turns an update-or-insert into an insert on its filter.
func (q *query) upsert(op *sym.Op) *sym.Op {
	a := &q.access
	a.Verb, a.Keyed, a.ConflictSet = sqltext.Insert, true, a.Set
	for _, c := range a.Where {
		if c.Operator == sqltext.Equal && len(c.Values) == 1 {
			a.Set = append(a.Set, sym.Assignment{Column: c.Column, Value: c.Values[0]})
			a.ConflictColumns = append(a.ConflictColumns, c.Column)
		} else {
			a.ConflictWhere = append(a.ConflictWhere, c)
		}
	}
	if a.Where = nil; len(a.ConflictSet) == 0 {
		a.Conflict = sqltext.Ignore
	}
	// One that returns a document gives the one that was there, unless it is told otherwise.
	if emit(q.Machine, a, op); q.needsRow && q.Entry.Has(catalog.Document) {
		op.Returned = q.Or(op.Exists, logic.Of(q.returnsNew))
	}
	return op
}

// uniqueKeyOf applies an index model's options, and lists its keys if it is unique.
func (q *query) uniqueKeyOf(model *sym.Value) (columns []string) {
	options, _ := q.Chain(q.FieldPath(model, "Options"))
	for _, option := range options {
		q.apply(option)
	}
	if !q.unique {
		return nil
	}
	for _, key := range pairsOf(q.Machine, q.FieldPath(model, "Keys")) {
		columns = append(columns, key.Name)
	}
	return columns
}

// nameNewDocument gives an insert the ID that the steps before it chose, together with those of the documents that it lies under.
func (q *query) nameNewDocument() {
	a := &q.access
	var path []*sym.Value
	for _, c := range a.Where {
		path = append(path, c.Values...)
	}
	if len(path) > 0 {
		a.Set, a.Where = append(a.Set, sym.Assignment{Column: documentID, Value: sym.Concatenate(path...)}), nil
	}
}

// FieldOfDocument returns the result of reading a stored document as a map, and nil for any other use of a map.
func FieldOfDocument(m *eval.Machine, use eval.MapUse) *sym.Value {
	name, isConstant := use.Key.Constant()
	if use.Verb != sqltext.Select || !isConstant {
		return nil
	}
	row := use.Map.Stored()
	if row == nil || row.Column != "" || row.Op.Access == nil || row.Op.Access.Identity == "" {
		return nil
	}
	field := m.Field(use.Map, ir.Member{Owner: ir.ParamType, Name: name}, use.Type)
	return sym.Gather(field, sym.NewBool(m.Truth(field)))
}
