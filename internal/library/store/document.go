package store

import (
	"slices"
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

// documentPath is the field by which a Firestore query compares references, not IDs.
const documentPath = "__name__"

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
			c := sym.Condition{Column: tableName(p.Name), Operator: documentOperators[test.Name], Values: operands(q.Machine, test.Value), Loose: loose}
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

// comparisons are the operators of the stores that take one as text.
var comparisons = map[string]sqltext.Operator{
	"=": sqltext.Equal, "==": sqltext.Equal, "in": sqltext.Equal, "<>": sqltext.NotEqual, "!=": sqltext.NotEqual, "not-in": sqltext.NotEqual,
	"<": sqltext.Less, "<=": sqltext.Less, ">": sqltext.Greater, ">=": sqltext.Greater,
}

func isInclusive(comparison string) bool { return comparison == "<=" || comparison == ">=" }

// whereCompared adds a filter on one field. Unless its field and operator can be read, neither can the query.
func (q *query) whereCompared(field, comparison string, v *sym.Value) {
	operator, isKnown := comparisons[comparison]
	if !isKnown || field == "" || field == documentPath || strings.Contains(field, sqltext.Hole) {
		q.isUnreadable = true
		return
	}
	q.access.Where = append(q.access.Where, sym.Condition{Column: tableName(field), Operator: operator, Values: operands(q.Machine, v), Inclusive: isInclusive(comparison)})
}

// stagesOf is pairsOf for an update, which may also be a pipeline: a list of documents.
func (q *query) stagesOf(update *sym.Value) []eval.Pair {
	pairs := pairsOf(q.Machine, update)
	if len(pairs) > 0 || !q.Entry.Has(catalog.Document) || !q.Concrete(update).IsList() {
		return pairs
	}
	stages, _ := q.Elements(update)
	for _, stage := range stages {
		pairs = append(pairs, slices.DeleteFunc(pairsOf(q.Machine, stage), func(p eval.Pair) bool { return !isOperator(p.Name) })...)
	}
	return pairs
}

// applyOperator reads one operator of an update document.
func (q *query) applyOperator(operator eval.Pair) {
	var set []sym.Assignment
	for _, field := range pairsOf(q.Machine, operator.Value) {
		a := assignment(q.Machine, field.Name, field.Value)
		a.Additive = a.Additive || buildsOnField(q.Machine, field)
		set = append(set, a)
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

// addingExpressions are those of an update pipeline that change a field again each time that they run on it.
var addingExpressions = []string{"$add", "$subtract", "$multiply", "$sum", "$concatArrays"}

// buildsOnField recognises a pipeline's expression that computes a field from itself, as n: {$add: ["$n", 1]}.
func buildsOnField(m *eval.Machine, field eval.Pair) bool {
	isOwnValue := func(v *sym.Value) bool { return v.Kind == sym.Text && v.Text == "$"+field.Name }
	return slices.ContainsFunc(pairsOf(m, field.Value), func(expression eval.Pair) bool {
		return slices.Contains(addingExpressions, expression.Name) && m.Snapshot(expression.Value).Contains(0, isOwnValue)
	})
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

// referredTable stands for the table that a document was read from, which only a trace shows.
const referredTable = "(document)"

// byReference is the step that a document's reference stands for. Its argument is the ID.
var byReference = &catalog.Function{Does: catalog.Query, Table: "=" + referredTable, Column: "=" + documentID, Where: "arg1"}

// ReferenceField returns a query for the document that a field refers to, or nil for any other field.
func ReferenceField(m *eval.Machine, part *sym.Value, f *catalog.Function) *sym.Value {
	if f == nil || f.Does != catalog.RowRef || !part.From(sym.FromStore) {
		return nil
	}
	part.Source.Column, part.NonEmpty = documentID, true
	step := &sym.Step{ID: part.Source.Member.ID(), Entry: byReference, Args: []*sym.Value{part}, Signature: sym.Signature{Results: part.Type}}
	return m.Recall(step).Builder()
}

// settleReferredTable gives an access through a reference the table of the read that returned it.
func settleReferredTable(a *sym.Access) {
	id := keyOf(a)
	if i := slices.IndexFunc(a.Set, func(set sym.Assignment) bool { return set.Column == documentID }); i >= 0 {
		id = a.Set[i].Value
	}
	for _, part := range id.Sources() {
		if row := part.Stored(); row != nil && row.Column == documentID && row.Op.Access != nil {
			a.Table = row.Op.Access.Table
		}
	}
}
