package load

import "slices"

// chooseScope marks the packages to summarise, and drops those that have no
// bearing on the requested ones: in a workspace, the programs that neither use
// the requested packages' modules nor are used by them.
func chooseScope(packages []*pkg, isSDK func(string) bool) []*pkg {
	modules := map[string]bool{}
	for _, p := range packages {
		// The standard library is modelled, and has no payment code. Following it takes more memory than a runner has.
		p.requested = p.requested && !p.Standard
		if p.requested && p.inMainModule() {
			modules[p.Module.Path] = true
		}
	}
	kept := map[*pkg]bool{}
	isKept := func(p *pkg) bool { return kept[p] }
	for _, p := range packages {
		kept[p] = p.requested || p.inMainModule() && (modules[p.Module.Path] || slices.ContainsFunc(p.imports, isKept))
	}
	for _, p := range slices.Backward(packages) {
		p.importers = slices.DeleteFunc(p.importers, func(q *pkg) bool { return !kept[q] })
		kept[p] = kept[p] || len(p.importers) > 0
		p.analysed = p.hasCode() && (p.requested || p.own || p.wrapsSDK(isSDK))
	}
	return slices.DeleteFunc(packages, func(p *pkg) bool { return !kept[p] })
}

func (p *pkg) wrapsSDK(isSDK func(string) bool) bool {
	return isSDK != nil && !p.Standard && !isSDK(p.ImportPath) && slices.ContainsFunc(p.Imports, isSDK)
}
