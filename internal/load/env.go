package load

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// goEnv is the go command's view of a directory.
type goEnv struct {
	dir string // absolute

	GOARCH, GOCACHE, GOENV, GOFLAGS, GOMOD, GOMODCACHE, GOROOT, GOVERSION, GOWORK string
}

// ModuleDir returns the root of the module that holds dir or, between the
// modules of a workspace, the directory of go.work.
func ModuleDir(ctx context.Context, dir string) (string, error) {
	env, err := readEnv(ctx, dir)
	if err != nil {
		return "", err
	}
	if env.GOMOD == "" {
		return filepath.Dir(env.GOWORK), nil
	}
	return filepath.Dir(env.GOMOD), nil
}

func readEnv(ctx context.Context, dir string) (*goEnv, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	env := &goEnv{dir: dir}
	out, err := env.runGo(ctx, nil, "env", "-json", "GOARCH", "GOCACHE", "GOENV", "GOFLAGS", "GOMOD", "GOMODCACHE", "GOROOT", "GOVERSION", "GOWORK")
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(out, env); err != nil {
		return nil, fmt.Errorf("reading the output of go env: %w", err)
	}
	if env.GOMOD == os.DevNull {
		env.GOMOD = ""
	}
	if env.GOWORK == "off" {
		env.GOWORK = ""
	}
	if env.GOMOD == "" && env.GOWORK == "" {
		return nil, fmt.Errorf("%w: there is no go.mod in %s or above it; run idemlint inside a module", ErrNoModule, dir)
	}
	return env, nil
}

// runGo runs the go command with extra environment variables and returns its output.
func (e *goEnv) runGo(ctx context.Context, extra []string, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir = e.dir
	cmd.Env = append(cmd.Environ(), extra...)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case errors.Is(err, exec.ErrNotFound):
		return nil, errors.New("the go command is not on PATH; idemlint needs it to find packages")
	case err != nil && stderr.Len() > 0:
		return nil, fmt.Errorf("go %s: %s", args[0], strings.TrimPrefix(strings.TrimSpace(stderr.String()), "go: "))
	case err != nil:
		return nil, fmt.Errorf("go %s: %w", args[0], err)
	}
	return out, nil
}

// flag returns the last value that GOFLAGS gives a flag.
func (e *goEnv) flag(name string) (last string) {
	for flag := range strings.FieldsSeq(e.GOFLAGS) {
		if value, ok := strings.CutPrefix(strings.Trim(flag, `-"'`), name+"="); ok {
			last = value
		}
	}
	return last
}

// mayEditGoMod reports whether GOFLAGS lets the go command rewrite go.mod and go.sum.
func (e *goEnv) mayEditGoMod() bool { return e.flag("mod") == "mod" }

// hasBuilt reports whether the build cache is in use. Entries spread evenly over
// its directories, so one of them tells.
func (e *goEnv) hasBuilt() bool {
	entries, _ := os.ReadDir(filepath.Join(e.GOCACHE, "00"))
	return len(entries) > 0
}

// isFixed reports whether a package lies where files are not meant to change.
func (e *goEnv) isFixed(p *pkg) bool { return p.Standard || within(e.GOMODCACHE, p.Dir) }

// within reports whether path is dir or lies below it.
func within(dir, path string) bool {
	rel, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(rel)
}
