package store

import (
	"cmp"
	"slices"
	"time"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/library/orm"
	"github.com/idemlint/idemlint/internal/library/outcome"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file runs the queries that an ORM or a builder puts together.

var verbs = map[catalog.Verb]sqltext.Verb{
	catalog.Read: sqltext.Select, catalog.Count: sqltext.Select, catalog.Insert: sqltext.Insert,
	catalog.Update: sqltext.Update, catalog.Increment: sqltext.Update, catalog.Delete: sqltext.Delete,
}

func (q *query) runBuilt(op *sym.Op, root *sym.Value) *sym.Op {
	a := &q.access
	q.findTable(root)
	if q.verb == catalog.Save {
		q.resolveSave()
	}
	if a.Verb = verbs[q.verb]; a.Verb == sqltext.Unknown || a.Table == "" || q.isUnreadable {
		op.Kind, op.Text, op.Value = sym.Unreadable, link.Short(q.ID), sym.Derive(q.Data()...)
		op.RepeatsSafely = a.Verb == sqltext.Select || a.Verb == sqltext.Delete
		return q.Attempt(op)
	}
	if a.Generated, a.PrimaryKey = orm.DefaultKey, cmp.Or(q.table(a.Table).PrimaryKey, orm.DefaultKey); q.Entry.Has(catalog.Document) {
		a.Identity, a.PrimaryKey = documentID, documentID
	}
	if q.verb == catalog.Count {
		a.Outputs = []sqltext.Output{{Kind: sqltext.Count}}
	}
	if q.row != nil {
		q.setRow(q.row)
	} else if a.Verb == sqltext.Insert && len(a.Set) == 0 {
		a.SetsMore = true
	}
	q.fillOffered()
	op.Lifetime, a.HidesTarget = q.lifetime, q.unique && a.Verb == sqltext.Insert
	switch {
	case a.Verb == sqltext.Update && a.Conflict == sqltext.Overwrite:
		return q.upsert(op)
	case a.Verb == sqltext.Insert && len(a.Where) > 0 && a.Conflict == sqltext.Ignore:
		return q.findOrCreate(op)
	case a.Verb == sqltext.Insert && q.Entry.Has(catalog.Document):
		q.nameNewDocument()
	}
	applyTableConflict(a, q.table(a.Table))
	return emit(q.Machine, a, op)
}

func (q *query) findTable(root *sym.Value) {
	a := &q.access
	if q.model != nil {
		a.Table = cmp.Or(a.Table, q.Program.ORM.Table(q.ModelType(q.model)))
	}
	if a.Table == "" && q.Entry.Has(catalog.Document) {
		a.Table = storeName(q.Machine, root)
	}
	if a.Table == "" && sym.AnyAdditive(a.Set) {
		a.Table = "a table" // which one is not known, but what a repeat does is
	}
}

// resolveSave makes an update of a stored row, an upsert of a new one with a key, and an insert of any other.
func (q *query) resolveSave() {
	if q.verb = catalog.Insert; q.model == nil {
		return
	}
	hasKey := func(a sym.Assignment) bool { return a.Column == orm.DefaultKey && !a.Value.IsEmpty() }
	if !isNew(q.Machine, q.model) {
		q.verb = catalog.Update
	} else if slices.ContainsFunc(columnsOf(q.Machine, q.model), hasKey) {
		q.access.Conflict = sqltext.Overwrite
	}
}

// findOrCreate is a lookup, and an insert only if it finds nothing.
func (q *query) findOrCreate(op *sym.Op) *sym.Op {
	a := &q.access
	lookup := emit(q.Machine, &sym.Access{Verb: sqltext.Select, Table: a.Table, Where: a.Where}, &sym.Op{Tx: op.Tx})
	for _, c := range a.Where {
		a.Set = append(a.Set, sym.Assignment{Column: c.Column, Value: sym.Derive(c.Values...)})
	}
	a.Conflict, a.Where = sqltext.Fail, nil
	return q.unless(lookup, a, op)
}

// isNew reports whether a row was made by the program and not read from the store.
func isNew(m *eval.Machine, row *sym.Value) bool {
	v := m.Concrete(m.Open(row))
	for v.Kind == sym.Record {
		v = m.Concrete(v.Args[0])
	}
	return v.Kind == sym.Zero || v.Kind == sym.Collection
}

// setRow writes a struct's columns. An update that lists its own columns writes only those.
func (q *query) setRow(row *sym.Value) {
	a := &q.access
	if a.Verb == sqltext.Update && len(a.Set) > 0 || a.Verb == sqltext.Select || a.Verb == sqltext.Delete {
		return
	}
	columns := columnsNamed(q.Machine, row, q.access.NamedByJSON)
	if a.Verb == sqltext.Update && isNew(q.Machine, row) {
		columns = slices.DeleteFunc(columns, func(a sym.Assignment) bool { return a.Value == sym.Nil })
	}
	if a.Verb == sqltext.Insert && a.Conflict != sqltext.Fail && len(a.Set) > 0 {
		a.Conflict, a.ConflictSet, a.Set = sqltext.Overwrite, a.Set, nil
	}
	a.Set, a.SetsMore = append(a.Set, columns...), len(columns) == 0
}

// fillGeneratedKey gives an inserted struct the key that the store generates.
func (q *query) fillGeneratedKey(op *sym.Op) {
	p := q.Concrete(q.row)
	if p.Kind != sym.Pointer {
		return
	}
	for _, column := range q.Program.ORM.Columns(p.Cell.Type) {
		if field, typ := column.Path[0], column.Field.Type; column.Name == orm.DefaultKey && len(column.Path) == 1 && q.Field(p, field, typ) == sym.Nil {
			key := outcome.Row(q.Machine, op, typ)
			key.Source.Column = column.Name
			q.StoreWhen(op.Returned, q.FieldAddress(p, field, typ), key)
		}
	}
}

// columnsOf lists the columns of a struct, or of the first in a list.
func columnsOf(m *eval.Machine, row *sym.Value) []sym.Assignment { return columnsNamed(m, row, false) }

func columnsNamed(m *eval.Machine, row *sym.Value, byJSON bool) (set []sym.Assignment) {
	typ := m.TypeOf(row)
	if list := m.Program.Underlying(typ.Deref()); list.IsList() {
		if row = m.Concrete(row); typ.IsPointer() {
			row = m.Load(row)
		}
		rows, _ := m.Elements(row)
		if len(rows) == 0 || m.Program.Underlying(m.TypeOf(rows[0])).IsList() {
			return nil
		}
		if row, typ = rows[0], list.Base(); m.Program.Fields(typ) == nil {
			typ = m.TypeOf(row)
		}
	}
	for _, column := range m.Program.ORM.Columns(typ) {
		v := row
		for _, field := range column.Path {
			v = m.Field(v, field, m.Program.Field(field).Type)
		}
		if byJSON {
			column.Name = orm.JSONName(column.Field)
		}
		a := assignment(m, column.Name, v)
		a.NeverNull = m.Program.Underlying(column.Field.Type).IsBasic() && !orm.OmitsZero(column.Field)
		set = append(set, a)
	}
	return set
}

// declareUnique records a unique key of an ent schema or a Mongo index.
func (s *Models) declareUnique(c *eval.Call) {
	q := &query{Call: c, Models: s}
	steps, root := c.Chain(c.Receiver)
	var columns []string
	for _, step := range steps {
		q.apply(step)
		for _, name := range step.From(step.Entry.Column) {
			if column, ok := name.Constant(); ok && column != "" {
				columns = append(columns, column)
			}
		}
	}
	if c.Entry.Value == "" {
		c.Emit(&sym.Op{Kind: sym.Declare, Access: &sym.Access{ConflictColumns: columns}})
		return
	}
	models := []*sym.Value{c.At(c.Entry.Value)}
	if c.Representative(models[0]).Kind == sym.Pointer {
		models, _ = c.Elements(models[0])
	}
	for _, model := range models {
		index := &query{Call: c, Models: s}
		declared := &sym.Access{Table: cmp.Or(q.access.Table, storeName(c.Machine, root)), ConflictColumns: index.uniqueKeyOf(model)}
		c.Emit(&sym.Op{Kind: sym.Declare, Access: declared, Value: c.Snapshot(model), Lifetime: index.lifetime * time.Second})
	}
}
