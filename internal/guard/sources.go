package guard

import (
	"cmp"
	"slices"

	"github.com/idemlint/idemlint/internal/effect"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/sym"
)

// Tested lists the tests that read an operation's results: all of them, and those of each stored column.
type Tested struct {
	Tests    []*eval.Test
	columns  []string
	byColumn map[string][]*eval.Test
}

// TestsByOp finds the tests of each operation that is wanted. Nil stands for a library's store.
func TestsByOp(t *effect.Trace, wanted func(*sym.Op) bool) map[*sym.Op]Tested {
	finder := sourceFinder{wanted, map[*sym.Value][]source{}}
	all := map[*sym.Op]Tested{}
	for _, test := range t.Tests {
		sources := finder.of(test.Subject)
		if test.Against != nil {
			sources = union(sources, finder.of(test.Against))
		}
		if column := copyComparedIn(test); column != nil && isMixed(sources) {
			sources = finder.of(column)
		}
		if t.Work(len(sources)); isMixed(sources) {
			continue
		}
		for _, s := range sources {
			tested := all[s.op]
			tested.add(test, s.column)
			all[s.op] = tested
		}
	}
	return all
}

// copyComparedIn returns the stored column that a test compares with what a provider says now, or nil.
func copyComparedIn(test *eval.Test) *sym.Value {
	isFetched := func(v *sym.Value) bool { return v.From(sym.FromProvider) && !v.From(sym.FromStore) }
	switch {
	case test.Against == nil || test.Ordered:
	case isFetched(test.Against) && test.Subject.From(sym.FromStore):
		return test.Subject
	case isFetched(test.Subject) && test.Against.From(sym.FromStore):
		return test.Against
	}
	return nil
}

func (t *Tested) add(test *eval.Test, column string) {
	if n := len(t.Tests); n == 0 || t.Tests[n-1] != test {
		t.Tests = append(t.Tests, test)
	}
	if column == "" {
		return
	}
	if t.byColumn == nil {
		t.byColumn = map[string][]*eval.Test{}
	}
	if t.byColumn[column] == nil {
		t.columns = append(t.columns, column)
	}
	t.byColumn[column] = append(t.byColumn[column], test)
}

// source is a result of an operation.
type source struct {
	op     *sym.Op
	column string
}

func (s source) compare(other source) int {
	index := func(op *sym.Op) int {
		if op == nil {
			return -1
		}
		return op.Index
	}
	return cmp.Or(index(s.op)-index(other.op), cmp.Compare(s.column, other.column))
}

// sourceFinder keeps the sources of each value, since the values of many tests share their parts.
type sourceFinder struct {
	wanted func(*sym.Op) bool
	known  map[*sym.Value][]source
}

func (f sourceFinder) of(v *sym.Value) []source {
	if !v.From(sym.FromStore | sym.FromProvider | sym.FromOpaque) {
		return f.ofKeys(v)
	}
	sources, ok := f.known[v]
	if ok {
		return sources
	}
	if s := v.Source; s != nil && (s.Op != nil || v.Origins == sym.FromOpaque) && f.wanted(s.Op) {
		sources = []source{{s.Op, s.Column}}
	}
	f.known[v] = sources
	for part := range v.Operands {
		sources = union(sources, f.of(part))
	}
	f.known[v] = sources
	return sources
}

// ofKeys finds the sources of the keys that select a value from one of the program's own tables.
func (f sourceFinder) ofKeys(v *sym.Value) (sources []source) {
	for _, key := range tableKeys(v) {
		sources = union(sources, f.of(key))
	}
	return sources
}

// mixed stands for the sources of a value that is computed from several tables or
// services. No write to one of them says how a test of it comes out.
var mixed = []source{{column: "*"}}

func isMixed(sources []source) bool { return len(sources) == 1 && sources[0] == mixed[0] }

func (s source) table() string {
	if s.op == nil || s.op.Access == nil {
		return ""
	}
	return s.op.Access.Table
}

// union joins two sorted lists, and returns one of them if it holds the other.
func union(a, b []source) []source {
	if len(a) < len(b) {
		a, b = b, a
	}
	if len(b) == 0 {
		return a
	}
	if isMixed(a) || isMixed(b) || a[0].table() != b[0].table() {
		return mixed
	}
	isMissing := func(s source) bool {
		_, found := slices.BinarySearchFunc(a, s, source.compare)
		return !found
	}
	if !slices.ContainsFunc(b, isMissing) {
		return a
	}
	both := slices.Concat(a, b)
	slices.SortFunc(both, source.compare)
	return slices.Compact(both)
}
