package lsp

import (
	"go.lsp.dev/uri"

	"github.com/idemlint/idemlint/cmd/idemlint/internal/live"
)

// One module is analysed at a time, since an analysis uses every core. There is
// no delay before it starts: the edits that come meanwhile share the next one.

// schedule needs the lock.
func (s *server) schedule(m *module) {
	m.changes++
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

// announceProgress needs the lock.
func (s *server) announceProgress() {
	close(s.progress)
	s.progress = make(chan struct{})
}

func (s *server) analyseUntilExit() {
	for s.ctx.Err() == nil {
		if m, changes, edits := s.takeNext(); m != nil {
			s.analyse(m, changes, edits)
			continue
		}
		select {
		case <-s.wake:
		case <-s.ctx.Done():
		}
	}
}

// takeNext returns a module that is out of date, or nil, and the state to analyse it in.
func (s *server) takeNext() (next *module, changes int, edits live.Edits) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, dir := range s.moduleDirs() {
		if m := s.modules[dir]; !m.isCurrent() && (next == nil || isWithin(dir, s.lastEdited)) {
			next = m
		}
	}
	if next == nil {
		return nil, 0, edits
	}
	changes = next.changes
	edits = live.Edits{Unsaved: s.unsaved(), DiskChanged: next.diskChanged, IsOutdated: func() bool {
		s.mu.Lock()
		defer s.mu.Unlock()
		return s.isOutdated(next, changes)
	}}
	next.diskChanged = false
	return next, changes, edits
}

// isOutdated needs the lock.
func (s *server) isOutdated(m *module, changes int) bool {
	return m.changes != changes || s.modules[m.dir] != m
}

func (s *server) analyse(m *module, changes int, edits live.Edits) {
	analysis, err := m.Analyse(s.ctx, edits)
	s.mu.Lock()
	defer s.mu.Unlock()
	// Findings in text that has changed since would be shown in the wrong places.
	if err != nil || s.isOutdated(m, changes) {
		return
	}
	m.analysis, m.analysed = analysis, changes
	s.tellOfTrouble(m)
	s.updateDiagnostics(m)
	s.announceProgress()
}

// subject is the document that a request is about, and the analysis of that very text.
type subject struct {
	*live.Analysis
	path, moduleDir string
}

// awaitAnalysis lets later messages in while it waits. It returns nil if the
// document is not open, or belongs to no module.
func (s *server) awaitAnalysis(r request, u uri.URI) (*subject, error) {
	path := pathOf(u)
	s.mu.Lock()
	defer s.mu.Unlock()
	doc := s.documents[path]
	if doc == nil {
		return nil, nil
	}
	version := doc.version
	r.letOthersIn()
	for {
		switch m := s.modules[doc.moduleDir]; {
		case r.ctx.Err() != nil:
			return nil, r.ctx.Err()
		case s.documents[path] != doc || doc.version != version:
			return nil, live.ErrOutdated
		case m == nil:
			return nil, nil
		case m.isCurrent():
			return &subject{m.analysis, path, m.dir}, nil
		}
		progress := s.progress
		s.mu.Unlock()
		select {
		case <-progress:
		case <-r.ctx.Done():
		}
		s.mu.Lock()
	}
}
