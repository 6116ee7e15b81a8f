package load

import (
	"cmp"
	"context"
	"go/ast"
	"go/parser"
	"go/types"
	"slices"
	"sync"

	"github.com/idemlint/idemlint/passes/summary"
)

// summariseAll summarises the pending packages, the largest first so that no
// core is left alone with one at the end.
func (l *loader) summariseAll(ctx context.Context, progress func(done, total int)) {
	pending := slices.DeleteFunc(slices.Clone(l.packages), func(p *pkg) bool { return !p.pending() })
	slices.SortStableFunc(pending, func(a, b *pkg) int { return cmp.Compare(b.sourceSize(), a.sourceSize()) })

	var group sync.WaitGroup
	var progressMu sync.Mutex
	done := 0
	for _, p := range pending {
		if ctx.Err() != nil {
			break
		}
		l.cores <- struct{}{}
		group.Go(func() {
			defer func() { <-l.cores }()
			l.summarise(p)
			progressMu.Lock()
			defer progressMu.Unlock()
			if done++; progress != nil {
				progress(done, len(pending))
			}
		})
	}
	group.Wait()
}

func (p *pkg) sourceSize() int {
	size := 0
	for _, file := range p.files {
		size += len(file.text)
	}
	return size
}

func (l *loader) summarise(p *pkg) {
	source, err := l.check(p)
	if err != nil {
		p.err = err
		return
	}
	p.summary = summary.Build(source)
	// An error below a package comes to light only while that package is pending.
	if l.cache != nil && !p.suspect {
		l.cache.Put(p.summaryKey, p.summary.Encode())
	}
}

// check parses and type-checks the whole package.
func (l *loader) check(p *pkg) (summary.Source, error) {
	size := p.sourceSize()
	sources := p.files
	p.files = nil
	files := make([]*ast.File, len(sources))
	for i, source := range sources {
		var err error
		if files[i], err = parser.ParseFile(l.fset, source.path, source.text, parser.ParseComments|parser.SkipObjectResolution); err != nil {
			return summary.Source{}, err
		}
	}
	config := types.Config{Importer: p, Sizes: l.sizes, GoVersion: p.goVersion(), FakeImportC: true}
	info := newInfo(size)
	checked, err := config.Check(p.ImportPath, l.fset, files, info)
	return summary.Source{Fset: l.fset, Files: files, Types: checked, Info: info}, err
}

// newInfo sizes the large maps for so many bytes of source, which saves regrowing them.
func newInfo(size int) *types.Info {
	return &types.Info{
		Types:        make(map[ast.Expr]types.TypeAndValue, size/20),
		Defs:         make(map[*ast.Ident]types.Object, size/150),
		Uses:         make(map[*ast.Ident]types.Object, size/30),
		Implicits:    map[ast.Node]types.Object{},
		Selections:   map[*ast.SelectorExpr]*types.Selection{},
		Scopes:       map[ast.Node]*types.Scope{},
		Instances:    map[*ast.Ident]types.Instance{},
		FileVersions: map[*ast.File]string{},
	}
}
