package baseline

import (
	"github.com/idemlint/idemlint/internal/engine"
	"github.com/idemlint/idemlint/internal/load"
)

// RunOf tells a baseline what the analysis of a module saw.
func RunOf(moduleDir string, loaded *load.Result, result engine.Result) Run {
	run := Run{
		Findings: result.Findings, ModuleDir: moduleDir, NotesHidden: result.HiddenNotes > 0,
		Functions: map[string]string{}, Files: map[string]bool{},
	}
	for _, pkg := range loaded.Packages {
		for _, file := range pkg.Files {
			run.Files[file.Path] = loaded.Reported(file.Path)
		}
		for _, fn := range pkg.Funcs {
			run.Functions[fn.ID] = fn.Position(fn.Place).File
		}
	}
	return run
}
