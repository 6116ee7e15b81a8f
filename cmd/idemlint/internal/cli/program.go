package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/idemlint/idemlint/analyzers/suite"
	"github.com/idemlint/idemlint/cmd/idemlint/internal/display"
	"github.com/idemlint/idemlint/cmd/idemlint/internal/unchecked"
	"github.com/idemlint/idemlint/internal/cache"
	"github.com/idemlint/idemlint/internal/engine"
	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/load"
)

// program is loaded code with its configuration.
type program struct {
	*load.Result
	moduleDir string
	project   *engine.Project
}

func loadProgram(ctx context.Context, r load.Request, o engine.Options, status *progress) (*program, error) {
	if !r.NoCache {
		cache.Prepare()
	}
	// The loader first lists the packages, which needs no configuration.
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	open := sync.OnceValues(func() (*program, error) { return openProgram(ctx, r.Dir, o) })
	go func() {
		if _, err := open(); err != nil {
			cancel()
		}
	}()
	loading := r
	loading.IsProviderSDK = func(importPath string) bool {
		p, err := open()
		return err == nil && p.project.IsProviderSDK(importPath)
	}
	loading.IsLibrary = func(modulePath string) bool {
		p, err := open()
		return err == nil && p.project.Catalog().IsLibrary(modulePath)
	}
	loading.Progress = func(done, total int) { status.set(fmt.Sprintf("reading package %d of %d", done, total)) }
	loaded, loadErr := load.Load(ctx, loading)
	p, err := open()
	if err := cmp.Or(err, loadErr); err != nil {
		return nil, err
	}
	status.set("following the payment path")
	p.Result = loaded
	return p, nil
}

// openProgram reads the configuration, and leaves the code to be loaded.
func openProgram(ctx context.Context, dir string, o engine.Options) (*program, error) {
	moduleDir, err := load.ModuleDir(ctx, dir)
	if err != nil {
		return nil, err
	}
	project, err := engine.Open(moduleDir, suite.Rules(), o)
	return &program{moduleDir: moduleDir, project: project}, err
}

// loadRequested loads what the command line names.
func (c *command) loadRequested(ctx context.Context, status *progress) (*program, error) {
	return loadProgram(ctx,
		load.Request{Dir: c.workDir, Patterns: c.args, Tags: c.tags, NoCache: c.noCache},
		engine.Options{ConfigFile: c.config, Strict: c.strict}, status)
}

// skips lists the packages that did not load and the functions that failed.
// A broken package that the configuration excludes fails no run.
func (p *program) skips(failures []ir.Failure) []display.Skip {
	var skips []display.Skip
	isIncluded := func(path string) bool { return !p.project.Excludes(path) }
	for _, s := range p.Skipped {
		if slices.ContainsFunc(s.Paths, isIncluded) {
			skips = append(skips, display.Skip{Name: s.Package, Reason: s.Reason, InPart: s.InPart})
		}
	}
	for _, f := range failures {
		skips = append(skips, display.Skip{Name: f.Function, Position: f.Position, Reason: f.Reason})
	}
	return skips
}

// withLoaderGaps adds the payment code that was not analysed at all to the gaps of the analysis.
func (c *command) withLoaderGaps(p *program, gaps []finding.Gap) []finding.Gap {
	loaded := *p.Result
	if c.coversNested {
		loaded.LeftOut = slices.DeleteFunc(slices.Clone(loaded.LeftOut), func(f load.LeftOut) bool { return f.Module != "" })
	}
	search := unchecked.Search{Result: &loaded, Catalog: p.project.Catalog(), Excludes: p.project.Excludes, Paths: c.paths}
	return finding.Distinct(slices.Concat(gaps, search.Gaps()))
}

// mentionNested keeps a pass from seeming to cover modules that ./... stops at.
func (c *command) mentionNested(p *program) {
	const mostNamed = 5
	if len(p.Nested) == 0 || c.coversNested {
		return
	}
	var names []string
	for _, dir := range p.Nested[:min(len(p.Nested), mostNamed)] {
		names = append(names, c.paths.File(dir))
	}
	if more := len(p.Nested) - len(names); more > 0 {
		names = append(names, fmt.Sprintf("and %d more", more))
	}
	c.say("other modules need runs of their own (-C DIR): %s", strings.Join(names, ", "))
}
