package load

import (
	"go/token"
	"go/types"
	"slices"

	"github.com/idemlint/idemlint/internal/cache"
)

// keptDeclarations holds the types that importers saw in an earlier load. They
// refer to one another, so they are reused all together or not at all.
type keptDeclarations struct {
	files    []*token.File
	packages map[string]declaredPackage // by import path
}

type declaredPackage struct {
	apiKey   cache.Key
	mentions map[string]bool
	declared
}

// declared is the outcome of checking a package's selected declarations.
type declared struct {
	api      *types.Package
	apiErr   error
	suspect  bool // its declarations, or those of a package below it, have errors
	touchesC bool // its declarations, or those of a package below it, may involve C
}

func (m *Memory) keepDeclarations(l *loader) {
	m.declarations = &keptDeclarations{files: slices.Collect(l.fset.Iterate), packages: map[string]declaredPackage{}}
	for _, p := range l.packages {
		m.declarations.packages[p.ImportPath] = declaredPackage{p.apiKey, p.mentions, p.declared}
	}
}

// restoreDeclarations reports whether the kept types serve: no declaration has
// changed, and the pending packages mention no name that was left out.
func (m *Memory) restoreDeclarations(l *loader) bool {
	if m == nil || m.declarations == nil {
		return false
	}
	for _, p := range l.packages {
		if !m.declarations.packages[p.ImportPath].serves(p) {
			return false
		}
	}
	l.fset.AddExistingFiles(m.declarations.files...)
	for _, p := range l.packages {
		p.declared = m.declarations.packages[p.ImportPath].declared
	}
	return true
}

func (d declaredPackage) serves(p *pkg) bool {
	for name := range p.mentions {
		if !d.mentions[name] {
			return false
		}
	}
	return d.apiKey == p.apiKey
}
