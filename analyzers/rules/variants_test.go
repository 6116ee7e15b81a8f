package rules_test

import (
	"bytes"
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/idemlint/idemlint/analyzers/rules/internal/variant"
	"github.com/idemlint/idemlint/internal/finding"
)

// TestVariantsKeepFindings pads, reorders and renames every case, and requires
// the findings of the original. Its subtests are named KIND/FOLDER/CASE.
func TestVariantsKeepFindings(t *testing.T) {
	var names []string
	var all []*rewritten
	for _, p := range readPrograms(t, *casesDir) {
		o := &original{program: p, source: variant.New(fixtureModule, p.Files)}
		for _, kind := range variant.Kinds {
			names = append(names, kind.Name+"/"+p.name)
			all = append(all, &rewritten{program: &program{name: names[len(names)-1]}, kind: kind, original: o})
		}
	}
	runSelected(t, names, func(selected []int) {
		var chosen []*rewritten
		for _, i := range selected {
			chosen = append(chosen, all[i])
		}
		loadVariants(t, chosen)
	}, func(t *testing.T, i int) {
		all[i].test(t)
	})
}

// original is a case, whose findings all its variants share.
type original struct {
	*program
	source *variant.Program

	once     sync.Once
	analysed bool
	verdicts []verdict
}

// rewritten is one variant of a case.
type rewritten struct {
	*program
	kind     variant.Kind
	original *original

	// Set by loadVariants.
	source *variant.Program
	err    error
}

// verdict is what a variant must keep of a finding. The line is the original's;
// it is zero for a finding in added code, which may stand for any line.
type verdict struct {
	rule  string
	level finding.Level
	line  variant.Line
}

func (v verdict) String() string {
	return fmt.Sprintf("%s:%d %s=%s", cmp.Or(v.line.File, "added code"), v.line.Number, v.rule, v.level)
}

func loadVariants(t *testing.T, all []*rewritten) {
	var programs []*program
	var sources []*variant.Program
	for _, r := range all {
		if !slices.Contains(programs, r.original.program) {
			programs, sources = append(programs, r.original.program), append(sources, r.original.source)
		}
	}
	libs, err := variant.LoadLibraries(fixtureModuleDir, sources)
	must(t, err)
	var workers sync.WaitGroup
	for share := range slices.Chunk(all, 1+len(all)/runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			for _, r := range share {
				r.source, r.err = r.kind.Apply(r.original.source, libs, randomFor(r.name))
			}
		})
	}
	workers.Wait()
	for _, r := range all {
		if r.err != nil {
			continue
		}
		if r.Archive = (&txtar.Archive{Files: r.source.Files()}); !r.isUnchanged() {
			programs = append(programs, r.program)
		}
	}
	loadPrograms(t, programs)
}

func (r *rewritten) isUnchanged() bool {
	for _, f := range r.Files {
		if !slices.ContainsFunc(r.original.Files, func(g txtar.File) bool { return f.Name == g.Name && bytes.Equal(f.Data, g.Data) }) {
			return false
		}
	}
	return true
}

func (r *rewritten) test(t *testing.T) {
	must(t, r.err)
	if r.isUnchanged() {
		t.Skip("the case has nothing of this kind to rewrite")
	}
	o := r.original
	o.once.Do(func() {
		o.verdicts = verdictsOf(t, o.program, o.source)
		o.analysed = true
	})
	if !o.analysed {
		t.Fatal("the original was not analysed")
	}
	r.asCase().keepIfFailing(t)
	if got := verdictsOf(t, r.program, r.source); !sameVerdicts(o.verdicts, got) {
		t.Errorf("with -seed %d the findings differ, by the original's lines:\nbefore: %v\nafter:  %v", *seed, o.verdicts, got)
	}
}

func verdictsOf(t *testing.T, p *program, source *variant.Program) (verdicts []verdict) {
	t.Helper()
	for _, f := range p.check(t, p.packages).Findings {
		name, err := filepath.Rel(p.dir, f.File)
		must(t, err)
		line, _ := source.Origin(variant.Line{File: filepath.ToSlash(name), Number: f.Line}, f.Column)
		verdicts = append(verdicts, verdict{f.Rule, f.Level, line})
	}
	return verdicts
}

func sameVerdicts(before, after []verdict) bool {
	if len(before) != len(after) {
		return false
	}
	// Those with a line choose first, or one without could take their match.
	before, after = slices.Clone(before), slices.Clone(after)
	slices.SortFunc(after, func(a, b verdict) int { return cmp.Compare(b.line.Number, a.line.Number) })
	for _, a := range after {
		i := slices.IndexFunc(before, func(b verdict) bool {
			return a == b || a == verdict{rule: b.rule, level: b.level}
		})
		if i < 0 {
			return false
		}
		before = slices.Delete(before, i, i+1)
	}
	return true
}

var wantComment = regexp.MustCompile(`[ \t]*// want .*`)

// asCase returns the variant as a case that expects the original's findings.
func (r *rewritten) asCase() *program {
	var expected []string
	wants := map[variant.Line]string{}
	for _, v := range r.original.verdicts {
		expected = append(expected, v.rule+"="+string(v.level))
		line, _ := r.source.Find(v.line)
		wants[line] += " " + v.rule
	}
	slices.Sort(expected)
	header := fmt.Sprintf("The %s variant of %s, from seed %d, has the findings of the original.\nexpect: %s\n",
		r.kind.Name, r.original.name, *seed, cmp.Or(strings.Join(slices.Compact(expected), ", "), "none"))

	files, ok := withWants(r.Files, wants)
	if !ok {
		files, _ = withWants(r.Files, nil)
	}
	return &program{name: r.name, Archive: &txtar.Archive{Comment: []byte(header), Files: files}}
}

// withWants replaces the want comments. It fails if one would fall inside a raw string.
func withWants(files []txtar.File, wants map[variant.Line]string) (marked []txtar.File, ok bool) {
	for _, f := range files {
		lines := strings.Split(wantComment.ReplaceAllString(string(f.Data), ""), "\n")
		backquotes := 0
		for i, line := range lines {
			backquotes += strings.Count(line, "`")
			if ids := wants[variant.Line{File: f.Name, Number: i + 1}]; ids != "" {
				if backquotes%2 == 1 {
					return nil, false
				}
				lines[i] += " // want" + ids
			}
		}
		marked = append(marked, txtar.File{Name: f.Name, Data: []byte(strings.Join(lines, "\n"))})
	}
	return marked, true
}
