package store

import (
	"slices"
	"strings"
	"time"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/library/outcome"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/sym"
)

// storeName names a collection or a map by its wiring, or by where it is kept.
func storeName(m *eval.Machine, handle *sym.Value) string {
	if handle = m.Concrete(handle); handle.Kind == sym.Pointer {
		handle = handle.Cell.Value
	}
	if handle.Kind != sym.Symbol {
		return ""
	}
	if !m.Program.Underlying(handle.Type).IsMap() {
		if texts := m.Wired(handle).Texts; len(texts) == 1 {
			return tableName(texts[0])
		}
	}
	node := m.NodeOf(handle)
	if node.Func != nil {
		return link.Short(node.Func.ID) + " " + link.Short(string(handle.Type))
	}
	return link.Short(node.ID())
}

// runKeyed runs an operation of a key-value store.
func (q *query) runKeyed(op *sym.Op, root *sym.Value) *sym.Op {
	f, key := q.Entry, sym.Nil
	if keys := q.From(f.Key); len(keys) > 0 {
		key = q.Snapshot(keys[0])
	}
	var table string
	switch {
	case op.InMemory:
		if table = storeName(q.Machine, q.At("recv")); table == "" {
			table = storeName(q.Machine, root)
		}
	case f.Table != "":
		table, key = keyFamily(q.Machine, q.At(f.Table)), sym.Concatenate(q.Snapshot(q.At(f.Table)), key)
	default:
		table = keyFamily(q.Machine, key)
	}
	access := keyed(q.Machine, table, verbs[q.verb], q.access.Conflict, key, q.Snapshot(q.At(f.Value)))
	switch q.verb {
	case catalog.Count:
		access.Outputs = []sqltext.Output{{Kind: sqltext.Count}}
	case catalog.Increment:
		access = keyed(q.Machine, table, sqltext.Insert, sqltext.Overwrite, key, operandsOf(q.Call))
		access.ConflictSet = []sym.Assignment{{Column: sym.ValueColumn, Value: access.Set[1].Value, Additive: true}}
	}
	op.Lifetime = lifetimeOf(q.Call)
	return emit(q.Machine, access, op)
}

func lifetimeOf(step *eval.Call) time.Duration {
	lifetime := step.Duration(step.At(step.Entry.Expiry))
	if step.Entry.Has(catalog.Seconds) {
		return lifetime * time.Second
	}
	return lifetime
}

// operandsOf is what a method is given, its receiver aside.
func operandsOf(c *eval.Call) *sym.Value {
	data := c.Data()
	return sym.Derive(data[min(1, len(data)):]...)
}

// keyFamily names the keys that one piece of code makes: "seen:*".
func keyFamily(m *eval.Machine, key *sym.Value) string {
	return strings.ReplaceAll(m.Spell(key), sqltext.Hole, "*")
}

func keyed(m *eval.Machine, table string, verb sqltext.Verb, conflict sqltext.Action, key, value *sym.Value) *sym.Access {
	a := &sym.Access{Verb: verb, Table: table, Keyed: true, KeyValue: true}
	if verb != sqltext.Insert {
		a.Where = []sym.Condition{{Column: sym.KeyColumn, Operator: sqltext.Equal, Values: []*sym.Value{m.Snapshot(key)}}}
		a.Outputs = []sqltext.Output{{Kind: sqltext.Column, Column: sym.ValueColumn}}
		return a
	}
	a.Set = []sym.Assignment{{Column: sym.KeyColumn, Value: m.Snapshot(key)}, {Column: sym.ValueColumn, Value: value}}
	if a.Conflict, a.ConflictColumns = conflict, []string{sym.KeyColumn}; conflict == sqltext.Overwrite {
		a.ConflictSet = a.Set[1:]
	}
	return a
}

// claim is a team's own guard. It reports a duplicate by its boolean, or else by its error.
func claim(c *eval.Call) *sym.Value {
	action := sqltext.Fail
	if slices.Contains(c.Results.Members(), ir.BoolType) {
		action = sqltext.Ignore
	}
	access := keyed(c.Machine, link.Short(c.ID), sqltext.Insert, action, c.At(c.Entry.Key), sym.Nil)
	return outcome.Results(c, emit(c.Machine, access, &sym.Op{Lifetime: c.Duration(c.At(c.Entry.Expiry))}))
}

// Expire gives the keys that were just written a lifetime.
func Expire(c *eval.Call) {
	c.Emit(&sym.Op{Kind: sym.Expire, Text: keyFamily(c.Machine, c.At(c.Entry.Key)), Lifetime: lifetimeOf(c)})
}
