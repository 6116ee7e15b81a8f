package lsp

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/idemlint/idemlint/cmd/idemlint/internal/live"
	"github.com/idemlint/idemlint/internal/load"
	"github.com/idemlint/idemlint/internal/workspace"
)

// This file decides which modules are analysed. Its methods need the server's lock.

// module is a module's place in the server's work.
type module struct {
	*live.Module
	dir string
	// changes counts what has happened to it, and analysed how many of those analysis covers.
	changes, analysed int
	diskChanged       bool
	analysis          *live.Analysis // nil before the first
	// diagnostics are those of analysis, by path.
	diagnostics map[string][]protocol.Diagnostic
	// shownError and loggedSkips keep the user from being told the same twice.
	shownError, loggedSkips string
}

func (m *module) isCurrent() bool { return m.analysed == m.changes }

// dependsOn also holds for a file of another module that this one imports from a folder.
func (m *module) dependsOn(goFile string) bool {
	return isWithin(m.dir, goFile) || m.analysis == nil || m.analysis.Reads(goFile)
}

func isWithin(dir, path string) bool {
	below, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(below)
}

// moduleOf returns the folder of the module that holds dir. It is empty for the
// standard library and the module cache, where "go to definition" leads.
func moduleOf(dir string) string {
	m, _ := workspace.Enclosing(dir) // a go.mod that cannot be read is no module
	if m.Path == "std" || m.Path == "cmd" || strings.Contains(m.Dir, "@v") {
		return ""
	}
	return m.Dir
}

// modulesFor chooses as the command does: a folder's own module, or else all those below it.
func modulesFor(folder string) (dirs []string) {
	if dir := moduleOf(folder); dir != "" {
		return []string{dir}
	}
	below, _ := load.ModulesBelow(folder, nil) // it is an error that there are none
	for _, m := range below {
		dirs = append(dirs, m.Dir)
	}
	return dirs
}

func (s *server) addFolders(folders []protocol.WorkspaceFolder) {
	for _, folder := range folders {
		if path := pathOf(folder.URI); path != "" {
			s.folders[path] = modulesFor(path)
		}
	}
}

func (s *server) didChangeFolders(p *protocol.DidChangeWorkspaceFoldersParams) error {
	for _, folder := range p.Event.Removed {
		delete(s.folders, pathOf(folder.URI))
	}
	s.addFolders(p.Event.Added)
	s.chooseModules()
	return nil
}

// findModulesAgain follows a go.mod that may have come or gone.
func (s *server) findModulesAgain() {
	for folder := range s.folders {
		s.folders[folder] = modulesFor(folder)
	}
	for path, doc := range s.documents {
		doc.moduleDir = moduleOf(filepath.Dir(path))
	}
	s.chooseModules()
}

// chooseModules keeps the modules of the editor's folders and of its open files, and no others.
func (s *server) chooseModules() {
	wanted := slices.Concat(slices.Collect(maps.Values(s.folders))...)
	for _, doc := range s.documents {
		wanted = append(wanted, doc.moduleDir)
	}
	for _, dir := range wanted {
		if dir != "" && s.modules[dir] == nil {
			s.modules[dir] = &module{Module: live.NewModule(dir, s.Settings), dir: dir}
			s.schedule(s.modules[dir])
		}
	}
	for dir, m := range s.modules {
		if !slices.Contains(wanted, dir) {
			delete(s.modules, dir)
			s.publish(slices.Sorted(maps.Keys(m.diagnostics)))
			s.announceProgress()
		}
	}
}

func (s *server) moduleDirs() []string { return slices.Sorted(maps.Keys(s.modules)) }
