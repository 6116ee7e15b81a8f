package schema

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/sql/sqltoken"
)

// maxNameLength is where PostgreSQL cuts identifiers.
const maxNameLength = 63

// editor changes one table.
type editor struct {
	*table
	database *database
	name     string
	rowID    bool            // SQLite would number an INTEGER PRIMARY KEY
	integers map[string]bool // the columns of type INTEGER
}

// add reads one item of CREATE TABLE, or what follows ALTER TABLE ... ADD.
func (e *editor) add(l tokens) {
	var name string
	if l.Take("constraint") {
		l.Take("if", "not", "exists")
		if !l.At(0).Is("unique", "primary", "foreign", "check") {
			name = l.Next().Name()
		}
	}
	switch first := l.At(0); {
	case l.Take("primary", "key"):
		e.addConstraint(name, "pkey", l)
	case l.Take("unique"):
		e.addConstraint(name, "key", l)
	case first.Kind == sqltoken.Hole, first.Is("like"), first.Is("exclude") && (l.At(1).Is("using") || l.At(1).Kind == sqltoken.Parens):
		e.unreadable = true
	case first.Is("foreign", "check"), isPlainIndex(l):
	default:
		e.defineColumn(l)
	}
}

// isPlainIndex tells MySQL's KEY name (column) from a column named key.
func isPlainIndex(l tokens) bool {
	if !l.At(0).Is("key", "index", "fulltext", "spatial") {
		return false
	}
	for _, t := range l[1:min(len(l), 7)] {
		if t.Is("references", "check", "default", "as", "primary", "unique") {
			return false
		}
		if t.Kind == sqltoken.Parens {
			return t.Items.At(0).Name() != "" || t.Items.At(0).Kind == sqltoken.Parens
		}
	}
	return false
}

// addConstraint reads what follows PRIMARY KEY or UNIQUE in a table constraint.
func (e *editor) addConstraint(name, suffix string, l tokens) {
	if l.Take("using", "index") {
		if index := l.At(0).Name(); e.findKey(index) < 0 {
			e.unreadable = true
		} else if name != "" {
			e.database.renameKey(e.table, index, name)
		}
		return
	}
	k := Key{NullsConflict: saysNullsConflict(l), OnConflict: conflictAction(l.From(1))}
	l.Skip("key", "index", "if", "exists", "nulls", "not", "distinct")
	if l.At(0).Kind != sqltoken.Parens && !l.Starts("using") {
		name = l.Next().Name()
	}
	if l.Take("using") {
		l.Next()
	}
	e.addUnique(name, suffix, l.At(0), k)
}

func saysNullsConflict(options tokens) bool { return options.Index("nulls", "not", "distinct") >= 0 }

// conflictAction reads SQLite's clause at the start of what follows a key. One further on belongs to another constraint.
func conflictAction(l tokens) sqltext.Action {
	l.Skip("asc", "desc")
	switch {
	case l.Starts("on", "conflict", "ignore"):
		return sqltext.Ignore
	case l.Starts("on", "conflict", "replace"):
		return sqltext.Overwrite
	}
	return sqltext.Fail
}

// addUnique adds a key over a parenthesised column list.
func (e *editor) addUnique(name, suffix string, list sqltoken.Token, k Key) {
	if sqltext.Describe(list.Items).Hidden {
		e.unreadable = true
		return
	}
	k.Columns = sqltext.KeyColumns(list.Items)
	// An expression such as COALESCE(c, 0) is the usual way to make NULLs conflict.
	list.Items.Walk(func(rest tokens) {
		k.NullsConflict = k.NullsConflict || rest[0].Kind == sqltoken.Case || rest[0].Is("coalesce", "ifnull", "concat", "concat_ws", "if", "is")
	})
	e.addNamed(name, suffix, k)
}

