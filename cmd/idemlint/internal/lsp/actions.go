package lsp

import (
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/fix"
)

// codeActions offers the choices for each finding on the selected lines.
func (s *server) codeActions(r request, p *protocol.CodeActionParams) ([]protocol.CodeAction, error) {
	actions := []protocol.CodeAction{}
	// Editors ask for other kinds on each save, and must not wait for an analysis then.
	if only := p.Context.Only; len(only) > 0 && !slices.Contains(only, protocol.CodeActionKindQuickFix) {
		return actions, nil
	}
	subject, err := s.awaitAnalysis(r, p.TextDocument.URI)
	if subject == nil {
		return actions, err
	}
	for i, f := range subject.Findings {
		isSelected := f.File == subject.path && int(p.Range.Start.Line) < f.Line && f.Line <= int(p.Range.End.Line)+1
		if !isSelected {
			continue
		}
		choices, err := subject.Choices(r.ctx, i)
		if err != nil {
			return nil, err
		}
		for _, choice := range choices {
			actions = append(actions, s.actionOf(subject, f, choice))
		}
	}
	return actions, nil
}

func (s *server) actionOf(subject *subject, f finding.Finding, choice fix.Choice) protocol.CodeAction {
	s.mu.Lock()
	defer s.mu.Unlock()
	edits := editsBetween(subject.Text(f.File), choice.After)
	return protocol.CodeAction{
		Title:       choice.Title,
		Kind:        new(protocol.CodeActionKindQuickFix),
		Diagnostics: []protocol.Diagnostic{s.diagnosticOf(subject.Analysis, f)},
		// Editors apply a preferred action with one key, and no menu.
		IsPreferred: new(choice.IsCertain),
		Edit:        &protocol.WorkspaceEdit{Changes: map[uri.URI][]protocol.TextEdit{s.uriOf(f.File): edits}},
	}
}
