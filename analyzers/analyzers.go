// Package analyzers offers idemlint to any go/analysis driver.
//
// A verdict also depends on .idemlint.yml, on SQL migrations and on which
// packages of the module import which. An analyzer reads these once for each
// module, and a driver that caches results cannot see them. For go vet and
// golangci-lint use the idemlint command and package golangci, which add them
// to the cache key.
package analyzers

import (
	"golang.org/x/tools/go/analysis"

	"github.com/idemlint/idemlint/analyzers/suite"
	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/config"
	"github.com/idemlint/idemlint/internal/driver"
	"github.com/idemlint/idemlint/internal/finding"
)

// Analyzer runs all the rules, with the settings of each module's .idemlint.yml.
var Analyzer = New(Config{})

// New returns an analyzer that lays c over each module's .idemlint.yml. Paths
// in c are relative to the module's folder. A fault in c fails the analysis.
func New(c Config) *analysis.Analyzer {
	return suite.Analyzer(driver.New(suite.Rules(), c))
}

// The settings, whose fields match the keys of .idemlint.yml.
type (
	// Config holds all the settings. The zero value is the default.
	Config = config.Config
	// Level is the value of an entry in Config.Rules.
	Level = finding.Level
	// Jobs is the value of Config.Jobs.
	Jobs = config.Jobs
	// Catalog describes a team's own libraries.
	Catalog = catalog.Spec
	// Provider is an entry of Catalog.Providers.
	Provider = catalog.Provider
	// Endpoint is an entry of Provider.Endpoints.
	Endpoint = catalog.Endpoint
	// Advice is the value of Endpoint.Advice.
	Advice = catalog.Advice
	// Overlap is an item of Provider.Overlaps.
	Overlap = catalog.Overlap
	// Subscriptions is the value of Provider.Subscriptions.
	Subscriptions = catalog.Subscriptions
	// Target is the value of Endpoint.HarmlessFor.
	Target = catalog.Target
	// Function is an entry of Catalog.Functions.
	Function = catalog.Function
	// Trait is an entry of Function.Traits.
	Trait = catalog.Trait
	// Type is an entry of Catalog.Types.
	Type = catalog.Type
)

// The levels that a rule can be given.
const (
	Error   = finding.Error
	Warning = finding.Warning
	Note    = finding.Note
	Off     = finding.Off
)
