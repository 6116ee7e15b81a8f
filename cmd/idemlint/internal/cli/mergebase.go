package cli

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"

	"github.com/idemlint/idemlint/cmd/idemlint/internal/baseline"
	"github.com/idemlint/idemlint/cmd/idemlint/internal/display"
	"github.com/idemlint/idemlint/cmd/idemlint/internal/gitrev"
	"github.com/idemlint/idemlint/internal/config"
	"github.com/idemlint/idemlint/internal/engine"
	"github.com/idemlint/idemlint/internal/load"
)

// analyseBase returns the findings at the merge base, under today's file names.
// Code that does not load there is a skip, not an error: the change may mend it.
func (c *command) analyseBase(ctx context.Context, base *gitrev.Base, today *program) (_ baseline.Baseline, skips []display.Skip, err error) {
	// An interrupt must not leave a copy of the repository behind.
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop)
	status := startProgress(c.stderr, "merge base: ")
	defer status.stop()

	tree, err := base.Export(ctx, today.moduleDir)
	if err != nil {
		return nil, nil, err
	}
	defer func() { err = errors.Join(err, context.Cause(ctx), tree.Remove()) }()
	if tree.ModuleDir == "" {
		return nil, nil, nil
	}

	var then baseline.Baseline
	if a, err := c.analyseTree(ctx, tree, today, status); err != nil {
		skips = []display.Skip{{Name: "the module", Reason: err.Error()}}
	} else {
		then, skips = baseline.Of(a.Findings), a.skips(a.Failures)
	}
	for i := range then {
		then[i].File = tree.Today(then[i].File)
	}
	for i := range skips {
		g := &skips[i]
		g.Name += " at the merge base " + base.Commit[:12]
		g.Position.File, g.Reason = tree.Today(g.Position.File), tree.Unmirror(g.Reason)
	}
	return then, skips, nil
}

func (c *command) analyseTree(ctx context.Context, tree *gitrev.Tree, today *program, status *progress) (*analysis, error) {
	configFile, err := c.configAtBase(tree, today.moduleDir)
	if err != nil {
		return nil, err
	}
	// To the go command, an empty GOWORK is the same as none.
	defer func(was string) { _ = os.Setenv("GOWORK", was) }(os.Getenv("GOWORK"))
	if err := os.Setenv("GOWORK", tree.GoWork); err != nil {
		return nil, err
	}
	// The copy has a new name on every run, so it would only fill the cache.
	p, err := loadProgram(ctx,
		load.Request{Dir: tree.ModuleDir, Tags: c.tags, NoCache: true},
		engine.Options{ConfigFile: configFile, Strict: today.project.Strict(), Checked: true}, status)
	if err != nil {
		return nil, err
	}
	result, err := p.project.Check(p.Packages, engine.Scope{Standalone: true, Partial: len(p.Skipped) > 0})
	if err != nil {
		// A borrowed configuration may name functions that came later.
		result, err = p.project.Check(p.Packages, engine.Scope{Standalone: true, Partial: true})
	}
	return &analysis{p, result}, err
}

// configAtBase picks the configuration that was committed at the base. Where
// there was none it lends today's, so that adopting idemlint fails nothing.
func (c *command) configAtBase(tree *gitrev.Tree, moduleDir string) (string, error) {
	today := c.config
	if today == "" {
		then, err := config.Find(tree.ModuleDir)
		if err != nil || tree.Holds(then) {
			return then, err
		}
		if today, err = config.Find(moduleDir); err != nil || today == "" {
			return "", err
		}
	} else if _, err := os.Stat(tree.Then(today)); err == nil {
		return tree.Then(today), nil
	}
	return tree.Borrow(today)
}
