// Package values models the library functions that only make a value: text,
// times, errors, contexts, maps and encodings.
package values

import (
	"cmp"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/library/server"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// Roles holds the models by role.
var Roles = map[catalog.Role]eval.Model{
	catalog.Fresh:    fresh,
	catalog.Same:     same,
	catalog.GetField: same,
	catalog.SetField: setField,
	catalog.Pointer:  func(c *eval.Call) *sym.Value { return c.NewCell(c.Results, c.At(c.Entry.Value)).Address() },
	catalog.Deref:    func(c *eval.Call) *sym.Value { return c.Load(c.At(c.Entry.Value)) },
	catalog.Format:   func(c *eval.Call) *sym.Value { return output(c, c.Format(c.From(c.Entry.Value))) },
	catalog.Join:     func(c *eval.Call) *sym.Value { return output(c, join(c)) },
	catalog.Tee:      tee,
	catalog.FanOut:   (*eval.Call).Builder,
	catalog.Template: fillTemplate,
	catalog.Replace:  respelled,
	catalog.URL:      func(c *eval.Call) *sym.Value { return AsURL(c.Machine, c.At(c.Entry.Value)) },
	catalog.FirstSet: firstSet,
	catalog.Sum:      func(c *eval.Call) *sym.Value { return c.Returning(sym.Compose(sym.Sum, c.Data()...)) },
	catalog.Coarsen:  coarsen,
	catalog.IsZero:   func(c *eval.Call) *sym.Value { return sym.NewBool(c.Empty(c.At(c.Entry.Value)), c.At(c.Entry.Value)) },
	catalog.MapSet:   mapSet,
	catalog.MapGet:   mapGet,
	catalog.Decode:   decode,
	catalog.Encode:   encode,
	catalog.Signs:    func(c *eval.Call) *sym.Value { return c.Derive(c.Results, append(c.Data(), c.Symbol(sym.FromMAC, ""))) },
	catalog.Digest:   digest,
	catalog.Hash:     hash,
	catalog.Compare:  compare,
	catalog.Contains: contains,

	catalog.Background: func(*eval.Call) *sym.Value { return sym.NewScope(sym.Nil, sym.Nil, sym.Nil) },
	catalog.WithValue:  withValue,
	catalog.Uncancel:   func(c *eval.Call) *sym.Value { return eval.Uncancelled(c.At(c.Entry.Value)) },
	catalog.ValueOf: func(c *eval.Call) *sym.Value {
		return c.ContextValue(c.At(c.Entry.Value), c.KeyName(c.At(c.Entry.Key)))
	},

	catalog.NewError:  newError,
	catalog.Wrap:      wrap,
	catalog.ErrorIs:   errorIs,
	catalog.ErrorAs:   errorAs,
	catalog.ErrorCode: errorCode,
}

// withValue allows for code further down that fills a holder which it takes from the context, since that write
// is not followed back. A holder of code, such as hooks, stays as it is: unknown ones would all seem to run.
func withValue(c *eval.Call) *sym.Value {
	v := c.At(c.Entry.Value)
	isCode := func(field ir.Field) bool {
		held := cmp.Or(c.Program.Underlying(field.Type).Elem(), field.Type)
		return c.Program.Underlying(held) == ir.FuncType || c.Program.IsInterface(held)
	}
	if holder := c.Concrete(v); holder.Kind == sym.Pointer && !slices.ContainsFunc(c.Program.Fields(holder.Cell.Type), isCode) {
		c.Disturb(holder, c.Symbol(sym.FromUnknown, ""))
	}
	return sym.NewScope(c.At(c.Entry.Into), sym.NewText(c.KeyName(c.At(c.Entry.Key))), v)
}

func fresh(c *eval.Call) *sym.Value {
	v := c.FreshFrom(c.Entry)
	c.Store(c.At(c.Entry.Into), v)
	// The age of an event shows how long its retries are let in.
	if start := c.At(c.Entry.Value); start.From(sym.FromEvent) {
		v = sym.Derive(v, start)
	}
	return c.Returning(v)
}

func same(c *eval.Call) *sym.Value {
	if c.Entry.Into != "" {
		return c.Address(c.Entry.Into)
	}
	v := c.At(c.Entry.Value)
	if c.Results == eval.ContextType && c.Entry.Does == catalog.GetField {
		// A library's field has no type until something reads it as one.
		for _, leaf := range c.Leaves(v) {
			if leaf.Kind == sym.Symbol && leaf.Type == "" {
				leaf.Type = eval.ContextType
			}
		}
	}
	// What is read out of a reader is no reader. Each middleware that puts the body back would otherwise wrap it once more.
	if c.Results.First() == ir.BytesType {
		v = c.Transform(v, (*sym.Value).Unboxed)
	}
	return c.Returning(recased(c, v))
}

func setField(c *eval.Call) *sym.Value {
	if c.Entry.Text != "" {
		return setHeaderField(c)
	}
	start, fields := c.Entry.Into.Split()
	if start != catalog.AtResult {
		c.Store(c.Address(c.Entry.Into), c.At(c.Entry.Value))
		return sym.Nil
	}
	copied := c.NewCell(c.Results, c.Load(c.At("recv"))).Address()
	c.Store(c.AddressOf(copied, fields), c.At(c.Entry.Value))
	return copied
}

// setHeaderField keeps the value of the one header that the entry names. A name that is not in view may be that one.
func setHeaderField(c *eval.Call) *sym.Value {
	name, isConstant := c.At(c.Entry.Key).Constant()
	if values := c.From(c.Entry.Value); len(values) > 0 && (!isConstant || strings.EqualFold(name, c.Entry.Text)) {
		c.Store(c.Address(c.Entry.Into), values[0])
	}
	return sym.Nil
}

func firstSet(c *eval.Call) *sym.Value {
	first := sym.Nil
	for _, v := range slices.Backward(c.AllArgs()) {
		first = sym.Choose(c.Truth(v), v, first)
	}
	return first
}

func digest(c *eval.Call) *sym.Value {
	v := c.Derive(c.Results, c.Data())
	v.NonEmpty = c.Entry.Value == "" || c.Empty(c.Snapshot(c.At(c.Entry.Value))) == logic.False
	return v
}

// hash counts as keyed in the webhook of a sender that signs with a plain hash. Elsewhere it is only a digest.
func hash(c *eval.Call) *sym.Value {
	if !server.ExpectsHash(c.Machine) {
		return digest(c)
	}
	v := c.Derive(c.Results, append(c.Data(), server.PlainHash(c.Machine)))
	v.NonEmpty = true
	return v
}

// mapAt returns the map that a Ref points at, making it if it is a nil field.
func mapAt(c *eval.Call, ref catalog.Ref) *sym.Value {
	if c.Entry.Has(catalog.Local) {
		return c.Locals(c.At(c.Entry.Key))
	}
	if _, fields := ref.Split(); fields != "" && c.At(ref) == sym.Nil {
		c.Store(c.Address(ref), c.NewMap())
	}
	return c.At(ref)
}

func mapKey(c *eval.Call) *sym.Value {
	key := c.At(c.Entry.Key)
	if name, ok := key.Constant(); ok && c.Entry.Has(catalog.Headers) {
		return sym.NewText(strings.ToLower(name))
	}
	return key
}

// mapSet adds an entry, or with no Key all the entries of another map.
func mapSet(c *eval.Call) *sym.Value {
	to := mapAt(c, c.Entry.Into)
	if c.Entry.Key != "" {
		c.SetEntry(to, mapKey(c), c.At(c.Entry.Value))
		return c.Make(func(ir.Type) *sym.Value { return to }) // some return the map, for the next call
	}
	for _, from := range c.Alternatives(c.At(c.Entry.Value)) {
		entries := c.Entries(from.Value)
		if rest := c.Representative(eval.Unlisted(from.Value)); rest != sym.Nil {
			entries = append(entries, sym.Entry{When: logic.True, Key: rest, Value: c.Element(rest, nil)})
		}
		for _, e := range entries {
			c.Under(c.And(from.When, e.When), func() { c.SetEntry(to, e.Key, e.Value) })
		}
	}
	return sym.Nil
}

func mapGet(c *eval.Call) *sym.Value {
	from, key := mapAt(c, c.Entry.Value), mapKey(c)
	if values := c.From(c.Entry.Set); len(values) > 0 {
		c.SetEntry(from, key, values[0])
		return values[0]
	}
	if c.Entry.Has(catalog.Local) {
		from = c.LocalsToRead(key)
	}
	if name, ok := key.Constant(); ok && c.Entry.Has(catalog.Headers) && c.Snapshot(from).From(sym.FromRequest) {
		return server.Header(c.Machine, name)
	}
	switch found := c.LookUp(from, key); {
	case c.Results != ir.BoolType && c.Results.Last() == ir.BoolType:
		return found
	case c.Results == ir.StringType:
		return c.Transform(found.Result(0), (*sym.Value).Unboxed)
	default:
		return found.Result(0)
	}
}

func compare(c *eval.Call) *sym.Value {
	a, b := recased(c, c.Snapshot(c.Arg(0))), recased(c, c.Snapshot(c.Arg(1)))
	if c.Results == ir.BoolType {
		return sym.NewBool(c.Equal(a, b), a, b)
	}
	return sym.Choose(c.Equal(a, b), sym.NewNumber(1), sym.NewNumber(0))
}
