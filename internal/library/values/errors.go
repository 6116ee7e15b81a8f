package values

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

func newError(c *eval.Call) *sym.Value {
	err := sym.NewFault("", nil)
	for _, arg := range append(c.AllArgs(), c.At("recv")) {
		if isError(c.Machine, arg) {
			err.Args = append(err.Args, arg)
		}
	}
	if c.Entry.Has(catalog.Final) {
		err.Text = string(catalog.FinalError)
	}
	// Text is the verb by which a format wraps an error. Without it, only the text is kept.
	err.Source.Text, _ = c.Arg(0).Constant()
	err.Flattened = c.Entry.Text != "" && err.Source.Text != "" && !strings.Contains(err.Source.Text, c.Entry.Text)
	return err
}

func isError(m *eval.Machine, v *sym.Value) bool {
	return slices.ContainsFunc(m.Leaves(v), func(leaf *sym.Value) bool {
		isOwnError := leaf.Kind == sym.Box && m.Program.IsError(m.TypeOf(leaf))
		return leaf.Type == ir.ErrorType || isOwnError
	})
}

// Wrap returns an error that wraps those among its arguments, and is nil if they all are.
func Wrap(m *eval.Machine, args []*sym.Value) *sym.Value {
	var errs []*sym.Value
	some := logic.False
	for _, arg := range args {
		if isError(m, arg) {
			errs, some = append(errs, arg), m.Or(some, m.Truth(arg))
		}
	}
	return sym.Choose(some, sym.NewFault("", nil, errs...), sym.Nil)
}

// wrap is Wrap for a call, whose list of errors may hold each on some paths only.
func wrap(c *eval.Call) *sym.Value {
	if !c.Variadic || len(c.Args) == 0 {
		return Wrap(c.Machine, c.Args)
	}
	last := len(c.Args) - 1
	args := slices.Clone(c.Args[:last])
	items, _ := c.Items(c.Args[last])
	for _, item := range items {
		args = append(args, sym.Choose(item.When, item.Value, sym.Nil))
	}
	return Wrap(c.Machine, args)
}

func errorIs(c *eval.Call) *sym.Value {
	if c.Entry.Text != "" {
		return sym.NewBool(c.HasMeaning(c.Arg(0), catalog.Meaning(c.Entry.Text)), c.Arg(0))
	}
	return sym.NewBool(c.ErrorIs(c.Arg(0), c.Arg(1)), c.Arg(0))
}

func errorAs(c *eval.Call) *sym.Value {
	err := c.Arg(0)
	if len(c.Args) == 1 {
		found, holds := c.ErrorAs(err, c.Results.First())
		return sym.Gather(found, sym.NewBool(holds, err))
	}
	found, holds := c.ErrorAs(err, c.Representative(c.Arg(1)).Type.Deref())
	c.StoreWhen(holds, c.Arg(1), found)
	return sym.NewBool(holds, err)
}

// errorCode is the number by which a library tells a duplicate or a missing row from other errors.
func errorCode(c *eval.Call) *sym.Value {
	err := c.At(c.Entry.Value)
	code := c.Derive(c.Results, []*sym.Value{err})
	for pair := range strings.FieldsSeq(c.Entry.Text) {
		meaning, number, _ := strings.Cut(pair, "=")
		code = sym.Choose(c.HasMeaning(err, catalog.Meaning(meaning)), c.At(catalog.Ref("="+number)), code)
	}
	return sym.Choose(c.Empty(err), sym.NewNumber(0), code)
}