// addNamed adds a key. The suffix is the one in PostgreSQL's default name.
func (e *editor) addNamed(name, suffix string, definition Key) {
	k, columns := key{Key: definition, primary: suffix == "pkey"}, definition.Columns
	switch {
	case name != "":
		k.names = []string{name}
	case k.primary:
		k.names = []string{defaultName(e.name, "", suffix)}
	case len(columns) > 0: // MySQL names a key after its first column
		k.names = []string{defaultName(e.name, strings.Join(columns, "_"), suffix), columns[0]}
	}
	if k.primary {
		k.names = append(k.names, mysqlPrimaryKey)
		if len(columns) == 1 && e.rowID && e.integers[columns[0]] {
			e.generated[columns[0]] = true
		}
	}
	e.addKey(k)
	for _, name := range k.names {
		e.database.noteIndex(name, e.table)
		// Dropping before creating is how scripts make themselves repeatable.
		delete(e.database.removals, removal{key: name})
		delete(e.database.removals, removal{table: e.name, key: name})
	}
}

// mysqlPrimaryKey is the name of every primary key in MySQL.
const mysqlPrimaryKey = "primary"

// defaultName is PostgreSQL's name for a constraint or index: it shortens the
// longer of the two parts until the whole fits.
func defaultName(table, columns, suffix string) string {
	room := maxNameLength - len(suffix) - 1
	if columns == "" {
		return table[:min(len(table), room)] + "_" + suffix
	}
	for len(table)+1+len(columns) > room {
		if len(table) > len(columns) {
			table = table[:len(table)-1]
		} else {
			columns = columns[:len(columns)-1]
		}
	}
	return table + "_" + columns + "_" + suffix
}

func (e *editor) defineColumn(l tokens) {
	column := l.Next().Name()
	if column == "" {
		return
	}
	e.addColumn(column)
	if e.defaults[column] = defaultOf(l); l.Starts("jsonb") && e.defaults[column] == "{}" {
		e.defaults[column] = emptyObject
	}
	if l.Starts("integer") {
		if e.integers == nil {
			e.integers = map[string]bool{}
		}
		e.integers[column] = true
	}
	if l.At(0).Is("serial", "bigserial", "smallserial", "serial2", "serial4", "serial8") || generates(l) {
		e.generated[column] = true
	}
	for i, t := range l {
		var name string
		if l.At(i - 2).Is("constraint") {
			name = l[i-1].Name()
		}
		switch {
		case t.Is("unique"):
			e.addNamed(name, "key", Key{Columns: []string{column}, NullsConflict: saysNullsConflict(l), OnConflict: conflictAction(l.From(i + 1))})
		case l[i:].Starts("primary", "key"):
			e.addNamed(name, "pkey", Key{Columns: []string{column}, OnConflict: conflictAction(l.From(i + 2))})
		case t.Kind == sqltoken.Hole && !l.At(i-1).Is("default", "references"):
			e.unreadable = true
		}
	}
}

// generates reports whether a column's options give it a fresh value.
func generates(l tokens) bool {
	if slices.ContainsFunc(l, func(t sqltoken.Token) bool { return t.Is("auto_increment", "autoincrement", "auto_random", "identity") }) {
		return true
	}
	return sqltext.Describe(defaultExpression(l)).Fresh
}

func defaultExpression(options tokens) tokens {
	_, value, _ := options.Cut("default")
	if parts := value.Split("not", "check", "on", "constraint", "references", "unique", "primary", "comment", "collate"); len(parts) > 0 {
		return parts[0]
	}
	return nil
}

// defaultOf says what a column with these options holds when an insert leaves it out.
func defaultOf(options tokens) string {
	if expression := defaultExpression(options); len(expression) > 0 {
		if value := sqltext.Describe(expression); value.IsLiteral {
			return value.Literal
		}
		return unknownValue
	}
	isFilled := func(t sqltoken.Token) bool {
		return t.Is("as", "generated", "primary", "auto_increment") || t.Kind == sqltoken.Hole
	}
	if options.Index("not", "null") >= 0 || slices.ContainsFunc(options, isFilled) {
		return unknownValue
	}
	return nullValue
}
