package store

import (
	"strings"
	"time"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/library/outcome"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file runs the Redis commands that a client takes as words, or builds word by word.

// commandUnits holds the options of SET that give a key a lifetime, each with the unit of its number.
var commandUnits = map[string]time.Duration{"EX": time.Second, "PX": time.Millisecond, "DURATION": time.Nanosecond}

func (s *Models) runCommand(c *eval.Call) *sym.Value {
	words := commandWords(c)
	if len(words) < 2 {
		return unreadable(c)
	}
	name := strings.ToUpper(c.Spell(words[0]))
	onlyIfAbsent, lifetime := commandOptions(c.Machine, words[min(3, len(words)):])
	if onlyIfAbsent {
		name += "_NX"
	}
	entry := c.Program.Catalog.Function(c.Entry.Text + "." + name)
	if entry == nil {
		return unreadable(c)
	}
	command := c.Recall(&sym.Step{ID: c.ID, Entry: entry, Args: words[1:], Signature: sym.Signature{Results: c.Results}})
	if entry.Does != catalog.Query {
		Expire(command)
		return c.AnyResults()
	}
	op := s.emitQuery(command)
	op.Lifetime = max(op.Lifetime, lifetime)
	if c.Results.First() != ir.AnyType {
		return outcome.Results(command, op)
	}
	return sym.Gather(reply(command, op), sym.Choose(op.Fails, sym.NewFault(eval.Failed, op), sym.Nil))
}

// commandWords lists a call's words, or those of the command that it is handed.
func commandWords(c *eval.Call) (words []*sym.Value) {
	steps, _ := c.Chain(c.At(c.Entry.Value))
	if len(steps) == 0 {
		return c.From(c.Entry.Value)
	}
	for _, step := range steps {
		f := step.Entry
		if f.Text != "" {
			words = append(words, sym.NewText(f.Text))
		} else if f.Value == "" {
			words = append(words, sym.NewText(ir.SplitMethod(step.ID).Name))
		}
		words = append(words, step.From(f.Value)...)
	}
	return words
}

func commandOptions(m *eval.Machine, options []*sym.Value) (onlyIfAbsent bool, lifetime time.Duration) {
	for i, word := range options {
		option := strings.ToUpper(m.Spell(word))
		if unit, isLifetime := commandUnits[option]; isLifetime && i+1 < len(options) {
			lifetime = unit * m.Duration(options[i+1])
		}
		onlyIfAbsent = onlyIfAbsent || option == "NX"
	}
	return onlyIfAbsent, lifetime
}

// reply is what Redis answers: a value, which may be nil, or else a count.
func reply(command *eval.Call, op *sym.Op) *sym.Value {
	switch {
	case op.NeedsRow && op.Access.Verb == sqltext.Select:
		return outcome.As(command.Machine, op, ir.StringType, command.Entry)
	case op.NeedsRow || command.Entry.Has(catalog.Overwrites):
		return sym.Choose(command.And(op.Fails.Not(), op.Returned), sym.NewText("OK"), sym.Nil)
	}
	return outcome.As(command.Machine, op, ir.IntType, command.Entry)
}

func convertReply(c *eval.Call) *sym.Value {
	given, err := c.Arg(0), c.Arg(1)
	isNil := c.Decide(given, func(v *sym.Value) logic.Lit {
		if v.Kind == sym.Number || v.Kind == sym.Symbol && v.Stored() != nil {
			return logic.False
		}
		return c.Empty(v)
	})
	if c.Results.First() == ir.BoolType {
		given = sym.NewBool(c.Truth(given))
	}
	return sym.Gather(given, sym.Choose(c.And(c.Empty(err), isNil), sym.NewFault(catalog.MissingError, nil), err))
}
