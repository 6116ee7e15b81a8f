// Package suite joins the rules to the engine and to the passes. It serves
// idemlint's own command and plugin, and may change in any release; other
// programs use package analyzers.
package suite

import (
	"github.com/idemlint/idemlint/analyzers/rules"
	"github.com/idemlint/idemlint/internal/engine"
	"github.com/idemlint/idemlint/internal/link"
)

// Rules returns all the rules, as the engine takes them.
func Rules() engine.Rules {
	all := engine.Rules{
		Check: func(p *link.Program) engine.Found { return engine.Found(rules.Check(p)) },
		Audit: rules.Audit,
	}
	for _, rule := range rules.All() {
		all.Known = append(all.Known, engine.Rule{ID: rule.ID, Level: rule.Level})
	}
	return all
}
