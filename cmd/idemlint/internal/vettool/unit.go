package vettool

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/idemlint/idemlint/internal/driver"
	"github.com/idemlint/idemlint/internal/workspace"
)

// alwaysReport returns a copy of a unit's description that asks for
// diagnostics, where the unit is one of the user's packages and vet wants only
// its facts. Vet's cache key leaves that difference out, so the silence would
// be replayed when the package is asked for.
//
// A package with tests stays silent. Vet asks for it together with its tests,
// which is another unit, and both would report.
func alwaysReport(file string, d *driver.Driver) (string, error) {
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
	if err != nil || slices.Contains(d.Layout(module).Tested, unit.ImportPath) {
		return file, err
	}

	unit.VetxOnly = false
	if data, err = json.Marshal(unit); err != nil {
		return "", err
	}
	file = filepath.Join(filepath.Dir(file), "idemlint.cfg")
	return file, os.WriteFile(file, data, 0o600)
}

// scratchFolder returns the go command's work folder, which holds a folder for
// each unit. Another build system's folders may outlast a run.
func scratchFolder(unitFile string) string {
	if dir := filepath.Dir(filepath.Dir(unitFile)); strings.HasPrefix(filepath.Base(dir), "go-build") {
		return dir
	}
	return ""
}
