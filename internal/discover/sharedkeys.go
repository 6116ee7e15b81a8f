package discover

import (
	"slices"

	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/outbound"
)

// findSharedKeys finds the calls to different endpoints that build one key from one record, each in its own function.
func (s *callSearch) findSharedKeys() {
	byKey := map[string][]*judgement{}
	for _, j := range s.settled {
		if key := j.recordKey(); key != "" && j.Defect == outbound.Sound {
			byKey[j.Provider.Name+" "+key] = append(byKey[j.Provider.Name+" "+key], j)
		}
	}
	for _, sharing := range byKey {
		slices.SortStableFunc(sharing, func(a, b *judgement) int { return a.Place.Site().Position().Compare(b.Place.Site().Position()) })
		for i, j := range sharing {
			collides := func(other *judgement) bool { return other.Request.Call != j.Request.Call && !s.meet(j, other) }
			if earlier := slices.IndexFunc(sharing[:i], collides); earlier >= 0 {
				s.markShared(j, sharing[earlier])
			}
		}
	}
}

// recordKey is the spelling of the key in the innermost function that sees the record.
func (j *judgement) recordKey() (key string) {
	for ; j != nil; j = j.inner {
		if j.RecordKey != "" {
			key = j.RecordKey
		}
	}
	return key
}

// markShared gives the defect to the judgements from that function out, so that the finding lands there.
func (s *callSearch) markShared(j, other *judgement) {
	for key := j.recordKey(); j != nil && j.recordKey() == key; j = j.inner {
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
