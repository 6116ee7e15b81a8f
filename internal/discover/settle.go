package discover

import (
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/delivery"
	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/outbound"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file makes the verdicts on calls final, once the webhooks and jobs are known.

func (s *callSearch) finish() {
	ignoresHeader := !slices.ContainsFunc(s.Catalog.Providers(), func(p *catalog.Provider) bool {
		return s.namesKeyHeader && p.KeyHeader != "" && s.Uses(p)
	})
	for _, j := range s.settled {
		s.Contain(j.Root, "the search for calls", func() { s.settle(j) })
		j.SendsHeader = j.SendsHeader || j.Defect == outbound.Unguarded && s.namesKeyHeader && ignoresHeader
		if j.WritesProvider() || j.Defect != outbound.Sound {
			s.Calls = append(s.Calls, j.Call)
		}
	}
}

// settle puts the finding in the innermost hand-written function that already showed the defect.
func (s *callSearch) settle(j *judgement) {
	first := j.origin()
	path := first.Place.Path()
	j.At = sym.Within(path[max(0, slices.IndexFunc(path, func(p sym.Place) bool { return p.Frame.Func == first.Root })):])
	if j.Defect == outbound.Fresh {
		j.At = j.Place.Meeting(j.Mint.Place)
		if j.Cover == outbound.OneRun || j.Kind != sym.ProviderCall {
			j.Reach = s.reachOf(j.At.Frame.Func)
		}
	}
	if j.Repair, j.MetadataKey = first.Repair, first.MetadataKey; first.MayUseEventID {
		j.Repair = s.eventKey(first.Call)
	}
}

// reachOf finds out what would run a function again.
func (m *Model) reachOf(fn *ir.Func) outbound.Reach {
	switch {
	case slices.ContainsFunc(m.Webhooks(), func(e *delivery.Entry) bool { return e.Entered(fn) }),
		slices.ContainsFunc(m.Jobs(), func(j *Job) bool { return j.entered[fn] && !j.once }):
		return outbound.Redelivered
	case slices.ContainsFunc(m.CalleesFirst([]*ir.Func{fn}), m.servesRequests):
		return outbound.ByRequest
	}
	return outbound.Unprompted
}

// eventKey allows the event's ID as the key of the only write that a delivery makes to the provider.
func (m *Model) eventKey(c *outbound.Call) *finding.Repair {
	i := slices.IndexFunc(m.Webhooks(), func(e *delivery.Entry) bool { return e.Root == c.Place.Frame.Func && e.Provider == c.Provider })
	if i < 0 {
		return nil
	}
	e := m.Webhooks()[i]
	e.Meter.Restart()
	own, check := e.First(func(op *sym.Op) bool { return op.Place.Instr == c.Place.Instr }), e.Verification()
	if own == nil || own.Loop != nil || check == nil || check.Place.Frame != own.Place.Frame {
		return nil
	}
	needsKeyToo := func(other *delivery.Effect) bool {
		return other.Op != own && other.Kind == delivery.Provider && other.Request.Class != catalog.Harmless && e.Normally(own.When, other.When)
	}
	if slices.ContainsFunc(e.Effects, needsKeyToo) {
		return nil
	}
	return &finding.Repair{Kind: finding.KeyFromEvent, Source: check.Place.Site().Position()}
}
