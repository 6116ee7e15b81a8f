// Package engine runs the rules over summaries and applies a module's
// configuration and ignore comments. Every driver goes through it, so that all
// of them agree.
package engine

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/config"
	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/sql/schema"
)

// Options adjust the configuration that Open finds.
type Options struct {
	// ConfigFile replaces the search for .idemlint.yml.
	ConfigFile string
	// Strict reports notes, whatever the configuration says.
	Strict bool
	// Settings are laid over the file's: their levels win, and their lists are appended.
	Settings config.Config
	// Checked says that the same files were opened without error before, so
	// Open looks for no configured path and leaves the schema until it is needed.
	Checked bool
}

// Project holds all of one module that lies outside its packages: the
// configuration, the catalog and the SQL schema. It is safe for concurrent use.
type Project struct {
	dir     string
	rules   Rules
	sources []*config.Source
	strict  bool
	// allJobs puts every webhook and job on the payment path.
	allJobs bool
	levels  map[string]finding.Level
	catalog *catalog.Catalog
	schema  func() (*schema.Schema, error)
}

// Open reads the project of the module in moduleDir.
func Open(moduleDir string, rules Rules, o Options) (*Project, error) {
	dir, err := filepath.Abs(moduleDir)
	if err != nil {
		return nil, err
	}
	sources, err := readSources(dir, rules.ids(), o)
	if err != nil {
		return nil, err
	}

	p := &Project{dir: dir, rules: rules, sources: sources, strict: o.Strict, levels: map[string]finding.Level{}}
	var schemaPaths []string
	var spec catalog.Spec
	for _, s := range sources {
		p.strict = p.strict || s.Strict
		if s.Jobs != "" {
			p.allJobs = s.Jobs == config.AllJobs
		}
		maps.Copy(p.levels, s.Rules)
		schemaPaths = append(schemaPaths, s.SchemaPaths(dir)...)

		// Built as each source adds to it, so that an error can name the source.
		if extend(&spec, s.Catalog) || p.catalog == nil {
			if p.catalog, err = catalog.New(spec); err != nil {
				return nil, s.Errorf("catalog", entryName(err), "%w", err)
			}
		}
	}
	p.schema = sync.OnceValues(func() (*schema.Schema, error) { return schema.Load(dir, schemaPaths) })
	if o.Checked {
		return p, nil
	}

	for _, s := range sources {
		if err := s.CheckExcludes(); err != nil {
			return nil, err
		}
	}
	if _, err := p.schema(); err != nil {
		return nil, p.placeSchemaError(err)
	}
	return p, nil
}

// placeSchemaError adds the line of the configured path that is at fault, if one is.
func (p *Project) placeSchemaError(err error) error {
	for _, s := range p.sources {
		for i, path := range s.SchemaPaths(p.dir) {
			if _, err := schema.Load(p.dir, []string{path}); err != nil {
				return s.Errorf("schema", s.Schema[i], "%w", err)
			}
		}
	}
	return err
}

// readSources returns the file's settings, if there is a file, and then the driver's.
func readSources(dir string, ruleIDs []string, o Options) ([]*config.Source, error) {
	inline, err := config.Inline(o.Settings, dir, ruleIDs)
	if err != nil {
		return nil, err
	}
	if o.ConfigFile == "" {
		if o.ConfigFile, err = config.Find(dir); err != nil || o.ConfigFile == "" {
			return []*config.Source{inline}, err
		}
	}
	file, err := config.Read(o.ConfigFile, ruleIDs)
	return []*config.Source{file, inline}, err
}

// extend appends more to spec and reports whether that changed it.
func extend(spec *catalog.Spec, more catalog.Spec) bool {
	spec.Providers = slices.Concat(spec.Providers, more.Providers)
	spec.Functions = slices.Concat(spec.Functions, more.Functions)
	spec.Types = slices.Concat(spec.Types, more.Types)
	return len(more.Providers)+len(more.Functions)+len(more.Types) > 0
}

// entryName returns the name of the entry that a catalog error is about, which it quotes first.
func entryName(err error) string {
	_, rest, _ := strings.Cut(err.Error(), `"`)
	name, _, _ := strings.Cut(rest, `"`)
	return name
}

// Strict reports whether notes are reported.
func (p *Project) Strict() bool { return p.strict }

// IsProviderSDK reports whether a package belongs to a payment provider's SDK.
func (p *Project) IsProviderSDK(importPath string) bool { return p.catalog.IsProviderSDK(importPath) }

// Catalog returns the built-in catalog with the configuration's entries.
func (p *Project) Catalog() *catalog.Catalog { return p.catalog }

// Hash changes with the configuration and the schema, but not with the place
// of the checkout, nor with comments in the configuration.
func (p *Project) Hash() string {
	type layer struct {
		Dir    string
		Config config.Config
	}
	var state struct {
		Layers []layer
		Strict bool
		Schema string
	}
	state.Strict = p.strict
	for _, s := range p.sources {
		dir, _ := filepath.Rel(p.dir, s.Dir) // fails only across volumes, where no pattern can match
		state.Layers = append(state.Layers, layer{dir, s.Config})
	}
	// A schema that does not load fails every Check, so its hash keys nothing.
	if loaded, err := p.schema(); err == nil {
		state.Schema = loaded.Hash()
	}
	return digest(state)
}

// CatalogHash changes with what IsProviderSDK and MentionsPayments answer.
func (p *Project) CatalogHash() string {
	var spec catalog.Spec
	for _, s := range p.sources {
		extend(&spec, s.Catalog)
	}
	return digest(spec)
}

func digest[T any](value T) string {
	data, _ := json.Marshal(value) // settings are plain data
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}
