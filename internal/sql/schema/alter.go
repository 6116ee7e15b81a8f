package schema

import (
	"slices"

	"github.com/idemlint/idemlint/internal/sql/sqltoken"
)

func (d *database) alterTable(l tokens) {
	l.Take("if", "exists")
	l.Take("only")
	name := d.resolve(l.Next())
	if l.Take("set", "schema") {
		d.moveTable(name, qualified{normalNamespace(l.At(0).Name()), name.name})
		return
	}
	// Other actions change no key, and "alter table users: %w" is a message.
	isRelevant := func(action tokens) bool {
		return action.At(0).Is("add", "drop", "rename", "alter", "modify", "change") || action.At(0).Kind == sqltoken.Hole
	}
	for _, action := range l.Split(",") {
		if name.name == "" || !isRelevant(action) {
			continue
		}
		e := editor{database: d, table: d.table(name), name: name.name}
		e.unreadable = e.unreadable || action.Has(sqltoken.Bad)
		e.alter(action)
		name = qualified{e.namespace, e.name}
	}
}

func (e *editor) alter(l tokens) {
	switch {
	case l.Take("add"):
		e.alterAdd(l)
	case l.Take("drop"):
		e.alterDrop(l)
	case l.Take("rename"):
		e.alterRename(l)
	case l.Take("alter"):
		l.Take("column")
		e.alterColumn(l.At(0).Name(), l.From(1))
	case l.Take("modify"):
		l.Take("column")
		delete(e.generated, l.At(0).Name())
		e.defineColumn(l)
	case l.Take("change"):
		l.Take("column")
		e.renameColumn(l.At(0).Name(), l.At(1).Name())
		delete(e.generated, l.At(1).Name())
		e.defineColumn(l.From(1))
	default:
		e.unreadable = true
	}
}

func (e *editor) alterAdd(l tokens) {
	isColumn := l.Take("column")
	if l.Take("if", "not", "exists") && slices.Contains(e.columns, l.At(0).Name()) {
		return
	}
	switch first := l.At(0); {
	case first.Kind == sqltoken.Parens:
		for _, item := range first.Items.Split(",") {
			e.add(item)
		}
	case isColumn && first.Kind != sqltoken.Hole:
		e.defineColumn(l)
		e.place(l)
	default:
		e.add(l)
		e.place(l)
	}
}

// place obeys MySQL's FIRST and AFTER for the column that was just added.
func (e *editor) place(definition tokens) {
	n, last := len(definition), len(e.columns)-1
	if last < 0 || n < 3 || e.columns[last] != definition[0].Name() {
		return
	}
	column, others := e.columns[last], e.columns[:last]
	if definition[n-1].Is("first") {
		e.columns = slices.Insert(others, 0, column)
	} else if after := slices.Index(others, definition[n-1].Name()); after >= 0 && definition[n-2].Is("after") {
		e.columns = slices.Insert(others, after+1, column)
	}
}

func (e *editor) alterDrop(l tokens) {
	switch {
	case l.Take("primary", "key"):
		e.database.dropKey(e.table, removal{table: e.name, key: mysqlPrimaryKey})
	case l.At(0).Is("foreign", "check", "partition") && len(l) > 1:
	case l.At(0).Is("constraint", "index", "key") && len(l) > 1:
		l.Next()
		l.Take("if", "exists")
		if l.At(0).Kind == sqltoken.Hole { // any of them may be gone
			e.keys = slices.DeleteFunc(e.keys, func(k key) bool { return !k.primary })
			e.unreadable = true
		}
		e.database.dropKey(e.table, removal{table: e.name, key: l.At(0).Name()})
	default:
		l.Take("column")
		l.Take("if", "exists")
		column := l.At(0).Name()
		if !e.created && !slices.Contains(e.columns, column) {
			e.database.removals[removal{table: e.name, column: column}] = true
		}
		e.dropColumn(column)
	}
}

func (e *editor) alterRename(l tokens) {
	switch {
	case l.At(0).Is("constraint", "index", "key") && l.At(2).Is("to"):
		e.database.renameKey(e.table, l[1].Name(), l.At(3).Name())
	case l.Take("column"), l.At(1).Is("to"):
		e.renameColumn(l.At(0).Name(), l.At(2).Name())
	default:
		l.Skip("to", "as")
		e.name = e.database.renameTable(qualified{e.namespace, e.name}, l.At(0)).name
	}
}

func (e *editor) alterColumn(column string, l tokens) {
	switch {
	case l.Starts("set", "default") && generates(l), l.Starts("add", "generated"):
		e.generated[column] = true
	case l.Starts("set", "default"), l.Starts("drop", "default"), l.Starts("drop", "identity"):
		delete(e.generated, column)
	}
	switch {
	case l.Starts("set", "default"):
		e.defaults[column] = defaultOf(l)
	case l.Starts("drop", "default"), l.Starts("add", "generated"), l.Starts("set", "not", "null") && e.defaults[column] == nullValue:
		e.defaults[column] = unknownValue
	}
}
