package schema

import (
	"reflect"
	"slices"

	"github.com/idemlint/idemlint/internal/sql/sqltext"
)

// Limits at or above what the three databases allow keep work per statement bounded.
const (
	maxColumns    = 4096
	maxKeys       = 256
	maxKeyColumns = 64
)

// The values of a column that an insert leaves out, besides literals.
const (
	nullValue    = "null"
	unknownValue = sqltext.Hole
)

// key is a Key with what later DDL needs to find it.
type key struct {
	Key
	names   []string // its name, or those that the databases would give it
	primary bool
}

type table struct {
	namespace  string
	columns    []string
	generated  map[string]bool
	defaults   map[string]string
	keys       []key
	created    bool // its CREATE TABLE was seen
	unreadable bool // so was DDL that may have added keys unseen
	fromORM    bool // it stands for a model's tags or a declared index, not for DDL
	forMySQL   bool // its DDL names a storage engine
	declared   bool // the ORM defines the whole table
}

// removal is the drop of something that its own scripts never created.
type removal struct{ table, key, column string }

// database is the state of scripts that run in order.
type database struct {
	tables   map[string]map[string]*table // by name, and then by namespace
	indexes  map[qualified]*table         // DROP INDEX need not name the table
	removals map[removal]bool
	// namespace is the one that the running script has chosen.
	namespace string
}

func newTable(namespace string) *table {
	return &table{namespace: namespace, generated: map[string]bool{}, defaults: map[string]string{}}
}

func newDatabase() *database {
	return &database{tables: map[string]map[string]*table{}, indexes: map[qualified]*table{}, removals: map[removal]bool{}}
}

// find returns the named table, or nil.
func (d *database) find(name qualified) *table { return d.tables[name.name][name.namespace] }

// table returns the named table, which it adds if need be.
func (d *database) table(name qualified) *table {
	if d.find(name) == nil {
		d.put(name, newTable(name.namespace))
	}
	return d.find(name)
}

func (d *database) put(name qualified, t *table) {
	if d.tables[name.name] == nil {
		d.tables[name.name] = map[string]*table{}
	}
	t.namespace = name.namespace
	d.tables[name.name][name.namespace] = t
}

func (d *database) remove(name qualified) { delete(d.tables[name.name], name.namespace) }

func (t *table) addColumns(names []string) {
	for _, name := range names {
		t.addColumn(name)
	}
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
		return slices.Equal(other.Columns, k.Columns) && slices.Equal(other.names, k.names) && reflect.DeepEqual(other.Where, k.Where)
	}
	switch {
	case len(k.Columns) == 0 || len(k.Columns) > maxKeyColumns || len(t.keys) >= maxKeys:
		t.unreadable = true
	case !slices.ContainsFunc(t.keys, same):
		k.Columns = slices.Clone(k.Columns)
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
	t.keys = slices.DeleteFunc(t.keys, func(k key) bool {
		return slices.Contains(k.Columns, name) || slices.ContainsFunc(k.Where, func(c sqltext.Cond) bool { return c.Column == name })
	})
	delete(t.defaults, name)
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
		rename(k.Columns)
		for i := range k.Where {
			if k.Where[i].Column == from {
				k.Where[i].Column = to
			}
		}
	}
	if value, known := t.defaults[from]; known {
		t.defaults[to] = value
		delete(t.defaults, from)
	}
	if t.generated[from] {
		t.generated[to] = true
		delete(t.generated, from)
	}
}
