// Package schema knows a module's tables and their unique keys, from
// migration files, DDL in Go strings and ORM declarations.
package schema

import (
	"slices"
	"strings"
	"sync"
)

// Table is what is known about one table. Names are lower case.
type Table struct {
	Columns []string // in order
	// Unique holds the primary key and the unique constraints and indexes. A
	// partial or expression index counts for the columns that it reads.
	Unique [][]string
	// PrimaryKey is the primary key, if that is one column.
	PrimaryKey string
	// Generated marks the columns that get a fresh value by default.
	Generated map[string]bool
	// Incomplete means that there may be more keys than Unique shows.
	Incomplete bool
}

// Schema is a set of tables. A nil Schema is empty, and ignores additions.
// Reading and cloning are safe for concurrent use; adding is not.
type Schema struct {
	hash      string
	fromFiles func() *database // parsed on first use, shared with clones
	added     *database
}

func newSchema(hash string, sets [][]string) *Schema {
	return &Schema{hash: hash, fromFiles: sync.OnceValue(func() *database {
		all := newDatabase()
		for _, scripts := range sets {
			all.merge(replay(scripts...))
		}
		return all
	})}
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
	clone := &Schema{hash: s.hash, fromFiles: s.fromFiles}
	if s.added != nil {
		clone.additions().merge(s.added)
	}
	return clone
}

func (s *Schema) additions() *database {
	if s == nil {
		return newDatabase()
	}
	if s.added == nil {
		s.added = newDatabase()
	}
	return s.added
}

// Apply adds the DDL of a Go string, which may contain holes. When it runs is
// not known, so the order of calls does not change the keys: definitions add
// up, and dropping another text's key leaves its table Incomplete.
func (s *Schema) Apply(ddl string) {
	s.additions().merge(replay(ddl))
}

// Declare records that an ORM defines the table, so that it has no keys but
// those added.
func (s *Schema) Declare(table string) {
	s.additions().table(bareName(table)).created = true
}

// AddUnique records a unique key.
func (s *Schema) AddUnique(table string, columns []string) {
	var k key
	for _, column := range columns {
		k.columns = append(k.columns, strings.ToLower(column))
	}
	s.additions().table(bareName(table)).addKey(k)
}

// Table looks a table up, whatever the letter case or schema prefix.
func (s *Schema) Table(name string) (Table, bool) {
	if s == nil {
		return Table{}, false
	}
	name = bareName(name)
	layers := []*database{s.added}
	if s.fromFiles != nil {
		layers = []*database{s.fromFiles(), s.added}
	}
	layers = slices.DeleteFunc(layers, func(d *database) bool { return d == nil })

	merged, found := newTable(), false
	for _, d := range layers {
		if t := d.tables[name]; t != nil {
			merged.merge(t)
			found = true
		}
	}
	if !found {
		return Table{}, false
	}
	result := Table{Columns: merged.columns, Generated: merged.generated, Incomplete: merged.unreadable || !merged.created}
	for _, k := range merged.keys {
		if k.primary && len(k.columns) == 1 {
			result.PrimaryKey = k.columns[0]
		}
		switch {
		case slices.ContainsFunc(layers, func(d *database) bool { return d.doubts(name, k) }):
			result.Incomplete = true
		case !slices.ContainsFunc(result.Unique, func(u []string) bool { return slices.Equal(u, k.columns) }):
			result.Unique = append(result.Unique, k.columns)
		}
	}
	return result, true
}

func bareName(table string) string {
	return strings.ToLower(strings.Trim(table[strings.LastIndexByte(table, '.')+1:], "\"`"))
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
