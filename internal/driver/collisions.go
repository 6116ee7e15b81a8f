package driver

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"go/build"
	"os"
	"path/filepath"
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/engine"
	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/load"
)

// Two packages can send one key although no package imports both, so that no fact brings them
// together. The module is then loaded as a whole, as the standalone command does it.

// collisions are the findings on keys that two functions share.
type collisions struct {
	Findings []finding.Finding
	// Error says why the module could not be loaded.
	Error string
}

// String holds all that a host shows of them.
func (c collisions) String() string {
	text := c.Error
	for _, f := range c.Findings {
		text += fmt.Sprintln(f.Position, f.Message(), f.Flow)
	}
	return text
}

// maySendKey recognises a package that imports a provider's SDK and names its key. It drops
// errors, since the host reports a file that cannot be read, and judging a faulty configuration.
func (m *module) maySendKey(pkg *build.Package) bool {
	namesKey := func(name string) bool {
		text, _ := os.ReadFile(filepath.Join(pkg.Dir, name))
		return bytes.Contains(text, []byte(catalog.KeyWord))
	}
	project, err := m.project()
	return err == nil && slices.ContainsFunc(pkg.Imports, project.IsProviderSDK) && slices.ContainsFunc(pkg.GoFiles, namesKey)
}

func (m *module) findCollisions() collisions {
	if !m.layout().SendsApart {
		return collisions{}
	}
	result, err := m.checkWhole()
	if err != nil {
		return collisions{Error: "comparing the keys of packages that have no importer in common: " + err.Error()}
	}
	return collisions{Findings: slices.DeleteFunc(result.Findings, func(f finding.Finding) bool { return !f.SharesKey })}
}

func (m *module) checkWhole() (engine.Result, error) {
	project, err := m.project()
	if err != nil {
		return engine.Result{}, err
	}
	loaded, err := load.Load(context.Background(), load.Request{Dir: m.Dir, IsProviderSDK: project.IsProviderSDK, IsLibrary: project.Catalog().IsLibrary})
	if err != nil {
		return engine.Result{}, err
	}
	return load.Remember(loaded, "for a host "+project.Hash()+m.Dir, func() (engine.Result, error) {
		return project.Check(loaded.Packages, engine.Scope{Reported: loaded.Reported})
	})
}

// collisionsIn lists those that lie in a package's files, and are not among its other findings.
func (m *module) collisionsIn(u *Unit, known []finding.Finding) ([]finding.Finding, error) {
	all := m.collisions()
	if all.Error != "" {
		return nil, errors.New(all.Error)
	}
	if len(all.Findings) == 0 {
		return nil, nil
	}
	code, err := u.summary(m.Dir)
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(slices.Clone(all.Findings), func(f finding.Finding) bool {
		isHere := slices.ContainsFunc(code.Files, func(file ir.File) bool { return file.Path == f.File })
		return !isHere || slices.ContainsFunc(known, func(other finding.Finding) bool { return finding.Compare(f, other) == 0 })
	}), nil
}
