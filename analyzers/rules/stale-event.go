package rules

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/delivery"
	"github.com/idemlint/idemlint/internal/discover"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/library/orm"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

var staleEvent = Rule{
	ID:      "stale-event",
	Summary: "A late event overwrites the state of a subscription that a newer one stored",
	Level:   finding.Warning,
	entry: func(_ *discover.Model, e *delivery.Entry) (found []finding.Finding) {
		if !e.IsWebhook() || len(e.Provider.Subscriptions.Events) == 0 {
			return nil
		}
		for _, record := range staleRecordsOf(e) {
			first := record.writes[0]
			var others []finding.Step
			for _, w := range record.writes[1:] {
				for _, other := range towards(w.Op, w.Place, w.Place.Blamed().Frame.Depth, "another event's state is stored here") {
					if !slices.Contains(others, other) {
						others = append(others, other)
					}
				}
			}
			f := onEffect(e, first.Effect, first.Place, "stores what this event says, however old it is")
			isShown := func(other finding.Step) bool {
				return slices.ContainsFunc(f.Flow, func(shown finding.Step) bool { return shown.Position == other.Position })
			}
			f.Flow = slices.Insert(f.Flow, 1, slices.DeleteFunc(others, isShown)...)
			found = append(found, warnOnPath.give(f, orderFor(e),
				"%s keeps no order among events and the last to arrive sets %s, so a late one undoes a newer one, such as a cancellation",
				e.SenderName(), first.Access.Table+"."+strings.Join(record.columns, ", ")))
		}
		return found
	},
}

// staleRecord holds the writes to one table that a late event can make, and their columns.
type staleRecord struct {
	writes  []stateWrite
	columns []string
}

func staleRecordsOf(e *delivery.Entry) (records []*staleRecord) {
	writes, byTable := stateWritesOf(e), map[string]*staleRecord{}
	for _, w := range writes {
		columns := undoneBy(e, w, writes)
		if w.isFinal || len(columns) == 0 || keepsOrder(e, w, columns) {
			continue
		}
		record := byTable[w.Access.Table]
		if record == nil {
			record = &staleRecord{}
			byTable[w.Access.Table], records = record, append(records, record)
		}
		record.writes = append(record.writes, w)
		for _, column := range columns {
			if !slices.ContainsFunc(record.columns, func(named string) bool { return orm.SameColumn(named, column) }) {
				record.columns = append(record.columns, column)
			}
		}
	}
	return records
}

func orderFor(e *delivery.Entry) string {
	return "fetch the subscription from " + e.SenderName() + " and store what comes back, or store the event's time with the state and write only where the stored time is not later"
}

// stateWrite is a write that a subscription's or an invoice's event leads to.
type stateWrite struct {
	*delivery.Effect
	states []state
	// isOfSubscription means that a subscription's own event leads to it, and isFinal that only its last one does.
	isOfSubscription, isFinal bool
}

// state is what a write puts in one column.
type state struct {
	column string
	// isCopied means that it comes from the event's object. Otherwise it is one of the constants.
	isCopied  bool
	constants []string
}

// stateWritesOf lists those that copy the object first, since they name the defect best.
func stateWritesOf(e *delivery.Entry) []stateWrite {
	var copying, others []stateWrite
	overwrites := func(effect *delivery.Effect) bool {
		return effect.StoresWork() && !effect.InMemory && len(effect.Access.Overwrites()) > 0
	}
	for _, effect := range effectsThat(e, func(k delivery.Kind) bool { return k == delivery.Safe || k == delivery.Increment }, overwrites) {
		switch w := readStateWrite(e, effect); {
		case len(w.states) == 0 || !effect.IsOrdinary():
		case slices.ContainsFunc(w.states, func(s state) bool { return s.isCopied }):
			copying = append(copying, w)
		default:
			others = append(others, w)
		}
	}
	return append(copying, others...)
}

func readStateWrite(e *delivery.Entry, effect *delivery.Effect) stateWrite {
	w, known := stateWrite{Effect: effect}, e.Provider.Subscriptions
	types, _ := e.EventTypes(effect.When, nil)
	tellsOfState := slices.DeleteFunc(slices.Clone(types), func(event string) bool {
		return !hasPrefix(event, known.Events) && !hasPrefix(event, known.BillingEvents)
	})
	w.isOfSubscription = slices.ContainsFunc(types, func(event string) bool { return hasPrefix(event, known.Events) }) || len(types) == 0 && e.TestsForPrefix(effect.Op, known.Events)
	w.isFinal = len(tellsOfState) > 0 && !slices.ContainsFunc(tellsOfState, func(event string) bool { return !slices.Contains(known.Final, event) })
	// An invoice's event that picks its row by the invoice keeps that invoice, not the subscription.
	isRowOfInvoice := !w.isOfSubscription && sym.Derive(e.Tables.KeyOf(effect.Op)...).IsPickedBy(e.IsObjectsID)
	if !w.isOfSubscription && len(tellsOfState) == 0 || isRowOfInvoice {
		return w
	}
	for _, set := range effect.Access.Overwrites() {
		if s, ok := stateIn(e, w, set); ok {
			w.states = append(w.states, s)
		}
	}
	return w
}

