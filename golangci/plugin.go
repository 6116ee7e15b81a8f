// Package golangci registers idemlint as a golangci-lint module plugin.
package golangci

import (
	"os"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/idemlint/idemlint/analyzers"
	"github.com/idemlint/idemlint/analyzers/suite"
	"github.com/idemlint/idemlint/internal/driver"
	"github.com/idemlint/idemlint/internal/ignore"
)

func init() {
	register.Plugin(ignore.Linter, New)
}

type plugin struct{ settings analyzers.Config }

// New builds the plugin from its settings, which have the keys of .idemlint.yml.
func New(settings any) (register.LinterPlugin, error) {
	decoded, err := register.DecodeSettings[analyzers.Config](settings)
	if err != nil {
		return nil, err
	}
	return plugin{decoded}, nil
}

func (plugin) GetLoadMode() string { return register.LoadModeTypesInfo }

// BuildAnalyzers puts hashes into analyzers' names, the only part of
// golangci-lint's cache keys that a plugin controls.
func (p plugin) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	d := driver.New(suite.Rules(), p.settings)
	d.IndirectFacts = true
	identity, err := d.Survey(dir)
	if err != nil {
		return nil, err
	}

	reporter := suite.Analyzer(d)
	renameRequired(reporter, "_"+identity.Summaries)
	return []*analysis.Analyzer{reporter, {
		Name: reporter.Name + "_" + identity.Verdicts,
		Doc:  "do nothing, under a name that changes with idemlint's configuration and schema",
		Run:  func(*analysis.Pass) (any, error) { return nil, nil },
	}}, nil
}

func renameRequired(a *analysis.Analyzer, suffix string) {
	for _, required := range a.Requires {
		required.Name += suffix
		renameRequired(required, suffix)
	}
}
