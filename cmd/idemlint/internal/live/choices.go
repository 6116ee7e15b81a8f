package live

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/fix"
	"github.com/idemlint/idemlint/internal/load"
)

// Choices returns the edits for Findings[index] that compile and end it without
// drawing another finding. It knows that because it analyses the outcome of each.
func (a *Analysis) Choices(ctx context.Context, index int) ([]fix.Choice, error) {
	m := a.module
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.latest != a || a.edits.IsOutdated() {
		return nil, ErrOutdated
	}
	choices, isKnown := a.choices[index]
	// A finding that is held over is not in view, so nothing can be seen to mend it.
	if isKnown || len(a.heldBy[index]) > 0 {
		return choices, nil
	}

	f := a.Findings[index]
	candidates, err := a.candidates(ctx, f)
	if err != nil {
		return nil, err
	}
	for _, choice := range candidates {
		if slices.ContainsFunc(choices, func(other fix.Choice) bool { return other.Title == choice.Title }) {
			continue // a menu could not tell them apart
		}
		trial, err := m.check(ctx, a.editsWith(f.File, choice.After))
		if errors.Is(err, ErrOutdated) || errors.Is(err, context.Canceled) {
			return nil, err
		}
		if err == nil && trial.compilesLike(a.run) && trial.mends(f, a.run) {
			choices = append(choices, choice)
		}
	}
	if a.choices == nil {
		a.choices = map[int][]fix.Choice{}
	}
	a.choices[index] = choices
	return choices, nil
}

func (a *Analysis) candidates(ctx context.Context, f finding.Finding) (choices []fix.Choice, err error) {
	text, m := a.Text(f.File), a.module
	if fix.CanMend(f) {
		pkg, err := m.memory.TypeCheck(ctx, m.request(), a.editsWith(f.File, text).Unsaved, f.File)
		if err != nil {
			return nil, err
		}
		if pkg != nil {
			choices = fix.Mends(pkg, text, f)
		}
	}
	return append(choices, fix.Ignore(text, f)), nil
}

func (a *Analysis) editsWith(file string, text []byte) Edits {
	unsaved := load.Overlay{}
	maps.Copy(unsaved, a.edits.Unsaved)
	unsaved[file] = text
	return Edits{Unsaved: unsaved, IsOutdated: a.edits.IsOutdated}
}

// compilesLike reports whether all that was analysed before still is.
func (r *run) compilesLike(before *run) bool {
	isSame := func(a, b load.Skip) bool {
		return a.Package == b.Package && a.InPart == b.InPart && slices.Equal(a.Lost, b.Lost)
	}
	return slices.EqualFunc(r.loaded.Skipped, before.loaded.Skipped, isSame) && len(r.Failures) <= len(before.Failures)
}

// mends reports whether f is gone and nothing has come, not even a note that is hidden.
func (r *run) mends(f finding.Finding, before *run) bool {
	// An edit moves lines, so findings are told apart without them.
	type identity struct {
		file, rule, function, subject string
		level                         finding.Level
	}
	identityOf := func(f finding.Finding) identity { return identity{f.File, f.Rule, f.Function, f.Subject, f.Level} }
	allowed := map[identity]int{identityOf(f): -1}
	for _, old := range before.Findings {
		allowed[identityOf(old)]++
	}
	for _, now := range r.Findings {
		allowed[identityOf(now)]--
		if allowed[identityOf(now)] < 0 {
			return false
		}
	}
	return r.HiddenNotes <= before.HiddenNotes
}
