package engine

import (
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/link"
)

// MentionsPayments reports whether a package, read alone, uses a provider or
// consumes a queue. It lets a driver put off linking; a wrong "no" only leaves
// the package's findings to a root.
func (p *Project) MentionsPayments(pkg *ir.Package) bool {
	program := link.New(link.Input{Packages: []*ir.Package{pkg}, Catalog: p.catalog, Open: true})
	namesProvider := func(text string) bool {
		return p.catalog.ProviderOf(link.PackageOf(text)) != nil || p.catalog.ProviderSigning(text) != nil ||
			slices.ContainsFunc(p.catalog.Providers(), func(provider *catalog.Provider) bool { return link.NamesHost(text, provider) })
	}
	users := program.Doing(catalog.Calls, catalog.Verify, catalog.Webhook, catalog.Consume, catalog.Register, catalog.Job)
	return len(users) > 0 || len(program.Taking(catalog.Message)) > 0 || slices.ContainsFunc(pkg.Strings, namesProvider)
}
