package engine

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"testing"

	"github.com/idemlint/idemlint/internal/ir"
)

func TestUnusedShared(t *testing.T) {
	const source = `package p

type Store interface{ Read(); Write() }
type DB struct{}
func (DB) Read()  {}
func (DB) Write() { unusedHelper() }
func unusedHelper() {}

type Fault struct{}
func (Fault) Error() string { return "" }

type Built struct{}
func (*Built) Run() {}
func build() *Built { return nil }

var store Store = DB{}
var fault error = Fault{}
var constructors = []func() *Built{build}

func init() { func() { store.Read() }() }
func Unused() {}
`
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "p.go", source, 0)
	if err != nil {
		t.Fatal(err)
	}
	info := &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Selections: map[*ast.SelectorExpr]*types.Selection{},
		Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
	}
	checked, err := new(types.Config).Check("p", fset, []*ast.File{file}, info)
	if err != nil {
		t.Fatal(err)
	}
	pkgs := []*ir.Package{ir.Build(ir.Source{Fset: fset, Files: []*ast.File{file}, Types: checked, Info: info})}

	for shared, want := range map[bool]string{true: "p.DB.Write p.Unused p.unusedHelper", false: ""} {
		var got []string
		for id, unused := range unusedShared(pkgs, func(string) bool { return shared }) {
			if unused {
				got = append(got, id)
			}
		}
		slices.Sort(got)
		if strings.Join(got, " ") != want {
			t.Errorf("shared is %t: got %q, want %q", shared, got, want)
		}
	}
}