func hasPrefix(event string, prefixes []string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(event, prefix) })
}

func stateIn(e *delivery.Entry, w stateWrite, set sym.Assignment) (state, bool) {
	s, fields := state{column: set.Column}, e.Provider.Subscriptions.State
	if set.Additive || set.Conditional || onlyMovesOn(e, set) {
		return s, false
	}
	if s.isCopied = w.isOfSubscription && copiesState(e, set.Value, w.When, fields); s.isCopied || set.Value.From(sym.FromProvider) {
		return s, s.isCopied
	}
	for _, alt := range e.Alternatives(set.Value) {
		constant, isConstant := alt.Value.Constant()
		if isConstant && !slices.Contains(s.constants, constant) && e.Normally(w.When, alt.When) {
			s.constants = append(s.constants, constant)
		}
	}
	choices := choicesIn(e, set.Value)
	isPickedByState := w.isOfSubscription && len(s.constants) > 1 && e.AnyTestIn(choices, func(test *eval.Test) bool {
		return e.ReadsField(test.Subject, fields) || test.Against != nil && e.ReadsField(test.Against, fields)
	})
	return s, len(s.constants) > 0 && (set.Value.OnlyFrom(sym.FromStore) || isPickedByState) && !restsOnFetched(e, e.And(w.When, choices))
}

// copiesState reports whether a value, or one field of a document, comes from the event's state and not from the provider's answer.
func copiesState(e *delivery.Entry, v *sym.Value, when logic.Lit, fields []string) bool {
	if v = v.Unboxed(); !v.From(sym.FromProvider) {
		return e.ReadsField(v, fields)
	}
	// One write may serve the types that fetch the state and those that take it from the event.
	if v.Kind == sym.Choice {
		return slices.ContainsFunc(e.Alternatives(v), func(alt sym.Alternative) bool {
			return alt.Value.Unboxed().Kind != sym.Choice && e.Normally(when, alt.When) && copiesState(e, alt.Value, e.And(when, alt.When), fields)
		})
	}
	return v.Kind == sym.Record && slices.ContainsFunc(v.FieldNames(), func(name string) bool { return v.Fields[name] != nil && copiesState(e, v.Fields[name], when, fields) })
}

// choicesIn is a condition that mentions every test which picks one of a value's alternatives.
func choicesIn(e *delivery.Entry, v *sym.Value) logic.Lit {
	mentions := logic.True
	for _, alt := range e.Alternatives(v) {
		mentions = e.And(mentions, e.Or(alt.When, e.Atom()))
	}
	return mentions
}

// restsOnFetched reports whether a condition tests what the provider has just answered.
func restsOnFetched(e *delivery.Entry, condition logic.Lit) bool {
	return e.AnyTestIn(condition, func(test *eval.Test) bool { return test.Subject.From(sym.FromProvider) })
}

// undoneBy lists the columns in which a write may replace what another event has stored.
func undoneBy(e *delivery.Entry, w stateWrite, all []stateWrite) (columns []string) {
	for _, s := range w.states {
		differs := func(other stateWrite) bool {
			setsOtherValue := other.Access.Table == w.Access.Table && slices.ContainsFunc(other.states, func(o state) bool {
				isOtherValue := func(constant string) bool { return !slices.Contains(s.constants, constant) }
				return orm.SameColumn(o.column, s.column) && (o.isCopied || slices.ContainsFunc(o.constants, isOtherValue))
			})
			return setsOtherValue && !takesBack(e, w, other) && !takesBack(e, other, w)
		}
		if s.isCopied || len(s.constants) > 1 || slices.ContainsFunc(all, differs) {
			columns = append(columns, s.column)
		}
	}
	return columns
}

// takesBack recognises a write that is made only after another of the same run. The two are no states of different events.
func takesBack(e *delivery.Entry, later, earlier stateWrite) bool {
	return earlier.Precedes(later.Op) && e.Needs(later.When, earlier.Op)
}
