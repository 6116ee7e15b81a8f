package driver

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
)

// WrapsProvider reports whether a dependency imports a provider's SDK without being one.
func (d *Driver) WrapsProvider(importPath string, imports []string) bool {
	return slices.ContainsFunc(imports, d.isProviderSDK) && !d.isProviderSDK(importPath)
}

// isProviderSDK drops errors, because the same ones fail each of the user's packages.
func (d *Driver) isProviderSDK(importPath string) bool {
	if len(d.surveyed) > 0 {
		return slices.ContainsFunc(d.surveyed, func(m *module) bool {
			project, err := m.project()
			return err == nil && project.IsProviderSDK(importPath)
		})
	}
	// Under go vet, nearly every dependency ends here, without reading the catalog.
	if !slices.ContainsFunc(d.sdkPrefixes(), func(prefix string) bool { return strings.HasPrefix(importPath, prefix) }) {
		return false
	}
	c, err := d.defaultCatalog()
	return err == nil && c.IsProviderSDK(importPath)
}

func (d *Driver) listSDKPrefixes() (prefixes []string) {
	c, err := d.defaultCatalog()
	if err != nil {
		return nil
	}
	for _, provider := range c.Providers() {
		for _, module := range provider.Modules {
			prefixes = append(prefixes, catalog.Unversioned(module))
		}
	}
	return prefixes
}
