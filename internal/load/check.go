package load

import (
	"go/ast"
	"go/parser"
	"go/types"

	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/load/opaque"
)

// check parses and type-checks the whole package. With its first error it may
// still return the source, if that can be analysed in part.
func (l *loader) check(p *pkg) (*ir.Source, error) {
	size := p.sourceSize()
	files, err := l.parse(p)
	if err != nil {
		return nil, err
	}
	source, errs := l.typeCheck(p, files, size)
	hasHoles := len(errs) > 0 || (p.suspect || p.touchesC) && opaque.Needed(source.Info)
	if !hasHoles {
		return &source, nil
	}
	var first error
	if own := p.ownErrors(errs, source.Types, source.Info.Defs); len(own) > 0 {
		first = own[0]
		p.lost = append(p.lost, dropBodies(files, harmful(own, files))...)
	}

	opaque.Contain(files, source.Info)
	source, errs = l.typeCheck(p, files, size)
	if own := p.ownErrors(errs, source.Types, source.Info.Defs); len(own) > 0 {
		if first == nil {
			first = own[0]
		}
		if len(harmful(own, files)) > 0 {
			return nil, first
		}
	}
	opaque.Fill(source.Types, files, source.Info)
	return &source, first
}

func (l *loader) parse(p *pkg) ([]*ast.File, error) {
	sources := p.files
	p.files = nil
	files := make([]*ast.File, len(sources))
	for i, source := range sources {
		file, err := parser.ParseFile(l.fset, source.path, source.text, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		files[i] = file
	}
	return files, nil
}

func (l *loader) typeCheck(p *pkg, files []*ast.File, size int) (ir.Source, []types.Error) {
	var errs []types.Error
	config := types.Config{
		Importer:    p,
		Sizes:       l.sizes,
		GoVersion:   p.goVersion(),
		FakeImportC: true,
		Error:       func(err error) { errs = append(errs, err.(types.Error)) },
	}
	info := newInfo(size)
	if l.inspects(p) {
		info.Scopes = map[ast.Node]*types.Scope{} // only an editor's fixes ask what is in scope
	}
	checked, _ := config.Check(p.ImportPath, l.fset, files, info) // config.Error has seen it
	return ir.Source{Fset: l.fset, Files: files, Types: checked, Info: info}, errs
}

// newInfo sizes the large maps for so many bytes of source, which saves regrowing them.
func newInfo(size int) *types.Info {
	return &types.Info{
		Types:        make(map[ast.Expr]types.TypeAndValue, size/20),
		Defs:         make(map[*ast.Ident]types.Object, size/150),
		Uses:         make(map[*ast.Ident]types.Object, size/30),
		Implicits:    map[ast.Node]types.Object{},
		Selections:   map[*ast.SelectorExpr]*types.Selection{},
		Instances:    map[*ast.Ident]types.Instance{},
		FileVersions: map[*ast.File]string{},
	}
}
