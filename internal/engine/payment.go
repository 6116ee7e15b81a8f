package engine

import (
	"github.com/idemlint/idemlint/internal/discover"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/link"
)

// MentionsPayments reports whether a package, read alone, uses a provider or
// consumes a queue. It lets a driver put off linking; a wrong "no" only leaves
// the package's findings to a root.
func (p *Project) MentionsPayments(pkg *ir.Package) bool {
	return discover.MentionsPayments(link.New(link.Input{Packages: []*ir.Package{pkg}, Catalog: p.catalog, Open: true}))
}
