package baseline

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/finding"
)

// Run is what one analysis saw. An entry that matches no finding is stale only
// if the run would have shown that finding.
type Run struct {
	Findings []finding.Finding
	// Functions maps each analysed function to its file.
	Functions map[string]string
	// Files says of each analysed file whether its findings are reported.
	Files map[string]bool
	// ModuleDir is the folder of the module or workspace.
	ModuleDir   string
	NotesHidden bool

	covers func(Entry) bool
}

// Comparison sets a run against a baseline.
type Comparison struct {
	// Known says of each of the run's findings whether the baseline accepts it.
	Known []bool
	// Stale entries accept findings that are no longer there; Count is how many.
	Stale Baseline
	// Unseen entries lie outside what the run reported on.
	Unseen Baseline
}

// Compare matches findings with entries. Of several like findings in one
// function, the first are the known ones.
func (b Baseline) Compare(run Run) Comparison {
	left := slices.Clone(b)
	run.covers = run.coverage()
	c := Comparison{Known: match(left, run)}
	for _, e := range left {
		switch {
		case e.Count == 0:
		case run.hasGrown(e, c.Known):
		case run.covers(e):
			c.Stale = append(c.Stale, e)
		default:
			c.Unseen = append(c.Unseen, e)
		}
	}
	return c
}

// hasGrown recognises a defect that is still there, and new because more now repeats it. Its entry is not stale.
func (r Run) hasGrown(e Entry, known []bool) bool {
	for i, f := range r.Findings {
		if known[i] || f.Rule != e.Rule {
			continue
		}
		if now := entryFor(f); now.pool() == e.pool() && now.owner() == e.owner() && !e.coversReach(now) {
			return true
		}
	}
	return false
}

// Rewrite accepts the run's findings, and keeps what the run says nothing of.
func (b Baseline) Rewrite(run Run) Baseline {
	return append(Of(run.Findings), b.Compare(run).Unseen...)
}

// bareName is the function's name without its package and receiver.
func (e Entry) bareName() string {
	return e.Function[strings.LastIndex(e.Function, ".")+1:]
}

// lost reports whether the entry's function is gone from the code, as opposed
// to lying in a file that build tags left out.
func (r Run) lost(e Entry) bool {
	if _, declared := r.Functions[e.Function]; declared {
		return false
	}
	if _, analysed := r.Files[e.File]; analysed {
		return e.Function != ""
	}
	_, err := os.Stat(e.File)
	return errors.Is(err, fs.ErrNotExist) && r.inModule(e.File)
}

// inModule leaves the files of other modules to their own runs.
func (r Run) inModule(file string) bool {
	for dir := filepath.Dir(file); dir != r.ModuleDir; dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil || dir == filepath.Dir(dir) {
			return false
		}
	}
	return true
}

// coverage returns the test of whether the run would show an entry's finding.
func (r Run) coverage() func(Entry) bool {
	wholeModule := true
	reportedDirs := map[string]bool{}
	for file, reported := range r.Files {
		if reported {
			reportedDirs[filepath.Dir(file)] = true
		} else if wholeModule && r.inModule(file) {
			wholeModule = false
		}
	}
	return func(e Entry) bool {
		if e.Level == finding.Note && r.NotesHidden {
			return false
		}
		if file, declared := r.Functions[e.Function]; declared {
			return r.Files[file]
		}
		if reported, analysed := r.Files[e.File]; analysed {
			return reported
		}
		// A deleted folder may have moved to packages that this run left out.
		return r.lost(e) && (wholeModule || reportedDirs[filepath.Dir(e.File)])
	}
}
