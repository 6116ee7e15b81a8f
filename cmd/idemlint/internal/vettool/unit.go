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

// unit is the go command's description of one package to analyse.
type unit struct {
	unitchecker.Config
	// folder holds the description, and is the unit's to write in.
	folder string
}

// adapt returns the description that the checker should get for the one in
// file. They differ for a package of which vet wants only the facts.
func adapt(file string, d *driver.Driver, appliesFixes bool) (string, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return "", err
	}
	u := &unit{folder: filepath.Dir(file)}
	if err := json.Unmarshal(data, &u.Config); err != nil {
		return "", fmt.Errorf("%s: %w", file, err)
	}
	isOwn := u.ModulePath != "" && u.ModuleVersion == ""
	// Vet collects the fixes of the packages asked for. Any other's would go straight to its files.
	if !u.VetxOnly || isOwn && appliesFixes {
		return file, nil
	}
	if isOwn {
		err = u.alwaysReport(d)
	} else {
		err = u.cutToExports(d)
	}
	if err != nil {
		return "", err
	}
	if data, err = json.Marshal(u.Config); err != nil {
		return "", err
	}
	file = filepath.Join(u.folder, "idemlint.cfg")
	return file, os.WriteFile(file, data, 0o600)
}

// alwaysReport asks for the diagnostics of one of the user's packages. Vet's
// cache key does not say whether they were wanted, so the silence would be
// replayed when the package is asked for.
//
// A package with tests stays silent. Vet asks for it together with its tests,
// which is another unit, and both would report.
func (u *unit) alwaysReport(d *driver.Driver) error {
	module, err := workspace.Enclosing(u.Dir)
	if err == nil {
		u.VetxOnly = slices.Contains(d.Layout(module).Tested, u.ImportPath)
	}
	return err
}

// scratchFolder returns the go command's work folder, which holds a folder for
// each unit. Another build system's folders may outlast a run.
func scratchFolder(unitFile string) string {
	if dir := filepath.Dir(filepath.Dir(unitFile)); strings.HasPrefix(filepath.Base(dir), "go-build") {
		return dir
	}
	return ""
}
