package rules

import (
	"slices"

	"github.com/idemlint/idemlint/internal/audit"
	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/delivery"
	"github.com/idemlint/idemlint/internal/discover"
	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/guard"
	"github.com/idemlint/idemlint/internal/outbound"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file answers the audit's closing questions.

func answer(a audit.Answer, verdict audit.Verdict, safe bool, reason string, evidence []finding.Step) audit.Answer {
	a.Verdict, a.Safe, a.Reason, a.Evidence = verdict, safe, reason, distinctSteps(evidence)
	return a
}

func evidenceOf(findings []finding.Finding, wanted func(finding.Finding) bool) (steps []finding.Step) {
	for _, f := range findings {
		if wanted(f) {
			steps = append(steps, finding.Step{Position: f.Position, Text: f.Rule + ": " + f.Problem})
		}
	}
	return steps
}

func chargesTwice(m *discover.Model, findings []finding.Finding) audit.Answer {
	a := audit.Answer{ID: audit.ChargesTwice, Question: "If the same request arrives twice, does it charge twice?"}
	var twice, unseen, safe []finding.Step
	for _, c := range m.Calls {
		if c.Kind != sym.ProviderCall || c.Request.Class != catalog.Money {
			continue
		}
		faults := evidenceOf(findings, func(f finding.Finding) bool {
			return f.Position == position(c.At) && (f.Rule == missingKey.ID || f.Rule == unstableKey.ID || f.Rule == unguardedCreate.ID)
		})
		switch {
		case len(faults) > 0:
			twice = append(twice, faults...)
		case c.KeyIsUnseen || c.Defect == outbound.Fresh && c.Cover == outbound.OneRun || c.Guard != nil && c.Guard.Strength == guard.Unreadable:
			unseen = append(unseen, step(c.At, "whether a repeat of %s is recognised depends on code that is not in view", named(c.Op)))
		case c.AssumesKey:
			unseen = append(unseen, step(c.At, "%s is guarded only if %s meets a unique key, and no schema shows one", named(c.Op), named(c.Guard.Test)))
		case c.Guard != nil:
			safe = append(safe, step(c.At, "%s is guarded by %s", named(c.Op), named(c.Guard.Test)))
		default:
			safe = append(safe, step(c.At, "%s is keyed on %s", named(c.Op), c.KeySource))
		}
	}
	switch {
	case len(twice) > 0:
		return answer(a, audit.Yes, false, "A call that moves money has no stable key or guard.", twice)
	case len(unseen) > 0:
		return answer(a, audit.CannotTell, false, "A call that moves money takes its key or guard from code that is not in view.", unseen)
	case len(safe) > 0:
		return answer(a, audit.No, true, "Every call that moves money has a stable key or a guard.", safe)
	case slices.ContainsFunc(m.Calls, func(c *outbound.Call) bool { return c.Kind == sym.ProviderCall }):
		return answer(a, audit.No, true, "No call in this program moves money by itself.", nil)
	}
	return answer(a, audit.CannotTell, false, "No call to a known provider was found.", nil)
}

func paidAfterTabClosed(m *discover.Model, findings []finding.Finding) audit.Answer {
	a := audit.Answer{ID: audit.PaidAfterTabClosed, Question: "If the customer closes the tab after paying, is the order still marked paid?"}
	if only := evidenceOf(findings, func(f finding.Finding) bool { return f.Rule == redirectFulfillment.ID }); len(only) > 0 {
		return answer(a, audit.No, false, "Only the browser's return confirms the order.", only)
	}
	var stored, unseen, uncovered []finding.Step
	covered := map[*catalog.Provider]bool{}
	for _, e := range m.Webhooks() {
		if !e.IsWebhook() || e.Provider.Name == catalog.AnySender && !e.IsPayment() {
			continue
		}
		i := slices.IndexFunc(e.Effects, func(effect *delivery.Effect) bool { return effect.StoresWork() && effect.Access.Verb == sqltext.Update })
		if i < 0 {
			i = slices.IndexFunc(e.Effects, (*delivery.Effect).StoresWork)
		}
		if i >= 0 {
			stored, covered[e.Provider] = append(stored, step(e.Effects[i].Place, "%s's webhook %s reaches %s", e.SenderName(), e.Name(), named(e.Effects[i].Op))), true
		} else if i := slices.IndexFunc(e.Effects, func(effect *delivery.Effect) bool { return effect.Kind != delivery.Provider }); i >= 0 {
			unseen, covered[e.Provider] = append(unseen, step(e.Effects[i].Place, "%s's webhook %s ends in %s", e.SenderName(), e.Name(), named(e.Effects[i].Op))), true
		}
	}
	for _, s := range m.Sweeps() {
		if s.Writes && !covered[s.Fetch.Provider] {
			stored, covered[s.Fetch.Provider] = append(stored, step(s.Fetch.Place, "a sweep reads %s and writes to the store", named(s.Fetch))), true
		}
	}
	for _, c := range m.Calls {
		if c.Kind == sym.ProviderCall && c.Request.BuyerFinishes() && !covered[c.Provider] {
			uncovered = append(uncovered, step(c.At, "the buyer finishes %s in the browser", named(c.Op)))
		}
	}
	switch {
	case len(uncovered) > 0:
		return answer(a, audit.No, false, "A payment is finished in the browser, and no webhook or sweep of this program stores its outcome.", uncovered)
	case len(stored) > 0:
		return answer(a, audit.Yes, true, "A webhook or a sweep writes to the store without the browser.", stored)
	case len(unseen) > 0:
		return answer(a, audit.CannotTell, false, "The webhook hands its work to code that is not in view.", unseen)
	}
	return answer(a, audit.CannotTell, false, "No webhook, and no payment that a browser finishes, was found.", nil)
}

func reconciles(m *discover.Model) audit.Answer {
	a := audit.Answer{ID: audit.Reconciles, Question: "Does anything reconcile the ledger with the provider's records?"}
	var both, unseen []finding.Step
	for _, s := range m.Sweeps() {
		steps := []finding.Step{step(s.Fetch.Place, "lists %s", named(s.Fetch)), step(s.Store.Place, "beside %s", named(s.Store))}
		if s.Lists && s.Store.Kind == sym.StoreAccess {
			both = append(both, steps...)
		} else if s.Lists {
			unseen = append(unseen, steps...)
		}
	}
	switch {
	case len(both) > 0:
		return answer(a, audit.Yes, true, "Code outside any handler lists the provider's records and reads the store.", both)
	case len(unseen) > 0:
		return answer(a, audit.CannotTell, false, "Code outside any handler lists the provider's records, but its store is not in view.", unseen)
	case len(m.Calls)+len(m.Webhooks()) == 0:
		return answer(a, audit.CannotTell, false, "No payment code was found.", nil)
	}
	return answer(a, audit.No, false, "Nothing outside a handler both lists the provider's records and reads the store.", nil)
}
