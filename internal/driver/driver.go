// Package driver runs the engine one package at a time, for the hosts of
// go/analysis, where a package sees only what it imports.
//
// Each package adds its unit to those of its imports, and reports what that lets
// it decide for the first time. A root, which no importer follows, settles the
// rest. The passes carry units and decisions from package to package as facts.
package driver

import (
	"crypto/sha256"
	"fmt"
	"sync"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/config"
	"github.com/idemlint/idemlint/internal/engine"
	"github.com/idemlint/idemlint/internal/workspace"
)

// Driver holds the state of one run. Set its fields before the first analysis.
type Driver struct {
	// Settings are laid over each module's .idemlint.yml.
	Settings config.Config
	// IndirectFacts says that the host shows a package the facts of indirect
	// imports too. Otherwise each fact carries a copy of all those below it.
	IndirectFacts bool
	// Checked is passed on to the engine.
	Checked bool
	// Scratch is a folder that lasts for one run and that its processes share, if there is one.
	Scratch string

	// Set by Survey.
	surveyed []*module
	stamp    string

	rules          engine.Rules
	modules        sync.Map // folder to *module
	verdicts       sync.Map // a unit's Sum to func() Verdict
	defaultCatalog func() (*catalog.Catalog, error)
	sdkPrefixes    func() []string
}

// module is one of the user's modules. Its parts are read once, when first needed.
type module struct {
	workspace.Module
	project func() (*engine.Project, error)
	layout  func() workspace.Layout
	// siblings are the modules of its workspace.
	siblings   func() ([]workspace.Module, error)
	collisions func() collisions
}

// New returns a driver that suits any host.
func New(rules engine.Rules, settings config.Config) *Driver {
	d := &Driver{Settings: settings, rules: rules}
	d.defaultCatalog = sync.OnceValues(func() (*catalog.Catalog, error) { return catalog.New(d.Settings.Catalog) })
	d.sdkPrefixes = sync.OnceValue(func() []string { return shared(d.Scratch, "SDKs", d.listSDKPrefixes) })
	return d
}

// Layout returns how a module's packages import one another.
func (d *Driver) Layout(m workspace.Module) workspace.Layout { return d.module(m).layout() }

func (d *Driver) module(m workspace.Module) *module {
	if known, ok := d.modules.Load(m.Dir); ok {
		return known.(*module)
	}
	opened := &module{Module: m}
	opened.project = sync.OnceValues(func() (*engine.Project, error) {
		return engine.Open(m.Dir, d.rules, engine.Options{Settings: d.Settings, Checked: d.Checked})
	})
	opened.layout = sync.OnceValue(func() workspace.Layout {
		return shared(d.Scratch, "layout of "+m.Dir, func() workspace.Layout { return workspace.Scan(m, opened.maySendKey) })
	})
	opened.siblings = sync.OnceValues(func() ([]workspace.Module, error) { return workspace.MainModules(m.Dir) })
	opened.collisions = sync.OnceValue(func() collisions { return shared(d.Scratch, "collisions in "+m.Dir, opened.findCollisions) })
	known, _ := d.modules.LoadOrStore(m.Dir, opened)
	return known.(*module)
}

// Identity hashes what lies outside any package, and so outside a host's cache key.
type Identity struct {
	// Summaries covers the catalog, on which facts depend.
	Summaries string
	// Verdicts covers the configuration, the schema, which packages are roots, which they share, and the keys that collide between them.
	Verdicts string
	// Tests covers which packages have tests.
	Tests string
}

// Survey opens the modules that the go command would use in dir, and so finds
// any fault in their configuration or schema.
func (d *Driver) Survey(dir string) (Identity, error) {
	modules, err := workspace.MainModules(dir)
	if err != nil {
		return Identity{}, err
	}
	var summaries, verdicts, tests []string
	for _, found := range modules {
		m := d.module(found)
		project, err := m.project()
		if err != nil {
			return Identity{}, err
		}
		d.surveyed = append(d.surveyed, m)
		summaries = append(summaries, project.CatalogHash())
		layout := m.layout()
		verdicts = append(verdicts, project.Hash(), fmt.Sprint(layout.Roots, layout.SeveralRoots, layout.Shared), m.collisions().String())
		tests = append(tests, layout.Tested...)
	}
	identity := Identity{Summaries: digest(summaries), Verdicts: digest(verdicts), Tests: digest(tests)}
	d.stamp = identity.Verdicts
	return identity, nil
}

func digest(parts []string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", parts))
	return fmt.Sprintf("%x", sum[:16])
}
