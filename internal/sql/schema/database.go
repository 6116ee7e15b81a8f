package schema

import (
	"maps"
	"slices"
)

// Limits at or above what the three databases allow keep work per statement bounded.
const (
	maxColumns    = 4096
	maxKeys       = 256
	maxKeyColumns = 64
)

// key is a primary key, unique constraint or unique index.
type key struct {
	names   []string // its name, or those that the databases would give it
	columns []string
	primary bool
}

type table struct {
	columns    []string
	generated  map[string]bool
	keys       []key
	created    bool // its definition was seen
	unreadable bool // so was DDL that may have added keys unseen
}

// removal is the drop of something that its own scripts never created.
type removal struct{ table, key, column string }

// database is the outcome of scripts.
type database struct {
	tables   map[string]*table
	indexes  map[string]*table // DROP INDEX need not name the table
	removals map[removal]bool
}

func newTable() *table { return &table{generated: map[string]bool{}} }

func newDatabase() *database {
	return &database{tables: map[string]*table{}, indexes: map[string]*table{}, removals: map[removal]bool{}}
}

// table returns the named table, which it adds if need be.
func (d *database) table(name string) *table {
	if d.tables[name] == nil {
		d.tables[name] = newTable()
	}
	return d.tables[name]
}

// merge adds the outcome of scripts that ran in no known order with d's.
func (d *database) merge(other *database) {
	for name, t := range other.tables {
		d.table(name).merge(t)
	}
	maps.Copy(d.removals, other.removals)
}

// doubts reports whether other scripts than its own may have dropped a key.
func (d *database) doubts(table string, k key) bool {
	return slices.ContainsFunc(k.names, func(name string) bool {
		return d.removals[removal{table: table, key: name}] || d.removals[removal{key: name}]
	}) || slices.ContainsFunc(k.columns, func(column string) bool {
		return d.removals[removal{table: table, column: column}]
	})
}

func (t *table) merge(other *table) {
	earlier := t.columns
	if other.created && !t.created { // added columns go after the definition's
		t.columns = nil
	}
	for _, column := range slices.Concat(other.columns, earlier) {
		t.addColumn(column)
	}
	for _, k := range other.keys {
		t.addKey(k)
	}
	maps.Copy(t.generated, other.generated)
	t.created = t.created || other.created
	t.unreadable = t.unreadable || other.unreadable
}

func (t *table) addColumn(name string) {
	switch {
	case len(t.columns) >= maxColumns:
		t.unreadable = true
	case !slices.Contains(t.columns, name):
		t.columns = append(t.columns, name)
	}
}

func (t *table) addKey(k key) {
	same := func(other key) bool {
		return slices.Equal(other.columns, k.columns) && slices.Equal(other.names, k.names)
	}
	switch {
	case len(k.columns) == 0 || len(k.columns) > maxKeyColumns || len(t.keys) >= maxKeys:
		t.unreadable = true
	case !slices.ContainsFunc(t.keys, same):
		k.columns = slices.Clone(k.columns)
		t.keys = append(t.keys, k)
	}
}

// findKey returns the position of the key with a name, or -1. A name that the
// author chose beats one that a database may have chosen.
func (t *table) findKey(name string) int {
	if i := slices.IndexFunc(t.keys, func(k key) bool { return len(k.names) == 1 && k.names[0] == name }); i >= 0 {
		return i
	}
	return slices.IndexFunc(t.keys, func(k key) bool { return slices.Contains(k.names, name) })
}

func (t *table) dropColumn(name string) {
	t.columns = slices.DeleteFunc(t.columns, func(c string) bool { return c == name })
	t.keys = slices.DeleteFunc(t.keys, func(k key) bool { return slices.Contains(k.columns, name) })
	delete(t.generated, name)
}

func (t *table) renameColumn(from, to string) {
	if from == to {
		return
	}
	rename := func(columns []string) {
		if i := slices.Index(columns, from); i >= 0 {
			columns[i] = to
		}
	}
	// The keys on the old name are out of sight.
	t.unreadable = t.unreadable || !t.created && !slices.Contains(t.columns, from)
	if !slices.Contains(t.columns, to) {
		rename(t.columns)
	}
	for _, k := range t.keys {
		rename(k.columns)
	}
	if t.generated[from] {
		t.generated[to] = true
		delete(t.generated, from)
	}
}
