package outline

import (
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"
)

type mentions map[string]bool

func (mentions) PackageName(importPath string) string { return path.Base(importPath) }
func (m mentions) Mention(importPath, name string)    { m[importPath+"."+name] = true }
func (m mentions) sorted() []string                   { return slices.Sorted(maps.Keys(m)) }

const store = `package store

import (
	"database/sql"
	clock "time"
	"net/http"
)

// Open connects.
func Open() *Store { return &Store{db: connect(http.DefaultClient)} }

type Store struct {
	db *sql.DB // the pool
}

func (s *Store) Age() clock.Duration { return 0 }

func connect(*http.Client) *sql.DB { return nil }

var Routes = map[string]http.Handler{"/": http.NotFoundHandler()}
`

func TestSelect(t *testing.T) {
	seen := mentions{}
	got := Select([]*File{Scan([]byte(store)), Scan([]byte("package store\nfunc Other() {}"))}, []string{"Open"}, seen)
	want := `import "database/sql" import clock "time" func Open() *Store {} type Store struct { db *sql.DB } func (s *Store) Age() clock.Duration {}`
	if text := strings.Join(strings.Fields(string(got[0])), " "); text != want || got[1] != nil {
		t.Errorf("selected %q, want %q alone", got, want)
	}
	if want := []string{"database/sql.DB", "time.Duration"}; !slices.Equal(seen.sorted(), want) {
		t.Errorf("mentioned %q, want %q", seen.sorted(), want)
	}
}

func TestMentionAll(t *testing.T) {
	seen := mentions{}
	Scan([]byte(store)).MentionAll(seen)
	want := []string{"database/sql.DB", "net/http.Client", "net/http.DefaultClient", "net/http.Handler", "net/http.NotFoundHandler", "time.Duration"}
	if !slices.Equal(seen.sorted(), want) {
		t.Errorf("mentioned %q, want %q", seen.sorted(), want)
	}
}

// declared lists a file's top-level names and methods, or fails if it does not parse.
func declared(src string) (names, methods []string, err error) {
	file, err := parser.ParseFile(token.NewFileSet(), "", src, parser.SkipObjectResolution)
	if err != nil {
		return nil, nil, err
	}
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			if node.Recv == nil {
				names = append(names, node.Name.Name)
			} else {
				methods = append(methods, node.Name.Name)
			}
		case *ast.TypeSpec:
			names = append(names, node.Name.Name)
		case *ast.ValueSpec:
			for _, name := range node.Names {
				names = append(names, name.Name)
			}
		default:
			return true
		}
		return false
	})
	return slices.DeleteFunc(names, func(name string) bool { return name == "_" }), methods, nil
}

// FuzzOutline checks that no input is fatal, and that go/parser finds the same
// declarations in valid source before and after it is cut down.
func FuzzOutline(f *testing.F) {
	for _, seed := range []string{
		store,
		"\uFEFFpackage p\r\nconst A = 1.\r\nfunc B() {}\r\n",
		"package p; var (A, B = 1, 2; C = `}`); type (D[T any] struct{}; E = D[int]); func (D[_]) M() { _ = '}' /* } */ }",
		"package p\nvar A =\nfunc() {}\nvar B = [...]func(){func() { var c int; c++\n_ = c }}\nfunc C() struct{ X int }",
		"package p\nfunc F( { \"\\",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, src string) {
		file := Scan([]byte(src))
		file.MentionAll(mentions{})
		whole := "package p\n" + string(file.AppendDeclarations(nil))
		wantNames, wantMethods, err := declared(src)
		selected := "package p\n" + string(Select([]*File{file}, wantNames, mentions{})[0])
		if err != nil {
			return
		}
		if names, methods, err := declared(whole); err != nil || !slices.Equal(names, wantNames) || !slices.Equal(methods, wantMethods) {
			t.Errorf("the outline %q declares %q and %q (%v), want %q and %q", whole, names, methods, err, wantNames, wantMethods)
		}
		if names, _, err := declared(selected); err != nil || !slices.Equal(names, wantNames) {
			t.Errorf("the selection %q declares %q (%v), want %q", selected, names, err, wantNames)
		}
	})
}
