package load

import (
	"slices"
	"strings"
)

// This file decides which packages are the program's own.

func (p *pkg) inMainModule() bool { return p.Module != nil && p.Module.Main }

// isReplacedLocally reports whether a replace directive points its module to a folder.
func (p *pkg) isReplacedLocally() bool {
	return p.Module != nil && p.Module.Replace != nil && p.Module.Replace.Version == ""
}

// markOwn marks the packages of the main modules, and of the modules that a
// local replace names. A local fork of a library that is modelled stays a library.
func markOwn(packages []*pkg, isLibrary func(modulePath string) bool) {
	isFork := map[string]bool{}
	for _, p := range packages {
		if !p.isReplacedLocally() {
			p.own = p.inMainModule()
			continue
		}
		if _, asked := isFork[p.Module.Path]; !asked {
			isFork[p.Module.Path] = isLibrary != nil && isLibrary(p.Module.Path)
		}
		p.own = !isFork[p.Module.Path]
	}
}

// requestUnmatched extends wildcard patterns to the program's own packages that
// they import but cannot match: those of replaced modules, behind links, or in
// folders such as _internal. These are built into the program like any other.
func requestUnmatched(packages []*pkg, patterns []pattern) {
	var wildcards []string
	for _, p := range patterns {
		if strings.Contains(p.typed, "...") || p.typed == "work" {
			wildcards = append(wildcards, p.queries...)
		}
	}
	isWildcard := func(query string) bool { return slices.Contains(wildcards, query) }
	covered := map[*pkg]bool{}
	isCovered := func(p *pkg) bool { return covered[p] }
	for _, p := range slices.Backward(packages) {
		isUnmatched := p.own && p.hasCode() && len(p.Match) == 0
		covered[p] = slices.ContainsFunc(p.Match, isWildcard) || isUnmatched && slices.ContainsFunc(p.importers, isCovered)
		p.requested = p.requested || isUnmatched && covered[p]
	}
}
