package lsp

import (
	"go.lsp.dev/protocol"

	"github.com/idemlint/idemlint/cmd/idemlint/internal/auditview"
	"github.com/idemlint/idemlint/cmd/idemlint/internal/display"
)

// hover shows the audit's entry for what stands on the line.
func (s *server) hover(r request, p *protocol.HoverParams) (*protocol.Hover, error) {
	subject, err := s.awaitAnalysis(r, p.TextDocument.URI)
	if subject == nil {
		return nil, err
	}
	line := int(p.Position.Line) + 1
	report, ok := subject.AuditAt(subject.path, line)
	if !ok {
		return nil, nil
	}
	printer := auditview.Printer{Report: report, Paths: display.NewPaths(subject.moduleDir)}
	content := &protocol.MarkupContent{Kind: protocol.MarkupKindPlainText, Value: printer.Hover(subject.path, line, s.editor.showsMarkdown)}
	if content.Value == "" {
		return nil, nil
	}
	if s.editor.showsMarkdown {
		content.Kind = protocol.MarkupKindMarkdown
	}
	return &protocol.Hover{Contents: content}, nil
}
