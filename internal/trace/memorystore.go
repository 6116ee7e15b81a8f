package trace

import (
	"strings"

	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
)

// A map that outlives a delivery, and is keyed on it, is a store like any other.

// memoryTable names such a map, or returns "".
func (m *machine) memoryTable(container, key *Value) string {
	container = m.likeliest(container)
	if m.Mode == Consumer && container.kind == pointer && m.loop != nil && m.loop.Outer == nil && container.cell.bornAt <= m.loop.started && m.snapshot(key).Origins&FromDelivery != 0 {
		return "a local " + strings.Replace(container.cell.typ, "]", " of ", 1)
	}
	lasting := container.kind == symbol && container.Origins&(FromParam|FromGlobal) != 0 && container.Origins&FromDelivery == 0
	if !m.Mode.delivers() || !lasting || m.snapshot(key).Origins&(FromDelivery|FromProvider) == 0 {
		return ""
	}
	return m.storeName(container)
}

func (m *machine) readMap(from, key *Value, typ string) *Value {
	if name, ok := key.Constant(); ok && (from.kind == symbol && from.Origins == FromRequest && strings.Contains(from.Source.node.Name, "Header") ||
		m.Mode.delivers() && m.program.Catalog.ProviderSigning(name) != nil) {
		header := m.header(name)
		return gather([]*Value{header, boolean(m.truth(header))})
	}
	table := m.memoryTable(from, key)
	if wired := m.wired(m.likeliest(from)); table == "" || len(wired.Funcs) > 0 || m.program.Type(typ) != nil && m.program.Type(typ).Interface {
		return m.lookUp(from, key)
	}
	op := m.access(m.keyed(table, sqltext.Select, sqltext.Fail, key, nil), &Op{InMemory: true})
	value := m.row(op, typ)
	if source := m.likeliest(from).Source; source != nil {
		value.Source.node = source.node
	}
	if typ == "bool" {
		value = boolean(logic.True)
	} else if m.program.Type(typ) == nil {
		value.Source.Column = keyedValue
	}
	return gather([]*Value{choose(op.Exists, value, zero), boolean(op.Exists)})
}

func (m *machine) writeMap(to, key, value *Value) {
	table := m.memoryTable(to, key)
	if table == "" {
		m.setEntry(to, key, value)
		return
	}
	a := m.keyed(table, sqltext.Insert, sqltext.Overwrite, key, m.snapshot(value))
	a.ConflictSet = []Assignment{m.memoryAssignment(keyedValue, value)}
	m.access(a, &Op{InMemory: true})
}

// memoryAssignment takes a step of one for a statistic, not for a balance.
func (m *machine) memoryAssignment(column string, v *Value) Assignment {
	a := m.assignment(column, v)
	if a.Additive && a.Value.kind == sum {
		step, known := a.Value.args[1].integer()
		a.Additive = !known || step != 1
	}
	return a
}

func (m *machine) deleteFromMap(from, key *Value) {
	if table := m.memoryTable(from, key); table != "" {
		m.access(m.keyed(table, sqltext.Delete, sqltext.Fail, key, nil), &Op{InMemory: true})
	}
}

// noteMemoryUpdate records a store to a field of a row that such a map holds.
func (m *machine) noteMemoryUpdate(c *cell, v *Value) {
	owner := c.top().value
	if source := owner.Stored(); source != nil && source.Op.InMemory && owner.cell == c.top() {
		read := source.Op.Access
		set := []Assignment{m.memoryAssignment(m.program.ColumnOf(c.field), v)}
		m.access(&Access{Verb: sqltext.Update, Table: read.Table, Where: read.Where, Set: set, Keyed: true}, &Op{InMemory: true})
	}
}
