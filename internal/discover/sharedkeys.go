package discover

import (
	"cmp"
	"slices"

	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/outbound"
)

// findSharedKeys finds the calls to different endpoints that build one key from one record, each in its own function.
func (s *callSearch) findSharedKeys() {
	byKey := map[string][]*judgement{}
	for _, j := range s.settled {
		if key := j.RecordKey; key != "" && j.Defect == outbound.Sound {
			byKey[j.Provider.Name+" "+key] = append(byKey[j.Provider.Name+" "+key], j)
		}
	}
	for _, sharing := range byKey {
		slices.SortStableFunc(sharing, func(a, b *judgement) int {
			return cmp.Or(cmp.Compare(a.Request.Call, b.Request.Call), a.Place.Site().Position().Compare(b.Place.Site().Position()))
		})
		for i, j := range sharing {
			collides := func(other *judgement) bool { return other.Request.Call != j.Request.Call && !s.meet(j, other) }
			if earlier := slices.IndexFunc(sharing[:i], collides); earlier >= 0 {
				s.markShared(j, sharing[earlier])
			}
		}
	}
}

// markShared gives the defect to each judgement that sees the record, so that the finding lands in the innermost.
func (s *callSearch) markShared(j, other *judgement) {
	for ; j != nil && j.RecordKey != ""; j = j.inner {
		j.Defect, j.Other = outbound.Shared, other.Op
	}
}

// meet reports whether one trace showed both calls. It has then decided whether they exclude each other.
func (s *callSearch) meet(a, b *judgement) bool {
	roots := func(call *judgement) (funcs []*ir.Func) {
		for _, j := range slices.Concat(s.open, s.settled) {
			if j.Place.Instr == call.Place.Instr {
				funcs = append(funcs, j.Root)
			}
		}
		return funcs
	}
	others := roots(b)
	return slices.ContainsFunc(roots(a), func(root *ir.Func) bool { return slices.Contains(others, root) })
}
