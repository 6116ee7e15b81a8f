package discover

import (
	"path"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/delivery"
	"github.com/idemlint/idemlint/internal/effect"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/library/server"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file finds the ordinary routes whose repeats are judged: those that confirm a
// payment, and those that dedupe on their caller's key.

func (m *Model) visitRequests(visit Visitor) {
	if m.Open {
		return
	}
	var tasks []func()
	for _, fn := range m.Sorted(slices.Concat(m.confirmingHandlers(), m.handlersOfKeyHeader(), m.handlersOfKeyField())) {
		route, isOrdinary := m.ordinaryRouteOf(fn)
		if !isOrdinary {
			continue
		}
		evaluated := m.evaluate(m.deliveries, rootAt(fn, route))
		tasks = append(tasks, func() {
			if t := m.expand(evaluated); t != nil {
				m.resume(t, func() { visit(m, delivery.New(t, delivery.Sender{IsClient: true}, route, m.stores)) })
			}
		})
	}
	inParallel(tasks)
}

// ordinaryRouteOf returns a handler's route, if one is in view. A webhook is not ordinary, nor is middleware.
func (m *Model) ordinaryRouteOf(fn *ir.Func) (route *server.Route, isOrdinary bool) {
	if slices.ContainsFunc(m.Webhooks(), func(e *delivery.Entry) bool { return e.Entered(fn) }) {
		return nil, false
	}
	routes := m.routesThrough(fn)
	if i := slices.IndexFunc(routes, func(r *server.Route) bool { return m.handlerOf(r) == fn }); i >= 0 {
		return routes[i], true
	}
	return nil, len(routes) == 0 && !slices.Contains(m.Doing(catalog.Next), fn)
}

// isWholeHandler leaves out a helper that only a handler calls.
func (m *Model) isWholeHandler(fn *ir.Func) bool {
	return m.servesRequests(fn) && (len(m.routesThrough(fn)) > 0 || !slices.ContainsFunc(m.DirectCallers(fn), m.servesRequests))
}

// confirmingHandlers climbs from the reads of a payment, for as long as callers name it.
func (m *Model) confirmingHandlers() (handlers []*ir.Func) {
	readers := m.paymentReaders()
	serving := m.servingFuncs(readers)
	onlyServing := func(funcs []*ir.Func) []*ir.Func {
		return slices.DeleteFunc(slices.Clone(funcs), func(fn *ir.Func) bool { return !serving[fn] })
	}
	isCallers := func(v *sym.Value) bool { return v.From(sym.FromDelivery) || v.From(sym.FromParam) && !v.Source.Lasting }
	mayBeCallersPayment := func(op *sym.Op) bool {
		if op.ReadsPayment() {
			isOneOfMany := op.Loop != nil && op.Value.VariesIn(op.Loop)
			return !isOneOfMany && op.Value.IsPickedBy(isCallers)
		}
		return op.Request != nil && !op.Request.SDK && op.Request.Target.From(sym.FromParam) && op.Request.Target.IsPickedBy(isCallers)
	}
	callers := func(fn *ir.Func) []*ir.Func { return onlyServing(m.takersOfResults(fn)) }
	m.climbAlong(callers, mayBeCallersPayment, onlyServing(readers), func(t *effect.Trace) (isLeftToCallers bool) {
		if m.isWholeHandler(t.Root) && t.First((*sym.Op).ReadsPayment) != nil {
			handlers = append(handlers, t.Root)
		}
		return len(t.Ops) > 0 && !m.isWholeHandler(t.Root)
	})
	return handlers
}

// paymentReaders lists the functions that read a payment through an SDK, and those that may do so by hand.
func (m *Model) paymentReaders() []*ir.Func {
	readers := m.Users(func(f *catalog.Function) bool {
		return f.Does == catalog.Calls && slices.Contains(m.Catalog.Provider(f.Provider).Payments, f.Call)
	})
	for _, fn := range m.Doing(catalog.Send) {
		if slices.ContainsFunc(fn.Package.Strings, m.NamesAnyHost) && slices.ContainsFunc(fn.Package.Strings, m.spellsPayment) {
			readers = append(readers, fn)
		}
	}
	return m.Sorted(readers)
}

// spellsPayment reports whether a text holds the last named segment of a path that reads a payment.
func (m *Model) spellsPayment(text string) bool {
	return slices.ContainsFunc(m.Catalog.Providers(), func(p *catalog.Provider) bool {
		return slices.ContainsFunc(p.Payments, func(call string) bool {
			return strings.Contains(text, path.Base(strings.TrimSuffix(call, "/*"))+"/")
		})
	})
}

// servingFuncs finds the functions on the ways from ordinary handlers down to some others.
func (m *Model) servingFuncs(targets []*ir.Func) map[*ir.Func]bool {
	var handlers []*ir.Func
	callees := map[*ir.Func][]*ir.Func{}
	climb(targets, m.takersOfResults, func(fn *ir.Func) (goOn bool) {
		if m.isWholeHandler(fn) {
			if _, isOrdinary := m.ordinaryRouteOf(fn); isOrdinary {
				handlers = append(handlers, fn)
			}
			return false
		}
		for _, caller := range m.takersOfResults(fn) {
			callees[caller] = append(callees[caller], fn)
		}
		return true
	})
	serving := map[*ir.Func]bool{}
	climb(handlers, func(fn *ir.Func) []*ir.Func { return callees[fn] }, func(fn *ir.Func) bool {
		serving[fn] = true
		return true
	})
	return serving
}

func (m *Model) handlersOfKeyHeader() []*ir.Func {
	readers := slices.DeleteFunc(m.Mentioning(m.Catalog.IsKeyHeader), func(fn *ir.Func) bool { return !m.TakesRequest(fn) })
	return m.handlersAbove(readers, m.TakesRequest)
}

// handlersAbove climbs to the handlers that call some functions, through those that pass a test.
func (m *Model) handlersAbove(seeds []*ir.Func, isOnTheWay func(*ir.Func) bool) (handlers []*ir.Func) {
	climb(seeds, m.takersOfResults, func(fn *ir.Func) (goOn bool) {
		if m.isWholeHandler(fn) && isOnTheWay(fn) {
			handlers = append(handlers, fn)
		}
		return !m.isWholeHandler(fn)
	})
	return handlers
}

// handlersOfKeyField lists the handlers that look one row up by a column which is not unique, and insert into its table.
func (m *Model) handlersOfKeyField() (handlers []*ir.Func) {
	takesOneRow := m.Users(func(f *catalog.Function) bool { return f.Has(catalog.One) })
	lookups := map[string][]string{}
	for _, fn := range takesOneRow {
		for _, c := range fn.Consts {
			if text := fn.Text(c.Text); c.Kind == ir.String && m.looseLookupIn(text) != "" {
				lookups[m.looseLookupIn(text)] = append(lookups[m.looseLookupIn(text)], text)
			}
		}
	}
	for table, texts := range lookups {
		inserting := m.Reaching(m.Mentioning(func(text string) bool { return sqltext.MayInsert(text) && m.insertsInto(text, table) }))
		seeds := m.Mentioning(func(text string) bool { return slices.Contains(texts, text) })
		handlers = append(handlers, m.handlersAbove(seeds, func(fn *ir.Func) bool { return inserting[fn] })...)
	}
	return handlers
}

// looseLookupIn returns the table in which a text looks a row up by equality alone, if no unique key stands behind that.
func (m *Model) looseLookupIn(text string) string {
	if !sqltext.MaySelect(text) || strings.Contains(strings.ToLower(text), "order by") {
		return ""
	}
	for _, s := range m.models.Store().Statements(text) {
		var columns []string
		for _, c := range s.Where {
			if c.Operator != sqltext.Equal || c.Alternative || c.Foreign {
				return ""
			}
			columns = append(columns, c.Column)
		}
		isCovered := func(key []string) bool {
			return !slices.ContainsFunc(key, func(column string) bool { return !slices.Contains(columns, column) })
		}
		counts := len(s.Outputs) > 0 && s.Outputs[0].Kind == sqltext.Aggregate
		if s.Verb != sqltext.Select || len(columns) == 0 || s.WhereIncomplete || counts {
			continue
		}
		if table := m.stores.Table(s.Table); !table.Incomplete && !slices.ContainsFunc(table.Unique, isCovered) {
			return s.Table
		}
	}
	return ""
}

func (m *Model) insertsInto(text, table string) bool {
	return slices.ContainsFunc(m.models.Store().Statements(text), func(s sqltext.Statement) bool { return s.Verb == sqltext.Insert && s.Table == table })
}
