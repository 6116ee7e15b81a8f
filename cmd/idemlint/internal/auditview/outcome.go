package auditview

import (
	"cmp"

	"github.com/idemlint/idemlint/internal/audit"
	"github.com/idemlint/idemlint/internal/finding"
)

// outcome is what a redelivery does to an effect.
type outcome string

const (
	noHarmSeen outcome = "no harm seen"
	runsOnce   outcome = "runs once"
	unknown    outcome = "cannot tell"
	mayRepeat  outcome = "may repeat"
	repeats    outcome = "repeats"
)

// judged is an effect with its outcome.
type judged struct {
	audit.Effect
	outcome outcome
}

// exposed reports whether a redelivery may run the effect again, to some harm.
func (j judged) exposed() bool {
	return j.outcome != noHarmSeen && j.outcome != runsOnce
}

func holds(g *audit.Guard) bool {
	return g != nil && g.Strength == "atomic"
}

// doubts holds what the report's other lists say of a place. An effect that is
// not Repeatable may still be unresolved, or a provider's call with a finding.
type doubts map[finding.Position]outcome

func (p Printer) doubts() doubts {
	d := doubts{}
	for _, s := range p.Unresolved {
		d[s.Position] = unknown
	}
	for _, c := range p.Calls {
		if len(c.Rules) > 0 {
			d[c.Position] = mayRepeat
		}
	}
	return d
}

func (d doubts) judge(e audit.Effect) judged {
	switch {
	case holds(e.Guard):
		return judged{e, runsOnce}
	case e.Uncertain:
		return judged{e, unknown}
	case !e.Repeatable:
		return judged{e, cmp.Or(d[e.Position], noHarmSeen)}
	case e.Guard == nil:
		return judged{e, repeats}
	case e.Guard.Strength == "unreadable":
		return judged{e, unknown}
	}
	return judged{e, mayRepeat}
}

// guarded is a guard, or nil, and the effects behind it.
type guarded struct {
	guard   *audit.Guard
	effects []judged
}

// byGuard groups an entry's effects, so that each guard is named once. A write
// that is itself a guard appears only as that.
func (d doubts) byGuard(e audit.Entry) []guarded {
	isGuard := map[finding.Position]bool{}
	for _, effect := range e.Effects {
		if effect.Guard != nil {
			isGuard[effect.Guard.Position] = true
		}
	}
	var groups []guarded
	index := map[audit.Guard]int{}
	for _, effect := range e.Effects {
		j := d.judge(effect)
		if isGuard[j.Position] && (j.outcome == noHarmSeen || j.Uncertain) {
			continue
		}
		guard := *cmp.Or(effect.Guard, &audit.Guard{})
		i, seen := index[guard]
		if !seen {
			i = len(groups)
			index[guard] = i
			groups = append(groups, guarded{guard: effect.Guard})
		}
		groups[i].effects = append(groups[i].effects, j)
	}
	return groups
}
