// Package client models what a program sends to other services: a provider's
// SDK, hand-written HTTP, mail and chat.
package client

import (
	"cmp"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/library/outcome"
	"github.com/idemlint/idemlint/internal/library/values"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/sym"
)

// Roles holds the models by role.
var Roles = map[catalog.Role]eval.Model{
	catalog.Calls:      callProvider,
	catalog.Dispatch:   dispatch,
	catalog.SetsKey:    setKey,
	catalog.Mail:       func(c *eval.Call) *sym.Value { return deliver(c, sym.Mail) },
	catalog.Effect:     func(c *eval.Call) *sym.Value { return deliver(c, sym.Post) },
	catalog.Remote:     callRemote,
	catalog.NewRequest: func(c *eval.Call) *sym.Value { return c.Returning(newRequest(c, c.At(c.Entry.Value))) },
	catalog.Send:       sendRequest,
}

// carriedKey is where a team's own key carrier leaves the key in the params.
const carriedKey = "carriedKey"

// PromotedEntry recognises an SDK's method that is promoted from a client which another of its types embeds.
func PromotedEntry(c *eval.Call) *catalog.Function {
	if c.Receiver == nil || len(c.Args) == 0 || c.Program.Catalog.ProviderOf(c.ID) == nil {
		return nil
	}
	return c.Program.Catalog.SDKMethod(ir.SplitMethod(c.ID).Name, string(c.TypeOf(c.Args[len(c.Args)-1])))
}

func setKey(c *eval.Call) *sym.Value {
	if c.Entry.Into != "" {
		c.Store(c.AddressOf(c.At(c.Entry.Into), carriedKey), c.At(c.Entry.Value))
	}
	return c.Builder()
}

func deliver(c *eval.Call, kind sym.OpKind) *sym.Value {
	op := c.Attempt(&sym.Op{Kind: kind, Text: cmp.Or(c.Entry.Text, link.Short(c.ID)), Value: sym.Derive(c.Data()...)})
	key := c.At(c.Entry.Key)
	if kind == sym.Mail {
		key = cmp.Or(relayKey(c), key)
	}
	c.SetKey(op, key)
	return outcome.Results(c, op)
}

func callRemote(c *eval.Call) *sym.Value {
	op := c.Attempt(&sym.Op{Kind: sym.Opaque, Text: cmp.Or(c.Entry.Text, link.Short(c.ID)), Value: sym.Derive(c.Data()...)})
	reply := c.Symbol(sym.FromOpaque, "")
	reply.Source.Op = op
	values.FillTargets(c, []*sym.Value{reply})
	return c.Make(func(typ ir.Type) *sym.Value {
		if typ == ir.ErrorType {
			return outcome.Error(op)
		}
		return c.Derive(typ, []*sym.Value{reply})
	})
}

// relayKey finds a key that a mail relay reads from the message's own headers, or returns nil.
func relayKey(c *eval.Call) *sym.Value {
	for _, arg := range c.Args {
		pieces := c.Concrete(c.Open(arg)).Pieces()
		for i, piece := range pieces[:len(pieces)-1] {
			_, after, ok := strings.Cut(strings.ToLower(piece.Text), "-"+strings.ToLower(catalog.KeyHeader)+":")
			if ok && piece.Kind == sym.Text && !strings.Contains(after, "\n") {
				return sym.Concatenate(sym.NewText("relay:"), pieces[i+1])
			}
		}
	}
	return nil
}

// Builders lists the steps of the builders in a value, such as the options that a call is given.
func Builders(m *eval.Machine, v *sym.Value) (steps []*eval.Call) {
	for part := range m.Snapshot(v).Walk(0) {
		if part.Builder != nil {
			steps = append(steps, m.Recall(part.Step()))
		}
	}
	return steps
}
