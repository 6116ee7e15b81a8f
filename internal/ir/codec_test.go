package ir_test

import (
	"bytes"
	"encoding/binary"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"hash/crc32"
	"reflect"
	"slices"
	"testing"

	"github.com/idemlint/idemlint/internal/ir"
)

const source = `package shop

type Order struct {
	ID    string ` + "`json:\"id\"`" + `
	Lines map[string]int
}

type Store interface{ Save(Order) error }

var prefix = "order-"

func First[T any](items []T) T { return items[0] }

func (o Order) Total(done chan<- int) (total int) {
	defer func() { done <- total }()
	for _, cents := range o.Lines {
		total += cents
	}
	return total
}

func Place(s Store, orders ...Order) error {
	o := First(orders)
	if o.ID == "" {
		o.ID = prefix + "new"
	}
	//idemlint:ignore missing-key the store dedupes
	return s.Save(o)
}
`

func build(t testing.TB) *ir.Package { return buildFrom(t, source) }

func buildFrom(t testing.TB, source string) *ir.Package {
	t.Helper()
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "/shop/shop.go", source, parser.ParseComments)
	if err != nil {
		t.Fatal(err)
	}
	info := &types.Info{
		Types:        map[ast.Expr]types.TypeAndValue{},
		Defs:         map[*ast.Ident]types.Object{},
		Uses:         map[*ast.Ident]types.Object{},
		Implicits:    map[ast.Node]types.Object{},
		Selections:   map[*ast.SelectorExpr]*types.Selection{},
		Scopes:       map[ast.Node]*types.Scope{},
		Instances:    map[*ast.Ident]types.Instance{},
		FileVersions: map[*ast.File]string{},
	}
	files := []*ast.File{file}
	pkg, err := new(types.Config).Check("example.com/shop", fset, files, info)
	if err != nil {
		t.Fatal(err)
	}
	built := ir.Build(ir.Source{Fset: fset, Files: files, Types: pkg, Info: info})
	if len(built.Failures) > 0 || len(built.Funcs) == 0 || len(built.Types) == 0 || len(built.Ignores) != 1 {
		t.Fatalf("the summary is incomplete: %+v", built)
	}
	return built
}

func TestDecodeReversesEncode(t *testing.T) {
	built := build(t)
	built.Failures = []ir.Failure{{Function: "example.com/shop.Place", Reason: "too large"}}
	decoded, err := ir.Decode(built.Encode())
	if err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(decoded.Ignores, built.Ignores) || !reflect.DeepEqual(decoded.Failures, built.Failures) {
		t.Errorf("decoded %+v, want %+v", decoded, built)
	}
	if !bytes.Equal(decoded.Encode(), built.Encode()) {
		t.Error("the decoded summary encodes differently")
	}
}

func TestEqualSourceGivesEqualBytes(t *testing.T) {
	first := build(t).Encode()
	for range 20 {
		if !bytes.Equal(build(t).Encode(), first) {
			t.Fatal("two builds of one package encode differently")
		}
	}
}

func TestDecodeRefusesDamage(t *testing.T) {
	data := build(t).Encode()
	body := data[:len(data)-crc32.Size]
	refuse := func(damage string, at int, damaged []byte) {
		if _, err := ir.Decode(damaged); err == nil {
			t.Fatalf("accepted data %s at byte %d", damage, at)
		}
	}
	for i := range data {
		refuse("cut", i, data[:i])
		flipped := slices.Clone(data)
		flipped[i] ^= 0x10
		refuse("changed", i, flipped)
	}
	for i := range body {
		refuse("cut under a right checksum", i, sealed(body[:i]))
	}
	refuse("extended under a right checksum", len(body), sealed(append(slices.Clone(body), 0)))
}

func sealed(body []byte) []byte {
	return binary.LittleEndian.AppendUint32(slices.Clone(body), crc32.ChecksumIEEE(body))
}
