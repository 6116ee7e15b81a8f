package rules

import (
	"fmt"

	"github.com/idemlint/idemlint/internal/delivery"
	"github.com/idemlint/idemlint/internal/discover"
	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/guard"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/outbound"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file lists what the rules could not see, and so did not check.

func gapAt(p sym.Place, kind finding.GapKind, format string, args ...any) finding.Gap {
	return finding.Gap{Position: position(p), Kind: kind, Text: fmt.Sprintf(format, args...)}
}

// gapsIn lists an entry's gaps, each line once.
func gapsIn(m *discover.Model, e *delivery.Entry) (gaps []finding.Gap) {
	listed := map[*ir.Instr]bool{}
	for _, effect := range e.Effects {
		kind, text := gapOf(m, e, effect)
		if kind == "" {
			continue
		}
		if site := e.SiteOf(effect.Op, effect.Place); !listed[site.Instr] && effect.IsOrdinary() {
			listed[site.Instr], gaps = true, append(gaps, gapAt(site, kind, "%s", text))
		}
	}
	return gaps
}

func gapOf(m *discover.Model, e *delivery.Entry, effect *delivery.Effect) (finding.GapKind, string) {
	switch op := effect.Op; {
	case op.Kind == sym.Opaque:
		return finding.UnseenCall, "no code in view implements " + op.Text + "; wire an implementation in, or describe it in the catalog"
	case op.Kind == sym.Unreadable:
		return finding.UnreadableSQL, "what " + named(op) + " does is not known; make the statement constant, or describe its function in the catalog"
	case op.HidesAssignments() && effect.Kind == delivery.Safe && e.Of(op) == nil:
		return finding.UnreadableSQL, "what " + named(op) + " sets is not known; make the statement constant, or describe its function in the catalog"
	case e.Tables.AssumesKey(op):
		return finding.AssumedKey, "no schema shows the unique keys of " + op.Access.Table + "; commit its migrations, or name them in the schema setting"
	// The jobs are all known before the first webhook is judged, and not before that.
	case op.Kind == sym.Publish && !op.InMemory && e.IsWebhook() && len(m.Consumers(op)) == 0:
		return finding.UnseenConsumer, "what takes this message from " + op.Text + " is not in view; check its module too, or declare it as a job in the catalog"
	case isBehindUnreadCheck(effect):
		return finding.UnreadableSQL, "the check before " + named(op) + " cannot be read; make its statement constant, or describe its function in the catalog"
	}
	return "", ""
}

// isBehindUnreadCheck recognises work whose only guard rests on a condition that cannot be read.
// A check that is a call or a statement out of view is a gap of its own.
func isBehindUnreadCheck(effect *delivery.Effect) bool {
	if !effect.NeedsGuard() {
		return false
	}
	g := effect.Guard()
	return g != nil && g.Strength == guard.Unreadable && !g.Backed && g.Test == nil
}

func gapsInCalls(m *discover.Model) (gaps []finding.Gap) {
	for _, c := range m.Calls {
		if c.KeyIsUnseen {
			gaps = append(gaps, gapAt(c.At, finding.UnseenKey, "the key of %s comes from code that is not in view; check the module that supplies it", named(c.Op)))
		}
		if c.Request != nil && c.Request.IsUnlisted && c.Defect == outbound.Sound {
			gaps = append(gaps, gapAt(c.At, finding.UnknownSDK, "the catalog does not say what %s does; describe it there", named(c.Op)))
		}
		if c.AssumesKey {
			gaps = append(gaps, gapAt(c.At, finding.AssumedKey, "no schema shows the unique key by which %s guards %s; commit its migrations, or name them in the schema setting", named(c.Guard.Test), named(c.Op)))
		}
	}
	return gaps
}

func gapsInSDKs(m *discover.Model) (gaps []finding.Gap) {
	for _, call := range m.UnlistedSDKCalls() {
		text := "the catalog does not say what " + link.Short(call.Member().ID()) + " sends to the provider; describe it there"
		gaps = append(gaps, finding.Gap{Position: call.Position(), Kind: finding.UnknownSDK, Text: text})
	}
	return gaps
}

func gapsInTasks(m *discover.Model) (gaps []finding.Gap) {
	for _, publish := range m.UnreadTasks {
		gaps = append(gaps, gapAt(publish.Place, finding.UnseenConsumer, "which job of %s a payment route starts here is not in view; make its name constant, or set jobs: all", publish.Text))
	}
	return gaps
}

func gapsInHandlers(m *discover.Model) (gaps []finding.Gap) {
	for _, fn := range m.UnservedVerifiers() {
		text := link.Short(fn.ID) + " checks a webhook's signature, but no handler in view leads to it; declare the handler as a webhook in the catalog"
		gaps = append(gaps, finding.Gap{Position: fn.Position(fn.Place), Kind: finding.UnseenHandler, Text: text})
	}
	return gaps
}
