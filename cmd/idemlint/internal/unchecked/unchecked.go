// Package unchecked finds the payment code that a run does not analyse: behind
// build constraints, in nested modules, and written against an SDK that the
// catalog does not describe.
package unchecked

import (
	"fmt"
	"slices"

	"github.com/idemlint/idemlint/cmd/idemlint/internal/display"
	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/load"
)

// Search looks through one loaded program.
type Search struct {
	*load.Result
	Catalog *catalog.Catalog
	// Excludes picks out the files that the configuration wants nothing said of.
	Excludes func(file string) bool
	Paths    display.Paths
}

// Gaps has one gap for each such file of a main module, each nested module and each SDK.
func (s Search) Gaps() []finding.Gap {
	return slices.Concat(s.leftOut(), s.unknownSDKs())
}

func (s Search) leftOut() (gaps []finding.Gap) {
	hasGap := map[string]bool{}
	for _, left := range s.LeftOut {
		if hasGap[left.Module] || s.Excludes(left.File) {
			continue
		}
		file := readSource(left.File)
		sign, found := file.signOfPayments(s.Catalog)
		if !found || file.isNeverBuilt() {
			continue
		}
		if left.Module != "" {
			hasGap[left.Module] = true
			dir := s.Paths.File(left.Module)
			gaps = append(gaps, gap(sign.Position, finding.NestedModule,
				"the module in %s %s, and this run does not cover it; run idemlint -C %s, or list it in a go.work", dir, sign.Text, dir))
		} else if condition := file.buildCondition(); condition != "" {
			gaps = append(gaps, gap(sign.Position, finding.BuildTags,
				"this file %s, but is built only with %s; run idemlint again with the -tags, GOOS or GOARCH that select it", sign.Text, condition))
		}
	}
	return gaps
}

func (s Search) unknownSDKs() (gaps []finding.Gap) {
	hasGap := map[catalog.SDK]bool{}
	isNew := func(importPath string) bool {
		sdk, unknown := s.Catalog.UnknownSDK(importPath)
		return unknown && !hasGap[sdk]
	}
	for _, pkg := range s.Packages {
		if !slices.ContainsFunc(pkg.Imports, isNew) {
			continue
		}
		for _, imported := range s.importsOf(pkg) {
			if !isNew(imported.Text) {
				continue
			}
			sdk, _ := s.Catalog.UnknownSDK(imported.Text)
			hasGap[sdk] = true
			gaps = append(gaps, gap(imported.Position, finding.UnknownSDK,
				"idemlint does not know %s, an SDK for %s, so its calls and webhooks are not judged; describe it as a provider in the catalog",
				sdk.Module, sdk.Provider))
		}
	}
	return gaps
}

// importsOf reads the files that may get findings, since a summary does not say where its imports stand.
func (s Search) importsOf(pkg *ir.Package) (imports []finding.Step) {
	for _, file := range pkg.Files {
		if s.Reported(file.Path) && !s.Excludes(file.Path) {
			imports = append(imports, readSource(file.Path).imports()...)
		}
	}
	return imports
}

func gap(at finding.Position, kind finding.GapKind, format string, args ...any) finding.Gap {
	return finding.Gap{Position: at, Kind: kind, Text: fmt.Sprintf(format, args...)}
}
