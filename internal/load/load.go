// Package load turns package patterns into summaries, without compiling
// anything.
//
// It goes through four steps:
//
//  1. list the import graph with the go command, unless the cache holds it;
//  2. take from the cache each summary whose inputs have not changed;
//  3. follow the names that the remaining packages mention down the graph, and
//     type-check just those declarations;
//  4. type-check each remaining package in full against them, summarise it and
//     let go of it.
//
// Importers never see the result of step 4, even within the user's module. So a
// package takes it as soon as step 3 has reached it, only one per core is in memory
// at a time, and a run after an edit is the same as a first run with fewer packages.
//
// For an editor, a Memory takes the same steps and keeps their outcomes between runs.
package load

import (
	"cmp"
	"context"
	"go/token"
	"go/types"
	"path/filepath"
	"runtime"
	"slices"
	"sync"

	"github.com/idemlint/idemlint/internal/cache"
	"github.com/idemlint/idemlint/internal/ir"
)

// Request says what to load.
type Request struct {
	Dir      string   // where patterns start from; empty for the working directory
	Patterns []string // as for the go command; none means ./...
	Tags     []string
	// IsProviderSDK picks out the SDKs: dependencies that import one are summarised too.
	IsProviderSDK func(importPath string) bool
	// IsLibrary picks out the modules that stay dependencies when a replace
	// directive points them to a folder. Any other is the program's own code.
	IsLibrary func(modulePath string) bool
	NoCache   bool
	// Progress, if set, is called after each package, by one goroutine at a time.
	Progress func(done, total int)
}

// Result is the program to analyse.
type Result struct {
	// Packages, sorted by path, are those that the patterns name, the rest of
	// their modules and their users in the workspace (which hold wiring and
	// callers), and the dependencies that are in the workspace, are replaced
	// by a folder or import an SDK.
	Packages []*ir.Package
	// Requested counts the packages that the patterns name.
	Requested int
	// Reported tells whether a file belongs to one of those.
	Reported func(file string) bool
	// Skipped lists, by path, the packages that did not load in full.
	Skipped []Skip
	// Nested lists the directories of other modules below a "dir/..." pattern.
	// As with the go command, the pattern stops at them.
	Nested []string
	// LeftOut lists, by name, the files there and those that build constraints exclude.
	LeftOut []LeftOut
	// Cached counts the Packages that came from the cache.
	Cached int

	// Cache is the one that was used, or nil. Key identifies the program in it.
	Cache *cache.Cache
	Key   cache.Key

	inspected *ir.Source
}

// Skip is a package that was not analysed, or only in part.
type Skip struct {
	Package string
	Reason  string // its first error, on one line
	// Paths are its files or, if it has none, its folder.
	Paths []string
	// InPart means that it is among the Packages all the same.
	InPart bool
	// Lost then names the declarations that were left out, whole or their bodies.
	Lost []string
}

func (s Skip) String() string { return s.Package + ": " + s.Reason }

// loader holds what the steps of one Load share.
type loader struct {
	env      *goEnv
	packages []*pkg // imports before their importers
	cache    *cache.Cache
	fset     *token.FileSet
	sizes    types.Sizes
	cores    chan struct{}
	// background holds the work that no step waits for.
	background sync.WaitGroup

	// The rest is set only by a Memory.
	memory  *Memory
	unsaved Overlay
	// inspected is the package that holds inspectedFile, with its syntax and types.
	inspectedFile string
	inspected     *ir.Source
}

// Load summarises the packages that r describes. It returns an error when there
// is nothing to analyse; trouble with single packages is in Result.Skipped.
func Load(ctx context.Context, r Request) (*Result, error) {
	env, err := readEnv(ctx, r.Dir)
	if err != nil {
		return nil, err
	}
	ws, err := openWorkspace(env)
	if err != nil {
		return nil, err
	}
	patterns := ws.resolve(r.Patterns)
	var onDiskCache *cache.Cache
	if !r.NoCache {
		onDiskCache = cache.Open()
	}
	l := newLoader(env, onDiskCache)

	var onDisk sources
	defer l.background.Wait()
	l.background.Go(func() {
		onDisk = findSources(ws.treesOf(patterns)...)
		l.cache.Trim()
	})
	listed, err := l.run(ctx, ws, patterns, r)
	if err != nil {
		return nil, err
	}
	result := l.result()
	l.background.Wait()
	result.LeftOut, result.Nested = onDisk.leftOut(listed, ws.moduleDirs)
	return result, nil
}

func newLoader(env *goEnv, c *cache.Cache) *loader {
	return &loader{
		env:   env,
		cache: c,
		fset:  token.NewFileSet(),
		sizes: types.SizesFor("gc", env.GOARCH),
		cores: make(chan struct{}, runtime.GOMAXPROCS(0)),
	}
}

// run takes the four steps. It returns all the packages that were listed, in scope or not.
func (l *loader) run(ctx context.Context, ws *workspace, patterns []pattern, r Request) (listed []*pkg, err error) {
	if listed, err = l.list(ctx, ws, patterns, r.Tags); err != nil {
		return nil, err
	}
	markOwn(listed, r.IsLibrary)
	requestUnmatched(listed, patterns)
	l.packages = chooseScope(slices.Clone(listed), r.IsProviderSDK)
	if err := l.env.refuseOverlaid(l.packages); err != nil {
		return nil, err
	}
	l.consultCache(ctx)
	l.noteMentions(ctx)
	l.summariseAll(ctx, r.Progress)
	return listed, ctx.Err()
}

func (l *loader) result() *Result {
	result := &Result{Cache: l.cache, Key: l.programKey(), inspected: l.inspected}
	reported := map[string]bool{}
	for _, p := range l.packages {
		if p.summary != nil {
			result.Packages = append(result.Packages, p.summary)
		}
		if p.cached {
			result.Cached++
		}
		if err := p.failure(); err != nil {
			result.Skipped = append(result.Skipped, Skip{p.ImportPath, oneLine(err.Error()), p.paths(), p.summary != nil, p.lost})
		}
		if p.requested {
			result.Requested++
			for _, name := range p.fileNames() {
				reported[filepath.Join(p.Dir, name)] = true
			}
		}
	}
	slices.SortFunc(result.Packages, func(a, b *ir.Package) int { return cmp.Compare(a.Path, b.Path) })
	slices.SortFunc(result.Skipped, func(a, b Skip) int { return cmp.Compare(a.Package, b.Package) })
	result.Reported = func(file string) bool { return reported[file] }
	return result
}
