package engine

import (
	"cmp"
	"slices"

	"github.com/idemlint/idemlint/internal/config"
	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/ir"
)

// filter turns what the rules found into what the user asked to see.
func (p *Project) filter(raw Found, pkgs []*ir.Package, s Scope) Result {
	for i, f := range raw.Findings {
		if p.allJobs {
			raw.Findings[i].Level = cmp.Or(f.LevelOnPath, f.Level)
		}
	}
	comments := collectIgnores(p.rules, pkgs, s.Standalone)
	found, ignored := comments.apply(slices.Concat(raw.Findings, comments.malformed))
	if s.Standalone && !s.Partial {
		found = append(found, comments.unused(p.levels)...)
	}
	isHidden := func(file string) bool { return s.Reported != nil && !s.Reported(file) }
	shown := func(places []finding.Position) []finding.Position {
		return slices.DeleteFunc(places, func(at finding.Position) bool { return isHidden(at.File) })
	}
	calls, handlers, jobs := shown(raw.Calls), shown(raw.Handlers), shown(raw.Jobs)
	result := Result{
		Calls: len(calls), Handlers: len(handlers), Jobs: len(jobs), Checked: slices.Concat(calls, handlers, jobs),
		Failures: allFailures(pkgs, raw.Failures),
	}
	result.Gaps = slices.DeleteFunc(raw.Gaps, func(g finding.Gap) bool { return isHidden(g.File) || p.Excludes(g.File) })

	isAskedFor := func(f finding.Finding) bool {
		return slices.ContainsFunc(filesOf(f), func(file string) bool { return !isHidden(file) })
	}
	found = slices.DeleteFunc(found, func(f finding.Finding) bool {
		setting := p.silencing(f)
		if setting != "" {
			ignored = append(ignored, finding.Ignored{Finding: f, Reason: setting})
		}
		return setting != "" || !isAskedFor(f)
	})
	for _, f := range finding.Merge(found) {
		if f.Level = p.levelOf(f); p.shows(f.Level) {
			result.Findings = append(result.Findings, f)
		} else {
			result.HiddenNotes++
		}
	}
	ignored = slices.DeleteFunc(ignored, func(f finding.Ignored) bool { return !p.shows(p.levelOf(f.Finding)) || !isAskedFor(f.Finding) })
	slices.SortStableFunc(ignored, func(a, b finding.Ignored) int {
		return cmp.Or(finding.Compare(a.Finding, b.Finding), a.Comment.Compare(b.Comment))
	})
	result.Ignored = slices.CompactFunc(ignored, func(a, b finding.Ignored) bool {
		return finding.Compare(a.Finding, b.Finding) == 0 && a.Comment == b.Comment
	})
	return result
}

// filesOf lists a finding's file and, where an entry is at fault, that of the
// entry's call. Either can be excluded, and either can be asked for.
func filesOf(f finding.Finding) []string {
	if f.IsOfEntry() {
		return []string{f.File, f.Entries[0].Call.File}
	}
	return []string{f.File}
}

// silencing names the setting that silences a finding, or returns "".
func (p *Project) silencing(f finding.Finding) string {
	switch {
	case p.levels[f.Rule] == finding.Off:
		return "the rule is off"
	case slices.ContainsFunc(filesOf(f), p.Excludes):
		return "the file is excluded"
	}
	return ""
}

// levelOf applies the rules setting. Raising a rule to error must not make failures of its notes.
func (p *Project) levelOf(f finding.Finding) finding.Level {
	if level := p.levels[f.Rule]; level != "" && level != finding.Off && f.Level != finding.Note {
		return level
	}
	return f.Level
}

func (p *Project) shows(level finding.Level) bool { return level != finding.Note || p.strict }

// Excludes reports whether the settings keep findings from a file or folder.
func (p *Project) Excludes(file string) bool {
	return slices.ContainsFunc(p.sources, func(s *config.Source) bool { return s.Excludes(file) })
}
