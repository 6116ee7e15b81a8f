// Package schema knows a module's tables and their unique keys, from
// migration files, DDL in Go strings and ORM declarations.
package schema

import (
	"slices"
	"strings"
	"sync"

	"github.com/idemlint/idemlint/internal/sql/sqltext"
)

// Table is what is known about one table. Names are lower case.
type Table struct {
	Columns []string // in order
	// Keys holds the primary key and the unique constraints and indexes.
	Keys []Key
	// Unique lists the columns of those, each list once.
	Unique [][]string
	// PrimaryKey is the primary key, if that is one column.
	PrimaryKey string
	// Generated marks the columns that get a fresh value by default.
	Generated map[string]bool
	// Incomplete means that there may be more keys than Keys shows.
	Incomplete bool
	// ForMySQL means that its definition is one that only MySQL takes.
	ForMySQL bool

	defaults map[string]string
}

// Default returns the literal that a column holds when an insert leaves it out, if that is known. NULL is "null".
func (t *Table) Default(column string) (string, bool) {
	value, known := t.defaults[column]
	return value, known && value != unknownValue && value != emptyObject
}

// emptyObject is the default of a jsonb column that starts as an object. An empty array is written "{}" too.
const emptyObject = "{}::jsonb"

// HoldsObject reports whether a column holds a JSON object, in which || merges keys.
func (t *Table) HoldsObject(column string) bool { return t.defaults[column] == emptyObject }

// Key is a primary key, unique constraint or unique index.
type Key struct {
	// Columns are, for an index on expressions, those that they read.
	Columns []string
	// Where holds the conditions of a partial index.
	Where []sqltext.Cond
	// NullsConflict means that two rows may conflict though a column is NULL.
	NullsConflict bool
	// OnConflict is what SQLite does about a conflict when the insert does not say.
	OnConflict sqltext.Action
	// Disputed means that another definition of the table lacks the key.
	Disputed bool
}

// Schema is a set of tables. A nil Schema is empty, and ignores additions.
// Reading and cloning are safe for concurrent use; adding is not.
type Schema struct {
	hash      string
	files     []string
	fromFiles func() *outcomes // parsed on first use, shared with clones
	added     *outcomes
}

func newSchema(files []string, sets [][]string) *Schema {
	return &Schema{hash: hashSets(sets), files: files, fromFiles: sync.OnceValue(func() *outcomes {
		all := newOutcomes()
		for _, scripts := range sets {
			all.add(replay(scripts...))
		}
		return all
	})}
}

// Files lists the files whose DDL was read.
func (s *Schema) Files() []string {
	if s == nil {
		return nil
	}
	return s.files
}

// Hash changes whenever the files' DDL does. It parses nothing.
func (s *Schema) Hash() string {
	if s == nil {
		return ""
	}
	return s.hash
}

// Clone returns a copy that can be added to.
func (s *Schema) Clone() *Schema {
	if s == nil {
		return &Schema{}
	}
	clone := *s
	if s.added != nil {
		clone.added = s.added.clone()
	}
	return &clone
}

func (s *Schema) add(d *database) {
	if s == nil {
		return
	}
	if s.added == nil {
		s.added = newOutcomes()
	}
	s.added.add(d)
}

// Apply adds the DDL of a Go string, which may contain holes. When it runs is
// not known, so the order of calls does not change the keys: definitions add
// up, and dropping another text's key leaves its table Incomplete.
func (s *Schema) Apply(ddl string) { s.add(replay(ddl)) }

// Declare records that an ORM defines the table, so that it has no keys but
// those added.
func (s *Schema) Declare(table string) {
	d := newDatabase()
	t := d.table(parseName(table))
	t.fromORM, t.declared = true, true
	s.add(d)
}

// AddUnique records a unique key that an ORM or a driver is told to create.
func (s *Schema) AddUnique(table string, columns []string) {
	var k key
	for _, column := range columns {
		k.Columns = append(k.Columns, strings.ToLower(column))
	}
	d := newDatabase()
	t := d.table(parseName(table))
	t.fromORM = true
	t.addKey(k)
	s.add(d)
}

// Table looks a table up, whatever the letter case. The name may have a schema prefix.
func (s *Schema) Table(name string) (Table, bool) {
	wanted := parseName(name)
	layers := s.layers()
	var parts []*table
	for _, layer := range layers {
		parts = append(parts, layer.tables[wanted.name]...)
	}
	if len(parts) == 0 {
		return Table{}, false
	}
	parts = inNamespace(parts, wanted.namespace)
	all := combine(parts)
	result := Table{Columns: all.columns, Generated: all.generated, Incomplete: all.unreadable || !all.declared, ForMySQL: all.forMySQL, defaults: all.defaults}
	for _, k := range all.keys {
		if k.primary && len(k.Columns) == 1 {
			result.PrimaryKey = k.Columns[0]
		}
		if slices.ContainsFunc(layers, func(o *outcomes) bool { return o.mayHaveDropped(wanted.name, k) }) {
			result.Incomplete = true
			continue
		}
		k.Disputed = isDisputed(k, parts)
		result.Keys = append(result.Keys, k.Key)
		if !slices.ContainsFunc(result.Unique, func(u []string) bool { return slices.Equal(u, k.Columns) }) {
			result.Unique = append(result.Unique, k.Columns)
		}
	}
	return result, true
}

func (s *Schema) layers() (layers []*outcomes) {
	if s != nil && s.fromFiles != nil {
		layers = append(layers, s.fromFiles())
	}
	if s != nil && s.added != nil {
		layers = append(layers, s.added)
	}
	return layers
}

// IsDDL reports whether text may define or change a table or an index.
func IsDDL(text string) bool {
	const reach = 4 // CREATE GLOBAL TEMPORARY TABLE, with room to spare
	isAny := func(word string, words ...string) bool {
		return slices.ContainsFunc(words, func(w string) bool { return len(w) == len(word) && strings.EqualFold(w, word) })
	}
	isSeparator := func(r rune) bool { return r != '_' && (r|0x20 < 'a' || r|0x20 > 'z') }
	left := 0
	for word := range strings.FieldsFuncSeq(text, isSeparator) {
		if left > 0 && isAny(word, "table", "index") {
			return true
		}
		if left--; isAny(word, "create", "alter", "drop", "rename") {
			left = reach
		}
	}
	return false
}
