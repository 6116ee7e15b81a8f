package load

import (
	"errors"
	"fmt"
	"go/build"
	"maps"
	"path/filepath"
	"slices"

	disk "github.com/idemlint/idemlint/internal/workspace"
)

// ErrNoModule means that the folder of a request lies in no module or workspace.
var ErrNoModule = errors.New("no Go module")

// ErrNoPackages means that a pattern names no code.
var ErrNoPackages = errors.New("matches no packages")

// Module is a module's folder, with patterns that start from it.
type Module struct {
	Dir      string
	Patterns []string
}

// ModulesBelow shares out patterns among the modules that they lead to from a
// folder that lies in none. The result is sorted by folder.
func ModulesBelow(dir string, patterns []string) ([]Module, error) {
	if len(patterns) == 0 {
		patterns = []string{"./..."}
	}
	shares := map[string][]string{}
	for _, typed := range patterns {
		share, err := shareOut(dir, typed)
		if err != nil {
			return nil, err
		}
		if len(share) == 0 {
			return nil, fmt.Errorf("%w: there is no go.mod in %s or above it, nor where %s leads; run idemlint inside a module", ErrNoModule, dir, typed)
		}
		for module, pattern := range share {
			shares[module] = append(shares[module], pattern)
		}
	}
	var modules []Module
	for _, module := range slices.Sorted(maps.Keys(shares)) {
		modules = append(modules, Module{module, shares[module]})
	}
	return modules, nil
}

// shareOut maps each module that a pattern leads to, to what the pattern means there.
func shareOut(dir, typed string) (map[string]string, error) {
	if !isPath(typed) {
		return nil, nil
	}
	share, target := map[string]string{}, absoluteFrom(dir, typed)
	holder, err := disk.Enclosing(target)
	if holder.Dir != "" {
		share[holder.Dir] = relativeQuery(holder.Dir, target)
	}
	if filepath.Base(target) == "..." {
		for module := range findSources(filepath.Dir(target)).modules {
			share[module] = "./..."
		}
	}
	return share, err
}

// isPath tells a pattern of folders from one of import paths.
func isPath(pattern string) bool {
	return build.IsLocalImport(filepath.ToSlash(pattern)) || filepath.IsAbs(pattern)
}
