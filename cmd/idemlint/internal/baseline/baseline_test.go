package baseline

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/idemlint/idemlint/internal/finding"
)

// module builds findings and runs from short descriptions.
type module struct {
	*testing.T
	dir string
}

// findings reads "file function [level [subject]]".
func (m module) findings(specs ...string) []finding.Finding {
	var list []finding.Finding
	for i, spec := range specs {
		parts := strings.Fields(spec)
		parts = append(parts, []string{"", "", "error", "refund"}[len(parts):]...)
		list = append(list, finding.Finding{
			Position: finding.Position{File: filepath.Join(m.dir, parts[0]), Line: i + 1},
			Rule:     "missing-key", Function: strings.Trim(parts[1], "-"), Level: finding.Level(parts[2]), Subject: parts[3],
		})
	}
	return list
}

// run has the findings' functions and the clean ones. A clean one that starts
// with "!" is outside the patterns.
func (m module) run(findings []string, clean ...string) Run {
	r := Run{Findings: m.findings(findings...), ModuleDir: m.dir, Functions: map[string]string{}, Files: map[string]bool{}}
	for _, spec := range slices.Concat(findings, clean) {
		spec, outside := strings.CutPrefix(spec, "!")
		f := m.findings(spec)[0]
		r.Files[f.File] = !outside
		if f.Function != "" {
			r.Functions[f.Function] = f.File
		}
	}
	return r
}

func (m module) touch(name string) {
	path := filepath.Join(m.dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		m.Fatal(err)
	}
	if err := os.WriteFile(path, nil, 0o666); err != nil {
		m.Fatal(err)
	}
}

func TestCompare(t *testing.T) {
	type list = []string
	const old = "a/x.go m/a.Refund"
	for _, tc := range []struct {
		name             string
		then, now, clean list
		onDisk           list
		notesHidden      bool
		known            []bool
		stale, unseen    int
	}{
		{name: "unchanged", then: list{old}, now: list{old}, known: []bool{true}},
		{name: "second copy", then: list{old}, now: list{old, old}, known: []bool{true, false}},
		{name: "one of two mended", then: list{old, old}, now: list{old}, known: []bool{true}, stale: 1},
		{name: "other subject", then: list{old}, now: list{old + " error payout"}, known: []bool{false}, stale: 1},
		{name: "file renamed", then: list{old}, now: list{"a/y.go m/a.Refund"}, known: []bool{true}},
		{name: "function renamed", then: list{old}, now: list{"a/x.go m/a.GiveBack"}, known: []bool{true}},
		{name: "package moved", then: list{old}, now: list{"b/y.go m/b.Refund"}, known: []bool{true}},
		{name: "renamed and moved", then: list{old}, now: list{"b/y.go m/b.GiveBack"}, known: []bool{true}},
		{name: "renamed and copied", then: list{old}, now: list{"a/x.go m/a.One", "a/x.go m/a.Two"}, known: []bool{true, false}},
		{name: "mended, and a new one beside it", then: list{old}, now: list{"a/x.go m/a.Other"}, clean: list{old}, known: []bool{false}, stale: 1},
		{name: "copy to another package", then: list{old}, now: list{"0/x.go m/0.Refund", old}, known: []bool{false, true}},
		{name: "warning became an error", then: list{old + " warning"}, now: list{old}, known: []bool{false}, stale: 1},
		{name: "error became a warning", then: list{old}, now: list{old + " warning"}, known: []bool{true}},
		{name: "a warning leaves the error its entry", then: list{old}, now: list{old + " warning", old}, known: []bool{false, true}},
		{name: "outside any function", then: list{"a/x.go -"}, now: list{"a/w.go -", "a/x.go -"}, known: []bool{false, true}},
		{name: "outside any function, file renamed", then: list{"a/x.go -"}, now: list{"a/y.go -"}, known: []bool{true}},
		{name: "package deleted", then: list{old}, clean: list{"b/y.go m/b.F"}, stale: 1},
		{name: "outside the patterns", then: list{old}, clean: list{"!" + old, "b/y.go m/b.F"}, unseen: 1},
		{name: "perhaps moved outside the patterns", then: list{old}, clean: list{"!c/x.go m/c.Refund", "b/y.go m/b.F"}, unseen: 1},
		{name: "file deleted within the patterns", then: list{old}, clean: list{"a/y.go m/a.F", "!b/y.go m/b.F"}, stale: 1},
		{name: "left out by build tags", then: list{old}, now: list{"b/y.go m/b.Refund"}, onDisk: list{"a/x.go"}, known: []bool{false}, unseen: 1},
		{name: "another module's", then: list{old}, now: list{"b/y.go m/b.Refund"}, onDisk: list{"a/go.mod"}, known: []bool{false}, unseen: 1},
		{name: "note, without -strict", then: list{old + " note"}, clean: list{old}, notesHidden: true, unseen: 1},
	} {
		t.Run(tc.name, func(t *testing.T) {
			m := module{t, t.TempDir()}
			for _, name := range tc.onDisk {
				m.touch(name)
			}
			then, run := Of(m.findings(tc.then...)), m.run(tc.now, tc.clean...)
			run.NotesHidden = tc.notesHidden
			got := then.Compare(run)
			if !slices.Equal(got.Known, tc.known) || got.Stale.Total() != tc.stale || got.Unseen.Total() != tc.unseen {
				t.Errorf("known %v, stale %v, unseen %v; want %v, %d, %d", got.Known, got.Stale, got.Unseen, tc.known, tc.stale, tc.unseen)
			}
			if got, want := then.Rewrite(run).Total(), len(tc.now)+tc.unseen; got != want {
				t.Errorf("rewritten, it accepts %d findings, want %d", got, want)
			}
		})
	}
}

func TestFingerprintsOutliveEdits(t *testing.T) {
	here, there := module{t, "/here"}, module{t, "/there"}
	before := Fingerprints(here.findings("x.go m.F", "x.go -"), filepath.Base)
	after := Fingerprints(there.findings("w.go m.G", "y.go m.F warning", "y.go m.F", "x.go -"), filepath.Base)
	if after[1] != before[0] || after[3] != before[1] {
		t.Errorf("fingerprints changed from %v to %v", before, after)
	}
	if slices.Sort(after); len(slices.Compact(after)) != 4 {
		t.Errorf("fingerprints are not distinct: %v", after)
	}
}
