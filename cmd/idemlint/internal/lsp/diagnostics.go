package lsp

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/idemlint/idemlint/cmd/idemlint/internal/display"
	"github.com/idemlint/idemlint/cmd/idemlint/internal/live"
	"github.com/idemlint/idemlint/internal/finding"
)

// The methods in this file need the server's lock.

var severities = map[finding.Level]protocol.DiagnosticSeverity{
	finding.Error:   protocol.DiagnosticSeverityError,
	finding.Warning: protocol.DiagnosticSeverityWarning,
	finding.Note:    protocol.DiagnosticSeverityInformation,
}

func (s *server) diagnosticOf(a *live.Analysis, f finding.Finding) protocol.Diagnostic {
	d := protocol.Diagnostic{
		Range:    s.rangeOf(a, f.Position),
		Severity: severities[f.Level],
		Code:     protocol.String(f.Rule),
		Source:   protocol.NewOptional("idemlint"),
		Message:  protocol.String(display.Text(f.Explanation() + "; " + f.Remedy)),
	}
	for _, step := range f.Flow {
		d.RelatedInformation = append(d.RelatedInformation, protocol.DiagnosticRelatedInformation{
			Location: protocol.Location{URI: s.uriOf(step.File), Range: s.rangeOf(a, step.Position)},
			Message:  display.Text(step.Text),
		})
	}
	return d
}

func (s *server) rangeOf(a *live.Analysis, at finding.Position) protocol.Range {
	return wordAt(a.Text(at.File), at, s.documents[at.File] != nil)
}

func (s *server) updateDiagnostics(m *module) {
	paths := slices.Collect(maps.Keys(m.diagnostics))
	m.diagnostics = map[string][]protocol.Diagnostic{}
	for _, f := range m.analysis.Findings {
		m.diagnostics[f.File] = append(m.diagnostics[f.File], s.diagnosticOf(m.analysis, f))
		paths = append(paths, f.File)
	}
	for path, doc := range s.documents {
		if doc.moduleDir == m.dir {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	s.publish(slices.Compact(paths))
}

// publish sends the diagnostics of those files for which the editor lacks them.
func (s *server) publish(paths []string) {
	for _, path := range paths {
		doc := s.documents[path]
		params := &protocol.PublishDiagnosticsParams{URI: s.uriOf(path), Diagnostics: s.diagnosticsIn(path)}
		if doc != nil {
			// Its own module has yet to see this version, and will publish for all.
			if own := s.modules[doc.moduleDir]; own != nil && !own.isCurrent() {
				continue
			}
			params.Version = protocol.NewOptional(doc.version)
		}
		isAwaited := doc != nil && doc.awaitsDiagnostics
		if !isAwaited && slices.EqualFunc(params.Diagnostics, s.published[path], isSameDiagnostic) {
			continue
		}
		if doc != nil {
			doc.awaitsDiagnostics = false
		}
		s.published[path] = params.Diagnostics
		if len(params.Diagnostics) == 0 {
			delete(s.published, path)
		}
		s.notify(protocol.MethodTextDocumentPublishDiagnostics, params)
	}
}

func isSameDiagnostic(a, b protocol.Diagnostic) bool { return reflect.DeepEqual(a, b) }

// diagnosticsIn joins the modules, since one that another replaces is analysed with both.
func (s *server) diagnosticsIn(path string) []protocol.Diagnostic {
	all := []protocol.Diagnostic{}
	for _, dir := range s.moduleDirs() {
		for _, d := range s.modules[dir].diagnostics[path] {
			if !slices.ContainsFunc(all, func(other protocol.Diagnostic) bool { return other.Range == d.Range && other.Code == d.Code }) {
				all = append(all, d)
			}
		}
	}
	return all
}

// tellOfTrouble shows a mistake in the settings. Code that does not compile is
// only logged: it comes with every other keystroke, and gopls shows it.
func (s *server) tellOfTrouble(m *module) {
	message := ""
	if err := m.analysis.Err; err != nil {
		message = "idemlint: " + display.Lines(err.Error())
	}
	if message != "" && message != m.shownError {
		s.notify(protocol.MethodWindowShowMessage, &protocol.ShowMessageParams{Type: protocol.MessageTypeError, Message: message})
	}
	skips := strings.Join(m.analysis.NotAnalysed(), "\n")
	if skips != "" && skips != m.loggedSkips {
		s.log(protocol.MessageTypeInfo, "not analysed in full: "+display.Lines(skips))
	}
	m.shownError, m.loggedSkips = message, skips
}
