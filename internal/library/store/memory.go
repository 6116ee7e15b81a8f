package store

import (
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/library/orm"
	"github.com/idemlint/idemlint/internal/library/outcome"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/sym"
)

// A map that outlives a delivery, and is keyed on it, is a store like any other.

// memoryTable names such a map, or returns "".
func memoryTable(m *eval.Machine, use eval.MapUse) string {
	if !m.Mode.Delivers() {
		return ""
	}
	switch container := mapOf(m, use); {
	case container.Kind == sym.Pointer && m.MayBeStore(container.Cell) && m.Snapshot(use.Key).From(sym.FromDelivery):
		return "a local map of " + link.Short(string(m.Program.Underlying(container.Cell.Type).Elem()))
	case isLasting(container) && m.Snapshot(use.Key).From(sym.FromDelivery|sym.FromProvider|sym.FromStore) && !isFixedTable(m, container, use):
		return storeName(m, container)
	}
	return ""
}

// mapOf is the map that is used. Where one is made on first use, it is the field that keeps it.
func mapOf(m *eval.Machine, use eval.MapUse) *sym.Value {
	maps := m.Leaves(use.Map)
	if i := slices.IndexFunc(maps, isLasting); i >= 0 {
		return maps[i]
	}
	return m.Representative(use.Map)
}

// isFixedTable recognises a read of a literal map that nothing adds to, such as the moves between states or the status of each error.
func isFixedTable(m *eval.Machine, container *sym.Value, use eval.MapUse) bool {
	return use.Verb == sqltext.Select && m.Program.HoldsLiteralMap(m.NodeOf(container).Member)
}

func isLasting(v *sym.Value) bool {
	return v.Kind == sym.Symbol && v.From(sym.FromParam|sym.FromGlobal) && !v.From(sym.FromDelivery|sym.FromContext)
}

// UseMemory runs a use of such a map as an operation. It returns nil for any other map.
func UseMemory(m *eval.Machine, use eval.MapUse) *sym.Value {
	table := memoryTable(m, use)
	switch {
	case table == "":
		return nil
	case use.Verb == sqltext.Select:
		return readMemory(m, use, table)
	case use.Verb == sqltext.Insert:
		emit(m, keyed(m, table, sqltext.Insert, sqltext.Overwrite, use.Key, m.Snapshot(use.Value).Unboxed()), &sym.Op{InMemory: true})
	default:
		emit(m, keyed(m, table, sqltext.Delete, sqltext.Fail, use.Key, nil), &sym.Op{InMemory: true})
	}
	return sym.Nil
}

func readMemory(m *eval.Machine, use eval.MapUse, table string) *sym.Value {
	container := mapOf(m, use)
	if isService(m.Program.Program, use.Type) || len(m.Behaviour(container).Funcs) > 0 {
		return nil
	}
	op := emit(m, keyed(m, table, sqltext.Select, sqltext.Fail, use.Key, nil), &sym.Op{InMemory: true})
	value := outcome.Row(m, op, use.Type)
	if value.Source.Node = m.NodeOf(container); use.Type == ir.BoolType {
		value = sym.NewBool(logic.True)
	} else if m.Program.Fields(use.Type) == nil {
		value.Source.Column = sym.ValueColumn
	}
	return sym.Gather(sym.Choose(op.Exists, value, sym.Nil), sym.NewBool(op.Exists))
}

// isService recognises what does work and is no row: an interface, or a struct that holds a database, as each tenant's may.
func isService(p *link.Program, typ ir.Type) bool {
	return p.IsInterface(typ) || slices.ContainsFunc(p.Fields(typ), func(field ir.Field) bool {
		return p.Means(field.Type, catalog.Pool) || p.Means(field.Type, catalog.TransactionHandle)
	})
}

// AssignInMemory records a store to a field of a row that such a map holds.
func AssignInMemory(m *eval.Machine, field *sym.Cell, v *sym.Value) {
	row := field.Top().Owner
	if row == nil || row.Stored() == nil || !row.Stored().Op.InMemory {
		return
	}
	read := row.Stored().Op.Access
	set := []sym.Assignment{{Column: orm.ColumnName(m.Program.Field(field.Field)), Value: m.Snapshot(v).Unboxed()}}
	emit(m, &sym.Access{Verb: sqltext.Update, Table: read.Table, Where: read.Where, Set: set, Keyed: true}, &sym.Op{InMemory: true})
}
