package server

import (
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/library/outcome"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file models the signature checks that a program writes itself, from hashes, MACs and public keys.

// Expect has a run read its request as a provider's webhook, although nothing has marked it as one.
func Expect(m *eval.Machine, provider *catalog.Provider) {
	m.SetAmbient(providerField, sym.NewText(provider.Name))
	// Code all over a program hashes and decrypts. Fields of their own spare it a summary for each provider.
	m.SetAmbient(sentBy(provider.Name), sym.NewBool(logic.True))
	if provider.Proof == catalog.ByHash {
		m.SetAmbient(signsByHashField, sym.NewBool(logic.True))
	}
}

func sentBy(provider string) (field string) { return "sent by " + provider }

func mayBeSet(m *eval.Machine, field string) bool {
	return m.Truth(m.FieldPath(m.Ambient(), field)) != logic.False
}

// ExpectsHash reports whether this is a webhook whose signature may be a plain hash.
func ExpectsHash(m *eval.Machine) bool {
	return m.Mode.Delivers() && mayBeSet(m, signsByHashField)
}

const (
	plainHash        = "a plain hash"
	signsByHashField = "signs by hash"
)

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

// checkSignature is a library's check that names no sender. It returns nil outside
// a webhook or, if only one provider signs in that way, outside that provider's.
func checkSignature(c *eval.Call) *sym.Value {
	if c.Entry.Has(catalog.Checkout) {
		return checkCheckout(c)
	}
	if c.Entry.Value != "" && c.At(c.Entry.Value).From(sym.FromHeader) {
		return signIn(c)
	}
	if only := c.Entry.Provider; !c.Mode.Delivers() || only != "" && !mayBeSet(c.Machine, sentBy(only)) || Received(c.Machine) == nil {
		return nil
	}
	provider, data := Received(c.Machine), sym.Derive(c.Data()...)
	if !data.From(sym.FromDelivery) {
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

// signIn reads a token that comes in a header. It vouches for the caller, and for nothing that they send.
func signIn(c *eval.Call) *sym.Value {
	if c.Mode != eval.Caller {
		return nil
	}
	claims := func(typ ir.Type) *sym.Value {
		if typ == ir.ErrorType {
			return c.UnknownError()
		}
		v := c.Symbol(sym.FromHeader, typ)
		v.Source.Text = catalog.CredentialHeader
		return v
	}
	if into := c.At(c.Entry.Into); c.Entry.Into != "" {
		c.Store(into, claims(c.TypeOf(into).Deref()))
	}
	return c.Make(claims)
}

// ChecksContent reports whether an operation compares a signature that the sender brings with a digest
// of something else that it sent. A token is cut from one value, and a password's hash comes from a store.
func ChecksContent(op *sym.Op) bool {
	hashed, brought := sidesOf(op)
	isBrought := func(v *sym.Value) bool { return v.From(sym.FromDelivery) }
	isContent := func(v *sym.Value) bool { return v.From(sym.FromRequest|sym.FromEvent) && !slices.Contains(brought, v) }
	isKept := func(v *sym.Value) bool { return v.From(sym.FromStore | sym.FromProvider | sym.FromOpaque) }
	return slices.ContainsFunc(brought, isBrought) && !slices.ContainsFunc(brought, isKept) && slices.ContainsFunc(hashed, isContent)
}

// ChecksRequest is ChecksContent for a digest that takes a secret. Without one it is only a checksum.
func ChecksRequest(op *sym.Op) bool {
	hashed, _ := sidesOf(op)
	return ChecksContent(op) && !op.ConfirmsPayment && slices.ContainsFunc(hashed, func(v *sym.Value) bool {
		isKeyed := v.From(sym.FromMAC) && v.Source != nil && v.Source.Text != plainHash
		return isKeyed || v.From(sym.FromParam|sym.FromGlobal|sym.FromUnknown|sym.FromStore) && !v.From(sym.FromDelivery)
	})
}

// sidesOf lists the parts of the digest and of the signature that a hand-written check compares.
func sidesOf(op *sym.Op) (hashed, brought []*sym.Value) {
	if op.Kind != sym.Verify || op.Value == nil || len(op.Value.Args) != 2 {
		return nil, nil
	}
	digest, signature := op.Value.Args[0], op.Value.Args[1]
	if signature.From(sym.FromMAC) {
		digest, signature = signature, digest
	}
	return partsOf(digest), partsOf(signature)
}

// partsOf lists what a value is made of. What a library reads from the request or a form by name is one
// part, and the pieces that it splits a text into stand for that text.
func partsOf(v *sym.Value) (parts []*sym.Value) {
	for _, part := range v.Ends(isReadByName) {
		if whole := part.Owner(); whole != part && whole.Kind == sym.Derived && whole.Type.IsList() {
			parts = append(parts, partsOf(whole)...)
		} else {
			parts = append(parts, part)
		}
	}
	return parts
}

func isReadByName(v *sym.Value) bool {
	if v.Kind != sym.Derived || len(v.Args) < 2 || !v.Args[1].IsConstant() {
		return false
	}
	from := v.Args[0]
	isText := from.Type == "" || from.Type == ir.StringType || from.Type == ir.BytesType
	return from.Kind == sym.Symbol && !isText
}
