package server

import (
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/library/outcome"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file models the signature checks that a program writes itself, from hashes, MACs and public keys.

// Expect has a run read its request as a provider's webhook, although nothing has marked it as one.
func Expect(m *eval.Machine, provider *catalog.Provider) {
	m.SetAmbient(providerField, sym.NewText(provider.Name))
}

// ExpectsHash reports whether this is a webhook whose signature may be a plain hash.
func ExpectsHash(m *eval.Machine) bool {
	if !m.Mode.Delivers() {
		return false
	}
	provider := Received(m)
	return provider != nil && provider.Proof == catalog.ByHash
}

const plainHash = "a plain hash"

// PlainHash marks a hash that has no key of its own as one that may be a signature.
func PlainHash(m *eval.Machine) *sym.Value {
	mark := m.Symbol(sym.FromMAC, "")
	mark.Source.Text = plainHash
	return mark
}

// cookie keeps a signed session from passing for a signed request. It returns nil where no such sender is expected.
func cookie(c *eval.Call) *sym.Value {
	if !ExpectsHash(c.Machine) {
		return nil
	}
	return c.Returning(c.Symbol(sym.FromHeader, c.Results.First()))
}

// checkSignature is a library's check that names no sender. It returns nil outside a webhook.
func checkSignature(c *eval.Call) *sym.Value {
	if !c.Mode.Delivers() || Received(c.Machine) == nil {
		return nil
	}
	provider, data := Received(c.Machine), sym.Derive(c.Data()...)
	if isLogin := c.Entry.Value != "" && c.At(c.Entry.Value).From(sym.FromHeader); isLogin || !data.From(sym.FromDelivery) {
		return nil
	}
	op := c.Attempt(&sym.Op{Kind: sym.Verify, Text: link.Short(c.ID)})
	if c.Entry.Key != "" {
		op.Value = sym.Derive(sym.Derive(data, c.Symbol(sym.FromMAC, "")), c.Snapshot(c.At(c.Entry.Key)))
	}
	content := func(typ ir.Type) *sym.Value {
		v := c.Symbol(sym.FromRequest|sym.FromEvent, typ)
		v.Source.Provider, v.NonEmpty = provider, true
		return v
	}
	if c.Entry.Into != "" {
		c.Store(c.At(c.Entry.Into), content(c.TypeOf(c.At(c.Entry.Into)).Deref()))
	}
	return c.Make(func(typ ir.Type) *sym.Value {
		switch typ {
		case ir.BoolType:
			return sym.NewBool(op.Fails.Not())
		case ir.ErrorType:
			return outcome.Error(op)
		}
		return content(typ)
	})
}

// ChecksRequest reports whether an operation compares a signature that the request brings with a keyed
// digest of its other content. A token is cut from one value, and a password's hash comes from a store.
func ChecksRequest(op *sym.Op) bool {
	if op.Kind != sym.Verify || op.Value == nil || len(op.Value.Args) != 2 {
		return false
	}
	digest, signature := op.Value.Args[0], op.Value.Args[1]
	if signature.From(sym.FromMAC) {
		digest, signature = signature, digest
	}
	brought, hashed := partsOf(signature), partsOf(digest)
	isBrought := func(v *sym.Value) bool { return v.From(sym.FromRequest | sym.FromHeader) }
	isContent := func(v *sym.Value) bool { return v.From(sym.FromRequest) && !slices.Contains(brought, v) }
	isSecret := func(v *sym.Value) bool {
		isKeyed := v.From(sym.FromMAC) && v.Source != nil && v.Source.Text != plainHash
		return isKeyed || v.From(sym.FromParam|sym.FromGlobal|sym.FromUnknown|sym.FromStore) && !v.From(sym.FromDelivery)
	}
	return slices.ContainsFunc(brought, isBrought) && slices.ContainsFunc(hashed, isContent) && slices.ContainsFunc(hashed, isSecret)
}

// partsOf lists what a value is made of. What a library reads from the request by name is one part.
func partsOf(v *sym.Value) []*sym.Value {
	return v.Ends(func(part *sym.Value) bool {
		return part.Kind == sym.Derived && len(part.Args) > 1 && part.Args[0].Kind == sym.Symbol &&
			part.Args[0].Origins == sym.FromRequest && part.Args[0].Source.Shared != "" && part.Args[1].IsConstant()
	})
}
