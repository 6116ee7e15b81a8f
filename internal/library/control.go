package library

import (
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// controlRoles are those of libraries that call the program back, or end it.
var controlRoles = map[catalog.Role]eval.Model{
	catalog.Exit: func(c *eval.Call) *sym.Value {
		c.Survive(logic.False)
		return sym.Nil
	},
	catalog.Retry: retry,
	catalog.Run:   run,
	catalog.Apply: apply,
	catalog.Spawn: func(c *eval.Call) *sym.Value {
		c.Spawn(func() { c.RunCallback(c.PassContext) })
		return c.AnyResults()
	},
	catalog.Wait: func(c *eval.Call) *sym.Value {
		c.Emit(&sym.Op{Kind: sym.Wait})
		return c.Make(func(ir.Type) *sym.Value { return c.FieldPath(c.Receiver, groupError) })
	},
	catalog.Schedule: func(c *eval.Call) *sym.Value {
		if c.RunCallbacks(c.AllArgs(), nil); c.Entry.Text != "" {
			return c.FreshFrom(c.Entry)
		}
		return c.AnyResults()
	},
	catalog.Each:    (*eval.Call).Builder,
	catalog.Reflect: callByReflection,
	catalog.Safe:    (*eval.Call).AnyResults,
	catalog.Stable:  (*eval.Call).AnyResults,
}

func retry(c *eval.Call) (results *sym.Value) {
	c.InLoop(&sym.Loop{Helper: true}, func() {
		runRetryHooks(c)
		results = c.RunCallback(c.PassContext)
	})
	return results
}

// runRetryHooks calls the functions that are told of a failed attempt. What they
// change, such as a count of attempts, is there for the next one.
func runRetryHooks(c *eval.Call) {
	hookArg := func(typ ir.Type) *sym.Value {
		v := c.Symbol(sym.FromUnknown, typ)
		if typ.IsInteger() {
			v.Origins, v.Source.Counter = sym.FromLoop, true
		}
		return v
	}
	defer func(detached bool) { c.Detached = detached }(c.Detached)
	c.Detached = true
	for _, arg := range c.AllArgs() {
		if hook := c.Concrete(arg); arg != c.Callback() && hook.Kind == sym.Function {
			c.Under(c.Atom(), func() { c.CallBack(hook, hookArg) })
		}
	}
}

// groupError is where a group of goroutines keeps their error for its Wait.
const groupError = "firstError"

func run(c *eval.Call) *sym.Value {
	if c.Results != "" || c.Receiver == nil {
		return c.RunCallback(c.PassContext)
	}
	c.Results = ir.ErrorType
	if err := c.RunCallback(c.PassContext); err != nil {
		c.StoreWhen(c.Truth(err), c.AddressOf(c.Receiver, groupError), err)
	}
	return sym.Nil
}

func apply(c *eval.Call) *sym.Value {
	v := c.Receiver
	for _, f := range c.AllArgs() {
		v = c.CallValue(f, []*sym.Value{v}, c.Signature)
	}
	return v
}

// callByReflection follows a command bus: it calls the functions, among those
// used as values, whose last parameter has the type of the last argument.
func callByReflection(c *eval.Call) *sym.Value {
	args, _ := c.Elements(c.At(c.Entry.Value))
	last := len(args) - 1
	var result *sym.Value
	if last >= 0 && c.Representative(args[last]).Kind == sym.Box {
		message := c.Representative(args[last])
		args[last] = message.Args[0]
		for _, fn := range c.Program.TakenAsValues() {
			if len(fn.Params) == len(args) && fn.Type(fn.Params[last]) == message.Type {
				if returned := c.Boundary.Call(fn, slices.Concat(args, make([]*sym.Value, len(fn.Captured)))); result == nil {
					result = returned
				}
			}
		}
	}
	if result == nil {
		return c.Unresolved("a call by reflection", args, c.Signature)
	}
	return c.NewList("", result.Spread()).Address()
}

// iterate runs the body of a range statement over an iterator that the catalog knows.
func iterate(c *eval.Call) *sym.Value {
	made := c.Recall(c.Receiver.Step())
	list := made.At(made.Entry.Value)
	going := logic.True
	yield := func(item sym.Alternative) {
		c.Under(c.And(going, item.When), func() {
			more := c.CallValue(c.Arg(0), []*sym.Value{c.Symbol(sym.FromLoop, ir.IntType), item.Value}, sym.Signature{Results: ir.BoolType})
			going = c.And(going, c.Or(item.When.Not(), c.Truth(more)))
		})
	}
	items, all := c.Items(list)
	if !all {
		items = []sym.Alternative{{When: c.Atom(), Value: c.Load(c.ItemAddress(list, c.Symbol(sym.FromLoop, ir.IntType)))}}
	} else if made.Entry.Has(catalog.Reversed) {
		slices.Reverse(items)
	}
	for _, item := range items {
		yield(item)
	}
	return sym.Nil
}
