package discover

import (
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/effect"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file follows the keys of the program's own claims. Any busy function may
// lead to one, so its callers are evaluated no further than the key needs.

// claimants lists the functions that may claim a key in a store.
func (m *Model) claimants() []*ir.Func {
	claims := func(f *catalog.Function) bool {
		setsIfAbsent := f.Does == catalog.Query && f.Has(catalog.Runs) && f.Has(catalog.Ignores) && f.Key != ""
		return f.Does == catalog.Claim || setsIfAbsent && !f.Has(catalog.Memory)
	}
	// "duplicate" and "unique" are ordinary words too, so they count only where there is an error to test.
	testConflicts := slices.DeleteFunc(m.Mentioning(m.Catalog.IsConflictCode), func(fn *ir.Func) bool { return !fn.ReceivesError() })
	return slices.Concat(m.Users(claims), m.Mentioning(sqltext.MayClaim), testConflicts, m.insertersOfSecondKeys())
}

// insertersOfSecondKeys lists the functions that may fill a unique column besides the primary key.
// Such a key is an ordinary route's, and those are judged once the whole program is in view.
func (m *Model) insertersOfSecondKeys() []*ir.Func {
	if m.Open {
		return nil
	}
	funcs := m.Mentioning(m.insertsUniqueColumn)
	for table, inserters := range m.ormInserters() {
		served := m.below(inserters, m.servesRequests)
		for _, fn := range inserters {
			if served[fn] && m.mayMintSecondKey(fn, table) {
				funcs = append(funcs, fn)
			}
		}
	}
	return funcs
}

func (s *callSearch) laneFor(root *ir.Func) lane {
	isRequest := func(j *judgement) bool { return j.Kind != sym.StoreAccess }
	if s.callsOut[root] || len(s.awaited[root]) == 0 || slices.ContainsFunc(s.awaited[root], isRequest) {
		return s.lane
	}
	return s.forClaims
}

// treatForClaims leaves out the other work of a claim's callers.
func (s *callSearch) treatForClaims(fn *ir.Func) effect.Treatment {
	isOnTheWay := len(s.leftBy[fn]) > 0 || fn.IsLiteral() || s.TakesFunc(fn) || s.TakesRequest(fn) && len(s.routesThrough(fn)) > 0
	if isOnTheWay || s.mayMakeKey(fn) {
		return effect.Summarise
	}
	return effect.Outline
}

// mayMakeKey reports whether a function may mint a key or pass one on. What a store or a service returns is not fresh.
func (m *Model) mayMakeKey(fn *ir.Func) bool {
	if m.TakesRequest(fn) {
		return m.Underlying(fn.ResultType()) == ir.StringType
	}
	mayHoldKey := func(result ir.Text) bool {
		typ := m.Underlying(fn.Type(result))
		return typ == ir.StringType || typ == eval.ContextType || m.Own(typ)
	}
	reach := m.ReachOf(fn)
	return !reach.Acts && (reach.Mints || slices.ContainsFunc(fn.Results, mayHoldKey))
}

// onlyFailsOnRepeat reports whether each function so far passes a claim's conflict on as an error.
// None of them then skips work quietly, so the question is left to their callers.
func (j *judgement) onlyFailsOnRepeat() bool {
	return j.FailsOnRepeat && (j.inner == nil || j.inner.onlyFailsOnRepeat())
}

// hidesOutcome reports whether some function so far keeps from its callers whether a claim found its key.
func (j *judgement) hidesOutcome() bool {
	return j != nil && (j.HidesOutcome || j.inner.hidesOutcome())
}

// skipsWorkIn reports whether a claim is seen to turn a repeat away in the function
// that left it open. The innermost functions are asked first, since their traces are small.
func (s *callSearch) skipsWorkIn(j *judgement) bool {
	if j == nil || j.Kind != sym.StoreAccess || j.onlyFailsOnRepeat() {
		return false
	}
	skips, ok := s.skipping[j.way]
	if ok {
		return skips
	}
	if skips = s.skipsWorkIn(j.inner); !skips && !j.inner.hidesOutcome() {
		if t := s.trace(s.lane, rootAt(j.Root, nil)); t != nil {
			judge := s.judgeOf(t)
			skips = t.First(func(op *sym.Op) bool { return op.Place.Instr == j.Place.Instr && judge.SkipsWork(op) }) != nil
		}
	}
	s.skipping[j.way] = skips
	return skips
}

// insertsUniqueColumn reports whether a text inserts a row with a unique column besides its primary key.
func (m *Model) insertsUniqueColumn(text string) bool {
	return sqltext.MayInsert(text) && slices.ContainsFunc(m.models.Store().Statements(text), func(s sqltext.Statement) bool {
		return s.Verb == sqltext.Insert && slices.ContainsFunc(s.Set, func(set sqltext.Assign) bool { return m.stores.IsSecondKey(s.Table, set.Column) })
	})
}
