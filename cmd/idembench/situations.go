package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"
)

func (b *bench) standalone(prepare func() error) contender {
	return contender{name: "idemlint", args: []string{b.idemlint, "./..."}, runs: b.runs, worstExit: 1, prepare: prepare}
}

func (b *bench) staticchecker(runs int, prepare func() error) contender {
	return contender{name: "staticcheck", args: []string{b.staticcheck, "-tests=false", "./..."}, runs: runs, worstExit: 1, prepare: prepare}
}

func (b *bench) cold(ctx context.Context) ([]result, error) {
	own := b.standalone(b.emptying("idemlint", "go-unused"))
	own.env = []string{"GOCACHE=" + b.cacheDir("go-unused")}
	vet := contender{name: "go vet", args: []string{"go", "vet", "./..."}, runs: b.slowRuns, worstExit: 1, prepare: b.emptying("go")}
	results, err := b.measure(ctx, own, vet)
	if err != nil {
		return nil, err
	}
	// go vet exits 1 for findings too, so only this tells that it did its work.
	return results, b.fillBuildCache(ctx)
}

// fillBuildCache compiles the module and its tests, and fails if they do not compile.
func (b *bench) fillBuildCache(ctx context.Context) error {
	if b.buildCacheFilled {
		return nil
	}
	b.buildCacheFilled = true
	_, err := b.runOnce(ctx, contender{name: "filling the build cache", args: []string{"go", "list", "-export", "-test", "-deps", `-f={{""}}`, "./..."}})
	return err
}

// measureWarm is measure with the build cache filled.
func (b *bench) measureWarm(ctx context.Context, contenders ...contender) ([]result, error) {
	if err := b.fillBuildCache(ctx); err != nil {
		return nil, err
	}
	return b.measure(ctx, contenders...)
}

func (b *bench) warm(ctx context.Context) ([]result, error) {
	return b.measureWarm(ctx,
		b.standalone(b.emptying("idemlint")),
		b.staticchecker(b.slowRuns, b.emptying("staticcheck")),
		contender{name: "gosec", args: []string{b.gosec, "-quiet", "-no-fail", "./..."}, runs: b.slowRuns})
}

func (b *bench) againstSSA(ctx context.Context) ([]result, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	return b.measureWarm(ctx,
		b.standalone(b.emptying("idemlint")),
		contender{name: "singlechecker with buildssa", args: []string{self, "-test=false", "./..."}, env: []string{peerVar + "=ssa"}, runs: b.slowRuns})
}

func (b *bench) afterEdit(ctx context.Context) ([]result, error) {
	if err := b.fillLinterCaches(ctx); err != nil {
		return nil, err
	}
	b.buildCacheFilled = false // the tests above the edit will need compiling again
	// Each round makes one new edit, which both then meet for the first time.
	return b.measure(ctx, b.standalone(b.editOneLine), b.staticchecker(b.runs, nil))
}

func (b *bench) unchanged(ctx context.Context) ([]result, error) {
	if err := b.fillLinterCaches(ctx); err != nil {
		return nil, err
	}
	return b.measure(ctx, b.standalone(nil), b.staticchecker(b.runs, nil))
}

func (b *bench) fillLinterCaches(ctx context.Context) error {
	own, peer := b.standalone(nil), b.staticchecker(1, nil)
	own.name, own.runs, peer.name = "filling idemlint's cache", 1, "filling staticcheck's cache"
	_, err := b.measureWarm(ctx, own, peer)
	return err
}

func (b *bench) asVettool(ctx context.Context) ([]result, error) {
	self, err := os.Executable()
	if err := errors.Join(err, b.fillBuildCache(ctx)); err != nil {
		return nil, err
	}
	// go vet keeps its results in the build cache, so each run's additions must go.
	entries := filepath.Join(b.cacheDir("go"), "*", "*")
	compiled, err := filepath.Glob(entries)
	if err != nil {
		return nil, err
	}
	forgetResults := func() error {
		present, err := filepath.Glob(entries)
		for _, entry := range present {
			if _, found := slices.BinarySearch(compiled, entry); !found {
				err = errors.Join(err, os.RemoveAll(entry))
			}
		}
		return errors.Join(err, b.emptying("idemlint")())
	}
	vet := func(name, tool string, worstExit int) contender {
		args := []string{"go", "vet", "-vettool=" + tool, "./..."}
		return contender{name: name, args: args, env: []string{peerVar + "=idle"}, runs: b.slowRuns, worstExit: worstExit, prepare: forgetResults}
	}
	return b.measure(ctx, vet("idemlint as a vettool", b.idemlint, 1), vet("a vettool that does nothing", self, 0))
}

const (
	standardConfig = "version: '2'\nlinters:\n  default: standard\n"
	pluginConfig   = standardConfig + "  enable: [idemlint]\n  settings: {custom: {idemlint: {type: module}}}\n"
)

func (b *bench) inGolangci(ctx context.Context) ([]result, error) {
	lint := func(name, config string) contender {
		path := filepath.Join(b.dir, ".idembench.yml")
		prepare := func() error {
			return errors.Join(os.WriteFile(path, []byte(config), 0o666), b.emptying("golangci-lint", "idemlint")())
		}
		args := []string{b.golangci, "run", "--config=" + path, "--allow-parallel-runners", "./..."}
		return contender{name: name, args: args, runs: b.slowRuns, worstExit: 1, prepare: prepare}
	}
	return b.measureWarm(ctx, lint("golangci-lint with idemlint", pluginConfig), lint("the standard set", standardConfig))
}

// alone needs no peer, so it also suits a module that does not wholly compile.
func (b *bench) alone(ctx context.Context) ([]result, error) {
	own := b.standalone(b.emptying("idemlint"))
	own.worstExit = 2
	return b.measure(ctx, own)
}

func (b *bench) ownServer(name string) languageServer {
	return languageServer{name: name, args: []string{b.idemlint, "lsp"}, settings: "{}"}
}

// againstGopls times gopls twice. By default it first sends the edited package's
// type errors, and after a second's pause does the rest: the importers and the analyzers.
func (b *bench) againstGopls(ctx context.Context) (results []result, err error) {
	gopls := []string{b.gopls, "serve"}
	for _, server := range []languageServer{
		b.ownServer("idemlint"),
		{name: "gopls, all diagnostics", args: gopls, settings: `{"diagnosticsDelay": "0s"}`, lingers: time.Second},
		{name: "gopls, one package's type errors", args: gopls, settings: "{}", lingers: 4 * time.Second},
	} {
		r, err := b.editWith(ctx, server, b.runs)
		if err != nil {
			return nil, err
		}
		results = append(results, r)
	}
	return results, nil
}

// whileTyping sets a session against one with ten times its edits. Each starts with an empty cache.
func (b *bench) whileTyping(ctx context.Context) (results []result, err error) {
	for _, edits := range []int{10 * b.typedEdits, b.typedEdits} {
		if err := b.emptying("idemlint")(); err != nil {
			return nil, err
		}
		r, err := b.editWith(ctx, b.ownServer(fmt.Sprintf("idemlint after %d edits", edits)), edits)
		if err != nil {
			return nil, err
		}
		results = append(results, r)
	}
	return results, nil
}
