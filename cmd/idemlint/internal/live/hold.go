package live

import (
	"slices"

	"github.com/idemlint/idemlint/cmd/idemlint/internal/linediff"
	"github.com/idemlint/idemlint/internal/finding"
)

// Code that does not compile is a blind spot, and findings that lie in it, or
// whose way leads through it, vanish without having been mended. So a finding
// that vanishes just as a blind spot opens is held over until that one closes.

// wholeModule is the blind spot of an analysis that did not get to the rules.
const wholeModule = "the module"

// blindSpots names the packages and declarations that were not analysed.
func (a *Analysis) blindSpots() (spots []string) {
	if a.run == nil {
		return []string{wholeModule}
	}
	for _, skip := range a.run.loaded.Skipped {
		if !skip.InPart {
			spots = append(spots, skip.Package)
		}
		for _, name := range skip.Lost {
			spots = append(spots, skip.Package+" "+name)
		}
	}
	return spots
}

// show sets the findings: the fresh ones, and those held over from the previous analysis, if there was one.
func (a *Analysis) show(fresh []finding.Finding, previous *Analysis) {
	a.Findings, a.heldBy = slices.Clone(fresh), make([][]string, len(fresh))
	if previous != nil {
		a.holdOver(previous)
	}
	// The next analysis needs today's text to tell where these lines went.
	for _, f := range a.Findings {
		a.Text(f.File)
		for _, step := range f.Flow {
			a.Text(step.File)
		}
	}
}

func (a *Analysis) holdOver(previous *Analysis) {
	spotsBefore, spotsNow := previous.blindSpots(), a.blindSpots()
	moves := lineMoves{from: previous, to: a, hunks: map[string][]linediff.Hunk{}}
	for i, old := range previous.Findings {
		causes := slices.DeleteFunc(slices.Clone(spotsNow), func(spot string) bool {
			return slices.Contains(spotsBefore, spot) && !slices.Contains(previous.heldBy[i], spot)
		})
		if len(causes) == 0 {
			continue
		}
		moved, ok := moves.ofFinding(old)
		isSame := func(f finding.Finding) bool { return f.Rule == moved.Rule && f.Position == moved.Position }
		if ok && !slices.ContainsFunc(a.Findings, isSame) {
			a.Findings, a.heldBy = append(a.Findings, moved), append(a.heldBy, causes)
		}
	}
}

// lineMoves follows lines from one analysis to the next.
type lineMoves struct {
	from, to *Analysis
	hunks    map[string][]linediff.Hunk // by file
}

// ofFinding fails if the finding's own line was changed or removed.
func (m lineMoves) ofFinding(f finding.Finding) (_ finding.Finding, ok bool) {
	var flow []finding.Step
	for _, step := range f.Flow {
		if step.Position, ok = m.of(step.Position); ok {
			flow = append(flow, step)
		}
	}
	f.Flow = flow
	f.Position, ok = m.of(f.Position)
	return f, ok
}

func (m lineMoves) of(at finding.Position) (finding.Position, bool) {
	hunks, ok := m.hunks[at.File]
	if !ok {
		hunks = linediff.Hunks(linediff.Lines(m.from.Text(at.File)), linediff.Lines(m.to.Text(at.File)))
		m.hunks[at.File] = hunks
	}
	line, ok := linediff.Follow(hunks, at.Line-1)
	at.Line = line + 1
	return at, ok
}
