// Package gitrev copies a repository as it was at a merge base into a
// temporary folder. It runs only git commands that read, so the user's work
// tree, index and refs stay as they are.
package gitrev

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
)

// Base is the commit that a change is compared with.
type Base struct {
	// Commit is empty before a repository's first commit.
	Commit string
	repo   repository
}

const deepen = `fetch the history with "git fetch --unshallow" (GitHub Actions: "fetch-depth: 0"; GitLab: "GIT_DEPTH: 0")`

// Find returns the merge base of rev and HEAD in the repository that holds dir.
func Find(ctx context.Context, dir, rev string) (*Base, error) {
	top, err := repository(dir).output(ctx, "rev-parse", "--show-toplevel")
	if err != nil {
		return nil, fmt.Errorf("it needs a git repository; use -baseline without one: %w", err)
	}
	repo := repository(top)
	shallow, err := repo.output(ctx, "rev-parse", "--is-shallow-repository")
	if err != nil {
		return nil, err
	}

	head, born := repo.commit(ctx, "HEAD")
	commit, known := repo.commit(ctx, rev)
	switch {
	case !born && rev == "HEAD":
		return &Base{repo: repo}, nil
	case !known && shallow == "true":
		return nil, fmt.Errorf("this shallow clone has no revision %q; %s, and that branch too", rev, deepen)
	case !known:
		return nil, fmt.Errorf(`unknown revision %q; check its spelling, or get it with "git fetch" (in CI, a branch is usually "origin/NAME")`, rev)
	case !born:
		return nil, errors.New("this branch has no commit yet; compare with HEAD")
	}

	base, err := repo.output(ctx, "merge-base", commit, head)
	if shallow == "true" && (err != nil || base != commit && base != head && repo.cutAbove(ctx, base, commit, head)) {
		return nil, fmt.Errorf("this shallow clone does not reach the merge base with %q; %s", rev, deepen)
	}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == 1 {
		return nil, fmt.Errorf("%q and HEAD share no history; name the branch that this one started from", rev)
	}
	if err != nil {
		return nil, err
	}
	return &Base{base, repo}, nil
}

// repository is the folder that git runs in.
type repository string

func (r repository) commit(ctx context.Context, rev string) (string, bool) {
	id, err := r.output(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", rev+"^{commit}")
	return id, err == nil && !strings.HasPrefix(id, "^")
}

// cutAbove reports whether a tip's history ends before it meets base. The true
// merge base may then lie in the missing part.
func (r repository) cutAbove(ctx context.Context, base string, tips ...string) bool {
	ends, err := r.output(ctx, append([]string{"rev-list", "--max-parents=0", "^" + base}, tips...)...)
	return err != nil || ends != ""
}

func (r repository) command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "git", args...)
	cmd.Dir = string(r)
	// A hook inherits these, and they are wrong for any other folder.
	cmd.Env = slices.DeleteFunc(cmd.Environ(), func(v string) bool {
		name, _, _ := strings.Cut(v, "=")
		return name == "GIT_DIR" || name == "GIT_WORK_TREE" || name == "GIT_INDEX_FILE"
	})
	return cmd
}

func (r repository) output(ctx context.Context, args ...string) (string, error) {
	out, err := r.command(ctx, args...).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return "", fmt.Errorf("git %s: %s (%w)", args[0], bytes.TrimSpace(exit.Stderr), err)
	}
	return strings.TrimSuffix(string(out), "\n"), err
}

// fields splits the output of a command that was given -z.
func (r repository) fields(ctx context.Context, args ...string) ([]string, error) {
	out, err := r.output(ctx, args...)
	return strings.FieldsFunc(out, func(c rune) bool { return c == 0 }), err
}
