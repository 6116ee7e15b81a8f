package vettool

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/idemlint/idemlint/internal/driver"
	"github.com/idemlint/idemlint/internal/load/outline"
	"github.com/idemlint/idemlint/internal/workspace"
)

// nameSuffix marks the file, beside a unit's facts, that holds its package name.
const nameSuffix = ".name"

// cutToExports swaps a dependency's files for their outlines. The checker would
// type-check every function body, which is most of a run and of use to nobody.
func (u *unit) cutToExports(d *driver.Driver) error {
	if d.Scratch == "" {
		return nil
	}
	if u.ModulePath == "" {
		module, err := workspace.Enclosing(u.Dir)
		if err != nil || module.Path != "std" {
			return err
		}
		// The outlines' folder would not show the analysis that this is the standard library.
		u.Module = &analysis.Module{Path: module.Path, Dir: module.Dir}
	}
	files := make([]*outline.File, len(u.GoFiles))
	for i, path := range u.GoFiles {
		src, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		files[i] = outline.Scan(src)
	}
	if err := os.WriteFile(u.VetxOutput+nameSuffix, []byte(files[0].PackageName()), 0o600); err != nil {
		return err
	}
	packageNames, known := u.packageNames()
	if !known || d.WrapsProvider(u.ImportPath, slices.Collect(maps.Values(u.ImportMap))) {
		return nil
	}
	mayHaveFacts := func(path string) bool { return !u.Standard[u.ImportMap[path]] && path != "unsafe" }
	for i, src := range outline.Exports(files, packageNames, mayHaveFacts) {
		// Vet keys its cache on the facts, which hold file names. The directive keeps this run's folder out of them.
		src = append(fmt.Appendf(nil, "//line %s:1\n", u.GoFiles[i]), src...)
		u.GoFiles[i] = filepath.Join(u.folder, fmt.Sprintf("outline%d.go", i))
		if err := os.WriteFile(u.GoFiles[i], src, 0o600); err != nil {
			return err
		}
	}
	return nil
}

// packageNames reads the names of the imports, which are not known if the facts of one came from vet's cache.
func (u *unit) packageNames() (names map[string]string, known bool) {
	names = map[string]string{"unsafe": "unsafe"}
	for written, resolved := range u.ImportMap {
		if facts, ok := u.PackageVetx[resolved]; ok {
			name, err := os.ReadFile(facts + nameSuffix)
			if err != nil {
				return nil, false
			}
			names[written] = string(name)
		}
	}
	return names, true
}
