package outbound

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/library/client"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file finds the creates whose params leave a repeat nothing to do.

// param is one of a call's params; Nil if the call has no such param, or it cannot be read.
func (j *Judge) param(op *sym.Op, name string) *sym.Value {
	if name == "" {
		return sym.Nil
	}
	if v := client.Param(j.Machine, op, name); v != nil {
		return v
	}
	return sym.Nil
}

// unneeded is the condition under which a call needs no key. As with a key, what
// callers and stores supply is taken to be there.
func (j *Judge) unneeded(op *sym.Op) logic.Lit {
	isRefusedTwice := j.Decide(j.param(op, op.Request.Unique), func(v *sym.Value) logic.Lit {
		return logic.Of(!v.IsEmpty() && !v.IsFresh() && !client.IsUnseenParam(j.Machine, op, v))
	})
	return j.Or(op.Request.Unneeded, isRefusedTwice)
}

// isHarmless reports whether a call's params make it safe to repeat on every path.
func (j *Judge) isHarmless(op *sym.Op) bool {
	unneeded := j.unneeded(op)
	return unneeded != logic.False && !j.Possible(j.And(op.When, unneeded.Not()), nil)
}

// MarkHarmless says that a repeat of the call changes nothing, whatever its endpoint does otherwise.
func (c *Call) MarkHarmless() {
	c.Request.Endpoint = catalog.Endpoint{Call: c.Request.Call, Class: catalog.Harmless}
	if c.Defect == Keyless || c.Defect == MayLackKey {
		c.Defect = Sound
	}
}

// Object is a provider's object that the program names, such as a meter.
type Object struct {
	*catalog.Target
	Name string
}

// noteObject records which object a call creates or refers to, and reports whether callers decide that.
func (j *Judge) noteObject(c *Call) (isLeftToCallers bool) {
	if target := c.Request.HarmlessFor; target != nil {
		name := j.param(c.Op, target.NamedBy)
		c.RefersTo = Object{target, j.identify(name)}
		return c.Defect != Sound && name.From(sym.FromParam) && j.MayCreate(target.Call)
	}
	i := slices.IndexFunc(c.Provider.Endpoints, func(e catalog.Endpoint) bool {
		return e.HarmlessFor != nil && e.HarmlessFor.Call == c.Request.Call
	})
	if i < 0 {
		return false
	}
	target := c.Provider.Endpoints[i].HarmlessFor
	setting, wanted, _ := strings.Cut(target.With, "=")
	name, value := j.param(c.Op, target.NamedBy), j.param(c.Op, setting)
	c.Creates = Object{target, j.identify(name)}
	c.CreatesHarmless = !slices.ContainsFunc(j.Leaves(value), func(v *sym.Value) bool { return j.identify(v) != wanted })
	return sym.OriginsOf(name, value)&sym.FromParam != 0
}

// identify returns a text that is equal for values which are: the value itself, or else
// the setting that holds it. It is empty where neither is in view.
func (j *Judge) identify(v *sym.Value) string {
	if v = v.Unboxed(); v.Kind == sym.Choice {
		return ""
	}
	if text := j.Spell(v); !strings.Contains(text, sqltext.Hole) {
		return text
	}
	if v.Kind == sym.Symbol && v.Source.Lasting && j.NodeOf(v).Name != "" {
		return sqltext.Hole + j.NodeOf(v).ID()
	}
	return ""
}
