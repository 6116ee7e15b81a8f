package discover

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/delivery"
	"github.com/idemlint/idemlint/internal/effect"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/sym"
)

// Sweep is code outside any handler that reads both a provider and the store.
type Sweep struct {
	Fetch, Store *sym.Op
	// Lists means that it lists the provider's records and reads the store's.
	Lists bool
	// Writes means that it also writes to the store.
	Writes bool
}

func (m *Model) findSweeps() (sweeps []Sweep) {
	readers := m.Users(func(f *catalog.Function) bool {
		return f.Does == catalog.Calls && !writesToProvider(f) || f.Does == catalog.Send
	})
	readers = slices.DeleteFunc(readers, func(fn *ir.Func) bool {
		return !slices.ContainsFunc(m.Catalog.Providers(), func(p *catalog.Provider) bool { return m.PackageUses(fn.Package, p) })
	})
	l := newLane(m.forCallers)
	climb(readers, m.Callers, func(fn *ir.Func) (goOn bool) {
		if !m.runsOutsideHandlers(fn) {
			return false
		}
		t := m.traceIf(l, fn, func(op *sym.Op) bool { return op.Request != nil })
		if t == nil || t.First(mayReadProvider) == nil {
			return false
		}
		var sweep Sweep
		if m.resume(t, func() { sweep = sweepIn(t) }); sweep.Fetch != nil {
			sweeps = append(sweeps, sweep)
		}
		return !sweep.Lists
	})
	return sweeps
}

// mayReadProvider leaves out what runs apart from the root, since a caller's store is then not beside it.
func mayReadProvider(op *sym.Op) bool {
	isProvisional := op.Request != nil && op.Request.Target.From(sym.FromParam)
	return (op.ReadsProvider() || isProvisional) && !op.Place.Frame.Detached
}

func sweepIn(t *effect.Trace) (best Sweep) {
	writes := slices.ContainsFunc(t.Ops, (*sym.Op).IsWrite)
	for _, fetch := range t.Ops {
		if !fetch.ReadsProvider() || fetch.Place.Frame.Detached {
			continue
		}
		for _, store := range t.Ops {
			usesStore := store.Kind == sym.StoreAccess || store.Kind == sym.Unreadable
			if !usesStore || store.Async != fetch.Async || !t.Possible(t.And(fetch.When, store.When), nil) {
				continue
			}
			lists := !store.IsWrite() && !strings.HasSuffix(fetch.Request.Call, "*")
			if best = (Sweep{fetch.Outline(), store.Outline(), lists, writes}); lists {
				return best
			}
		}
	}
	return best
}

// runsOutsideHandlers reports whether a function is reached other than by a request.
func (m *Model) runsOutsideHandlers(fn *ir.Func) (found bool) {
	climb([]*ir.Func{fn}, m.Callers, func(fn *ir.Func) bool {
		if m.servesRequests(fn) || slices.ContainsFunc(m.Webhooks(), func(e *delivery.Entry) bool { return e.Root == fn }) {
			return false
		}
		found = found || len(m.Callers(fn)) == 0
		return !found
	})
	return found
}
