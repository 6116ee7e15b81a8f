package store

import (
	"regexp"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/library/outcome"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file reads the Lua scripts that release or renew a Redis lock. Any other script cannot be read.

// scriptCall matches each call of Redis. The name is caught only if it is constant and the command is on the first key.
var scriptCall = regexp.MustCompile(`redis\.p?call\s*\(\s*(?:['"](\w+)['"]\s*,\s*KEYS\[1\])?`)

func (s *Models) runScript(c *eval.Call) *sym.Value {
	keys, _ := c.Elements(c.At(c.Entry.Key))
	deletes, isKnown := scriptDeletes(c, c.Spell(c.At(c.Entry.SQL)))
	switch {
	case !isKnown || len(keys) == 0:
		return unreadable(c)
	case deletes == nil:
		return c.AnyResults()
	}
	release := c.Recall(&sym.Step{ID: c.ID, Entry: deletes, Args: keys[:1], Signature: sym.Signature{Results: c.Results}})
	return outcome.Results(release, s.emitQuery(release))
}

// scriptDeletes returns the command by which a script deletes its key, or nil if it only renews it. It may read the key too.
func scriptDeletes(c *eval.Call, script string) (deletes *catalog.Function, isKnown bool) {
	for _, call := range scriptCall.FindAllStringSubmatch(script, -1) {
		switch command := c.Program.Catalog.Function(c.Entry.Text + "." + strings.ToUpper(call[1])); {
		case command == nil || command.Table != "":
			return nil, false
		case command.Verb == catalog.Delete:
			deletes, isKnown = command, true
		case command.Does == catalog.Option:
			isKnown = true
		case command.Verb != catalog.Read && command.Verb != catalog.Count:
			return nil, false
		}
	}
	return deletes, isKnown && !strings.Contains(script, sqltext.Hole)
}
