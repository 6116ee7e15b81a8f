package vettool

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/idemlint/idemlint/internal/workspace"
)

type scanner = func(workspace.Module) workspace.Layout

// alwaysReport returns a copy of a unit's description that asks for
// diagnostics, where the unit is one of the user's packages and vet wants only
// its facts. Vet's cache key leaves that difference out, so the silence would
// be replayed when the package is asked for.
//
// A package with tests stays silent. Vet asks for it together with its tests,
// which is another unit, and both would report.
func alwaysReport(file string, scan scanner) (string, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return "", err
	}
	var unit unitchecker.Config
	if err := json.Unmarshal(data, &unit); err != nil {
		return "", fmt.Errorf("%s: %w", file, err)
	}
	if !unit.VetxOnly || unit.ModulePath == "" || unit.ModuleVersion != "" {
		return file, nil
	}
	module, err := workspace.Enclosing(unit.Dir)
	if err != nil || slices.Contains(scan(module).Tested, unit.ImportPath) {
		return file, err
	}

	unit.VetxOnly = false
	if data, err = json.Marshal(unit); err != nil {
		return "", err
	}
	file = filepath.Join(filepath.Dir(file), "idemlint.cfg")
	return file, os.WriteFile(file, data, 0o600)
}

// sharedScan returns a scanner that keeps its answer in the go command's
// scratch folder, which lasts for one run. A scan in each package's process
// would take time that grows with the square of the module.
func sharedScan(unitFile string) scanner {
	scratch := filepath.Dir(filepath.Dir(unitFile))
	if !strings.HasPrefix(filepath.Base(scratch), "go-build") {
		return workspace.Scan
	}
	return func(module workspace.Module) workspace.Layout {
		file := filepath.Join(scratch, fmt.Sprintf("idemlint-%x.json", sha256.Sum256([]byte(module.Dir))))
		var layout workspace.Layout
		// A file that another process is still writing does not parse.
		if data, err := os.ReadFile(file); err == nil && json.Unmarshal(data, &layout) == nil {
			return layout
		}
		layout = workspace.Scan(module)
		if data, err := json.Marshal(layout); err == nil {
			_ = os.WriteFile(file, data, 0o600) // failing costs only time
		}
		return layout
	}
}
