package lsp

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/idemlint/idemlint/internal/load"
)

// The handlers in this file run with the server's lock held.

// document is an open Go file. Its text is replaced and never changed, so an analysis may keep it.
type document struct {
	uri     uri.URI
	version int32
	text    []byte
	// moduleDir is empty if it lies in no module of the user's.
	moduleDir string
	// awaitsDiagnostics makes the next analysis publish them even if they are the same.
	awaitsDiagnostics bool
}

// pathOf returns "" for what is no file, such as a buffer that was never saved.
func pathOf(u uri.URI) string {
	if !u.IsFile() {
		return ""
	}
	return filepath.Clean(u.FsPath())
}

func isGoFile(path string) bool { return strings.HasSuffix(path, ".go") }

func (s *server) didOpen(p *protocol.DidOpenTextDocumentParams) error {
	path := pathOf(p.TextDocument.URI)
	if isGoFile(path) {
		s.documents[path] = &document{
			uri: p.TextDocument.URI, version: p.TextDocument.Version, text: []byte(p.TextDocument.Text),
			moduleDir: moduleOf(filepath.Dir(path)), awaitsDiagnostics: true,
		}
		s.lastEdited = path
		s.chooseModules()
	}
	s.changedOnDisk(path)
	return nil
}

func (s *server) didChange(p *protocol.DidChangeTextDocumentParams) error {
	path := pathOf(p.TextDocument.URI)
	if !isGoFile(path) {
		return nil // migrations and settings count once they are saved
	}
	doc := s.documents[path]
	if doc == nil {
		return fmt.Errorf("%s was changed without being opened", path)
	}
	for _, change := range p.ContentChanges {
		switch change := change.(type) {
		case *protocol.TextDocumentContentChangeWholeDocument:
			doc.text = []byte(change.Text)
		case *protocol.TextDocumentContentChangePartial:
			start := offsetOf(doc.text, change.Range.Start)
			end := max(start, offsetOf(doc.text, change.Range.End))
			doc.text = slices.Concat(doc.text[:start], []byte(change.Text), doc.text[end:])
		}
	}
	doc.version, doc.awaitsDiagnostics, s.lastEdited = p.TextDocument.Version, true, path
	for _, m := range s.modules {
		if m.dependsOn(path) {
			s.schedule(m)
		}
	}
	return nil
}

func (s *server) didSave(p *protocol.DidSaveTextDocumentParams) error {
	path := pathOf(p.TextDocument.URI)
	if doc := s.documents[path]; doc != nil {
		doc.awaitsDiagnostics = true
	}
	s.changedOnDisk(path)
	return nil
}

func (s *server) didClose(p *protocol.DidCloseTextDocumentParams) error {
	path := pathOf(p.TextDocument.URI)
	delete(s.documents, path)
	s.chooseModules()
	s.changedOnDisk(path)
	return nil
}

func (s *server) didChangeWatchedFiles(p *protocol.DidChangeWatchedFilesParams) error {
	for _, change := range p.Changes {
		path := pathOf(change.URI)
		if strings.Contains(filepath.ToSlash(path), "/.git/") {
			continue // git deletes a lock file with each command
		}
		mayBeFolder := change.Type == protocol.FileChangeTypeDeleted && !isGoFile(path)
		if mayBeFolder && slices.ContainsFunc(s.moduleDirs(), func(dir string) bool { return isWithin(path, dir) }) {
			s.findModulesAgain()
		}
		s.changedOnDisk(path)
	}
	return nil
}

// changedOnDisk has the modules read again that a file may bear on.
func (s *server) changedOnDisk(path string) {
	if path == "" {
		return
	}
	if filepath.Base(path) == "go.mod" {
		s.findModulesAgain()
	}
	for _, m := range s.modules {
		// Settings and migrations may lie above a module or beside it.
		if !isGoFile(path) || m.dependsOn(path) {
			m.diskChanged = true
			s.schedule(m)
		}
	}
}

func (s *server) unsaved() load.Overlay {
	overlay := load.Overlay{}
	for path, doc := range s.documents {
		overlay[path] = doc.text
	}
	return overlay
}

// uriOf spells an open file as the editor does.
func (s *server) uriOf(path string) uri.URI {
	if doc := s.documents[path]; doc != nil {
		return doc.uri
	}
	return uri.File(path)
}
