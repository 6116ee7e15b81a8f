package model

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/trace"
)

// Return is the handler of a success or return URL.
type Return struct {
	*Entry
	// Call is the provider call that names the URL.
	Call *trace.Op
	URL  string
}

type returnURL struct {
	call *trace.Op
	path string
}

// HasWebhook reports whether the program handles a provider's webhooks.
func (m *Model) HasWebhook(provider *catalog.Provider) bool {
	return slices.ContainsFunc(m.Webhooks, func(e *Entry) bool { return e.Provider == provider })
}

// needsReturnURL reports whether callers supply a return URL that could matter.
func (c *Call) needsReturnURL(m *Model) bool {
	return c.Kind == trace.ProviderCall && c.Call.ReturnsByParam && !m.HasWebhook(c.Provider)
}

func (s *callSearch) noteReturnURLs(c *Call) {
	if c.Kind != trace.ProviderCall {
		return
	}
	for _, path := range c.Call.ReturnURLs {
		if !slices.ContainsFunc(s.returnURLs, func(u returnURL) bool { return u.path == path && u.call.Provider == c.Provider }) {
			s.returnURLs = append(s.returnURLs, returnURL{c.Outline(), path})
		}
	}
}

func (m *Model) findReturns() {
	for _, url := range m.returnURLs {
		if m.HasWebhook(url.call.Provider) {
			continue
		}
		for _, route := range m.routes().routes {
			if route.Mounts || m.handlerOf(route) == nil || route.PostOnly || !serves(fullPath(route), url.path) {
				continue
			}
			if t := m.run(m.handlerOf(route), trace.Options{Mode: trace.Delivery, Route: route}); t != nil {
				e := m.newEntry(t, nil, "")
				e.Route = route
				m.Returns = append(m.Returns, &Return{e, url.call, url.path})
			}
		}
	}
}

// serves reports whether a route's pattern matches a URL's path. The path may
// lack a prefix that the base URL holds.
func serves(pattern, path string) bool {
	isSlash := func(r rune) bool { return r == '/' }
	want, got := strings.FieldsFunc(pattern, isSlash), strings.FieldsFunc(path, isSlash)
	if len(got) == 0 || len(want) < len(got) {
		return false
	}
	named := false
	for i, segment := range want[len(want)-len(got):] {
		if isVariable := strings.ContainsAny(segment[:1], "{:*"); !isVariable && segment != got[i] {
			return false
		} else if !isVariable {
			named = true
		}
	}
	return named
}

// Fulfilment returns the first thing that the handler stores or sends, or nil.
func (r *Return) Fulfilment() *Effect {
	for _, effect := range r.Effects {
		if !effect.Place.Frame.Middleware && (effect.Kind.Repeatable() || isWrite(effect.Op) && !effect.InMemory && !isCache(effect.Op)) {
			return effect
		}
	}
	return nil
}

// Sweep is code outside any handler that reads both a provider and the store.
type Sweep struct {
	Fetch, Store *trace.Op
	// Lists means that it lists the provider's records and reads the store's.
	Lists bool
	// Writes means that it also writes to the store.
	Writes bool
}

// maxSweepClimb is how far above a provider's read the store access is looked for.
const maxSweepClimb = 5

// Sweeps finds the sweeps.
func (m *Model) Sweeps() []Sweep {
	if m.sweeps == nil {
		m.sweeps = new(m.findSweeps())
	}
	return *m.sweeps
}

func (m *Model) findSweeps() (sweeps []Sweep) {
	readers := m.Users(func(f *catalog.Function) bool {
		return f.Does == catalog.Calls && strings.HasPrefix(f.Call, "GET ") || f.Does == catalog.Send
	})
	readers = slices.DeleteFunc(readers, func(fn *ir.Func) bool {
		return !slices.ContainsFunc(m.Catalog.Providers(), func(p *catalog.Provider) bool { return m.Uses(fn.Package, p) })
	})
	level := map[*ir.Func]int{}
	for _, fn := range readers {
		level[fn] = 1
	}
	for i := 0; i < len(readers); i++ {
		fn := readers[i]
		if !m.runsOutsideHandlers(fn, map[*ir.Func]bool{}) {
			continue
		}
		t := m.run(fn, trace.Options{Focus: func(fn *ir.Func) bool { return level[fn] > 0 }, SideDepth: setupDepth})
		if t == nil || !slices.ContainsFunc(t.Ops, func(op *trace.Op) bool { return op.Call != nil && (op.Provider != nil || op.Call.Target.Origins != 0) }) {
			continue
		}
		if sweep, ok := sweepIn(t); ok {
			sweep.Fetch, sweep.Store = sweep.Fetch.Outline(), sweep.Store.Outline()
			if sweeps = append(sweeps, sweep); sweep.Lists {
				continue
			}
		}
		for _, caller := range m.Callers(fn) {
			if level[caller] == 0 && level[fn] < maxSweepClimb && !strings.HasSuffix(caller.ID, ".main") || level[caller] == 0 && len(readers) < 8 {
				level[caller], readers = level[fn]+1, append(readers, caller)
			}
		}
	}
	return sweeps
}

func sweepIn(t *trace.Trace) (best Sweep, ok bool) {
	for _, fetch := range t.Ops {
		if fetch.Kind != trace.ProviderCall || fetch.Call.Class != catalog.Reads || fetch.Place.Frame.Detached {
			continue
		}
		for _, store := range t.Ops {
			if (store.Kind == trace.StoreAccess || store.Kind == trace.Unreadable) && t.Possible(t.And(fetch.When, store.When), nil) {
				lists := !isWrite(store) && !strings.HasSuffix(fetch.Call.Call, "*")
				if best, ok = (Sweep{fetch, store, lists, slices.ContainsFunc(t.Ops, isWrite)}), true; lists {
					return best, true
				}
			}
		}
	}
	return best, ok
}

// runsOutsideHandlers reports whether a function is reached other than by a request.
func (m *Model) runsOutsideHandlers(fn *ir.Func, seen map[*ir.Func]bool) bool {
	if seen[fn] || m.servesRequests(fn) || slices.ContainsFunc(m.Webhooks, func(e *Entry) bool { return e.Provider != nil && e.Root == fn }) {
		return false
	}
	seen[fn] = true
	callers := m.Callers(fn)
	return len(callers) == 0 || slices.ContainsFunc(callers, func(caller *ir.Func) bool { return m.runsOutsideHandlers(caller, seen) })
}
