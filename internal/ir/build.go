package ir

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/idemlint/idemlint/internal/gofile"
	"github.com/idemlint/idemlint/internal/ignore"
)

// MaxInstructions is the size of the largest function that is summarised.
const MaxInstructions = 1_000_000

// Source is a type-checked package. Its imports need declarations only.
type Source struct {
	Fset  *token.FileSet
	Files []*ast.File
	Types *types.Package
	Info  *types.Info
}

type builder struct {
	Source
	out       *Package
	texts     map[string]Text
	files     map[*token.File]sourceFile
	callNames map[token.Pos]token.Pos // a call's parenthesis to its function's name
	typeNames map[types.Type]Type
	described map[Type]bool
}

type sourceFile struct {
	index int32
	// translated marks cgo's output, whose line directives lead to the real source.
	translated bool
}

// Build summarises a package. It is safe to call concurrently, and the result
// refers to no syntax or types.
func Build(src Source) *Package {
	b := &builder{
		Source:    src,
		out:       &Package{Path: src.Types.Path(), Main: src.Types.Name() == "main", Strings: []string{""}},
		texts:     map[string]Text{"": 0},
		files:     map[*token.File]sourceFile{},
		callNames: map[token.Pos]token.Pos{},
		typeNames: map[types.Type]Type{},
		described: map[Type]bool{},
	}
	var decls []*ast.FuncDecl
	for _, file := range src.Files {
		decls = append(decls, b.addFile(file)...)
	}
	if len(b.out.Files) == 0 {
		return b.out
	}
	slices.Sort(b.out.Imports)
	b.out.Imports = slices.Compact(b.out.Imports)
	b.guard(b.out.Path, Place{}, func() {
		b.describeDeclaredTypes()
		for fn := range src.functions(decls) {
			b.addFunc(fn)
		}
	})
	return b.out
}

// addFile records a non-test file and returns its functions.
func (b *builder) addFile(file *ast.File) (decls []*ast.FuncDecl) {
	tokens := b.Fset.File(file.Package)
	path, translated := gofile.Origin(b.Fset, file)
	if strings.HasSuffix(path, "_test.go") {
		return nil
	}
	b.files[tokens] = sourceFile{int32(len(b.out.Files)), translated}
	b.out.Files = append(b.out.Files, File{Path: path, Generated: !translated && ast.IsGenerated(file)})
	b.out.Ignores = append(b.out.Ignores, ignore.Scan(b.Fset, file)...)
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.CallExpr:
			b.callNames[node.Lparen] = calleeName(node.Fun)
		case *ast.ImportSpec:
			b.out.Imports = append(b.out.Imports, strings.Clone(strings.Trim(node.Path.Value, "\"`")))
		case *ast.FuncDecl:
			if node.Name.Name != "_" {
				decls = append(decls, node)
			}
		}
	}
	return decls
}

func calleeName(fun ast.Expr) token.Pos {
	switch fun := ast.Unparen(fun).(type) {
	case *ast.SelectorExpr:
		return fun.Sel.Pos()
	case *ast.IndexExpr:
		return calleeName(fun.X)
	case *ast.IndexListExpr:
		return calleeName(fun.X)
	}
	return fun.Pos()
}

func (b *builder) addFunc(fn *ssa.Function) {
	if fn == nil || len(fn.Blocks) == 0 {
		return
	}
	place := b.place(fn.Pos())
	if place.Line == 0 && fn.Pos().IsValid() {
		return // a literal in a test file's variable
	}
	id := b.funcID(fn)
	b.guard(id, place, func() {
		if size := instructionCount(fn); size > MaxInstructions {
			b.fail(id, place, fmt.Sprintf("it has %d instructions, and the limit is %d", size, MaxInstructions))
			return
		}
		b.out.Funcs = append(b.out.Funcs, lower(b, fn, id, place))
	})
	for _, literal := range fn.AnonFuncs {
		b.addFunc(literal)
	}
}

func instructionCount(fn *ssa.Function) (n int) {
	for _, block := range fn.Blocks {
		n += len(block.Instrs)
	}
	return n
}

// guard turns a panic into a Failure, so that the other findings survive it.
func (b *builder) guard(id string, place Place, work func()) {
	defer func() {
		if cause := recover(); cause != nil {
			b.fail(id, place, fmt.Sprint("internal error: ", cause))
		}
	}()
	work()
}

func (b *builder) fail(id string, place Place, reason string) {
	failure := Failure{Function: id, Reason: reason}
	if place.Line != 0 {
		failure.Position = (&Func{Package: b.out}).Position(place)
	}
	b.out.Failures = append(b.out.Failures, failure)
}

// place gives the real file's position: a line directive may name a template
// that holds no Go, and no comment there could silence a finding.
func (b *builder) place(pos token.Pos) Place {
	tokens := b.Fset.File(pos)
	file, ok := b.files[tokens]
	if !ok {
		return Place{}
	}
	p := tokens.PositionFor(pos, file.translated)
	return Place{File: file.index, Line: int32(p.Line), Column: int32(p.Column)}
}

func (b *builder) text(s string) Text {
	t, ok := b.texts[s]
	if !ok {
		t = Text(len(b.out.Strings))
		// A constant may be a slice of the source file, which must not stay alive.
		s = strings.Clone(s)
		b.texts[s] = t
		b.out.Strings = append(b.out.Strings, s)
	}
	return t
}
