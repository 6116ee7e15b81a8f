package trace

import (
	"strings"
	"time"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
)

// storeName names a collection or a map by its wiring, or by where it is kept.
func (m *machine) storeName(handle *Value) string {
	if handle.kind == pointer {
		handle = handle.cell.value
	}
	if handle.kind != symbol {
		return ""
	}
	if texts := m.wired(handle).Texts; len(texts) == 1 && !strings.HasPrefix(handle.typ, "map]") {
		return tableName(texts[0])
	}
	if node := handle.Source.node; node.Func != nil {
		return link.Short(node.Func.ID) + " " + handle.typ[strings.LastIndexByte(handle.typ, '/')+1:]
	}
	return link.Short(handle.Source.node.ID())
}

// runKeyed runs an operation of a key-value store.
func (q *query) runKeyed(op *Op, root *Value) *Op {
	keys := q.from(q.f.Key)
	if len(keys) == 0 {
		keys = []*Value{zero}
	}
	key := q.snapshot(keys[0])
	table := keyFamily(q.spell(key))
	switch {
	case op.InMemory:
		if table = q.storeName(q.receiver.unboxed()); table == "" {
			table = q.storeName(root)
		}
	case q.f.Table != "":
		table, key = keyFamily(q.spell(q.at(q.f.Table))), concatenate(q.snapshot(q.at(q.f.Table)), key)
	}
	access := q.keyed(table, verbs[q.verb], q.Conflict, key, q.snapshot(q.at(q.f.Value)))
	switch q.verb {
	case catalog.Count:
		access.outputs = []sqltext.Output{{Kind: sqltext.Count}}
	case catalog.Increment:
		access = q.keyed(table, sqltext.Insert, sqltext.Overwrite, key, compose(derived, q.data()[1:]...))
		access.ConflictSet = []Assignment{{Column: keyedValue, Value: access.Set[1].Value, Additive: true}}
	}
	op.Lifetime = q.duration(q.at(q.f.Expiry))
	return q.access(access, op)
}

// keyFamily names the keys that one piece of code makes: "seen:*".
func keyFamily(pattern string) string { return strings.ReplaceAll(pattern, hole, "*") }

// The columns of a key-value store.
const (
	keyedKey   = "key"
	keyedValue = "value"
)

func (m *machine) keyed(table string, verb sqltext.Verb, conflict sqltext.Action, key, value *Value) *Access {
	a := &Access{Verb: verb, Table: table, Keyed: true, KeyValue: true}
	if verb != sqltext.Insert {
		a.Where = []Condition{{Column: keyedKey, Operator: sqltext.Equal, Values: []*Value{m.snapshot(key)}}}
		a.outputs = []sqltext.Output{{Kind: sqltext.Column, Column: keyedValue}}
		return a
	}
	a.Set = []Assignment{{Column: keyedKey, Value: m.snapshot(key)}, {Column: keyedValue, Value: value}}
	if a.Conflict, a.ConflictColumns = conflict, []string{keyedKey}; conflict == sqltext.Overwrite {
		a.ConflictSet = a.Set[1:]
	}
	return a
}

// duration reads a constant time.Duration; zero if there is none.
func (m *machine) duration(v *Value) time.Duration {
	n, ok := m.likeliest(v).integer()
	if wired := m.wired(v); !ok && len(wired.Texts) == 1 && !wired.Varies {
		n, _ = (&Value{kind: numberKind, text: wired.Texts[0]}).integer()
	}
	return time.Duration(max(n, 0))
}
