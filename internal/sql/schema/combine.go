package schema

import (
	"maps"
	"slices"
)

// outcomes holds what several scripts left, which ran in no known order, or
// not even on the same database. Their tables are never changed again.
type outcomes struct {
	tables   map[string][]*table // by name without namespace
	removals map[removal]bool
}

func newOutcomes() *outcomes {
	return &outcomes{tables: map[string][]*table{}, removals: map[removal]bool{}}
}

func (o *outcomes) add(d *database) {
	for name, namesakes := range d.tables {
		for _, namespace := range slices.Sorted(maps.Keys(namesakes)) {
			o.tables[name] = append(o.tables[name], namesakes[namespace])
		}
	}
	maps.Copy(o.removals, d.removals)
}

func (o *outcomes) clone() *outcomes {
	clone := newOutcomes()
	for name, parts := range o.tables {
		clone.tables[name] = slices.Clone(parts)
	}
	maps.Copy(clone.removals, o.removals)
	return clone
}

// mayHaveDropped reports whether other scripts than its own may have dropped a key.
func (o *outcomes) mayHaveDropped(table string, k key) bool {
	return slices.ContainsFunc(k.names, func(name string) bool {
		return o.removals[removal{table: table, key: name}] || o.removals[removal{key: name}]
	}) || slices.ContainsFunc(k.Columns, func(column string) bool {
		return o.removals[removal{table: table, column: column}]
	})
}

// inNamespace drops the parts that are about another namespace's table of the
// same name. Where it is not clear which one is meant, it keeps them all.
func inNamespace(parts []*table, namespace string) []*table {
	defined := map[string]bool{}
	for _, t := range parts {
		defined[t.namespace] = defined[t.namespace] || t.created
	}
	if !defined[namespace] {
		namespace = ""
	}
	if !defined[namespace] {
		return parts
	}
	return slices.DeleteFunc(parts, func(t *table) bool {
		return t.namespace != namespace && defined[t.namespace] && !t.fromORM
	})
}

// combine adds up the parts of one table.
func combine(parts []*table) *table {
	all := newTable("")
	// Added columns go after those of the definitions.
	for _, t := range parts {
		if t.created {
			all.addColumns(t.columns)
		}
	}
	for _, t := range parts {
		all.addColumns(t.columns)
		for _, k := range t.keys {
			all.addKey(k)
		}
		for column, value := range t.defaults {
			if earlier, seen := all.defaults[column]; seen && earlier != value {
				value = unknownValue
			}
			all.defaults[column] = value
		}
		maps.Copy(all.generated, t.generated)
		all.declared = all.declared || t.declared || t.created
		all.forMySQL = all.forMySQL || t.forMySQL
		all.unreadable = all.unreadable || t.unreadable
	}
	return all
}

// isDisputed reports whether one definition of a table has a key and another,
// such as that for a second database, does not. Either may be the one in production.
func isDisputed(k key, parts []*table) bool {
	hasKey := func(t *table) bool {
		return slices.ContainsFunc(t.keys, func(other key) bool { return sameColumns(other.Columns, k.Columns) })
	}
	addsKeyToAny := func(t *table) bool { return !t.created && hasKey(t) }
	// A table without the columns is not the one that the program writes them to.
	lacksKey := func(t *table) bool {
		return t.created && !t.unreadable && !hasKey(t) && containsAll(t.columns, k.Columns)
	}
	return !slices.ContainsFunc(parts, addsKeyToAny) && slices.ContainsFunc(parts, lacksKey)
}

func sameColumns(a, b []string) bool { return len(a) == len(b) && containsAll(a, b) }

func containsAll(columns, wanted []string) bool {
	return !slices.ContainsFunc(wanted, func(column string) bool { return !slices.Contains(columns, column) })
}
