package gitrev

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/idemlint/idemlint/internal/workspace"
)

// findModule looks for today's module in the copy: in the same folder, under
// the same module path elsewhere, or as a folder of a module above.
func (t *Tree) findModule() string {
	same := t.mirror(t.physical)
	if exists(filepath.Join(same, "go.mod")) || exists(filepath.Join(same, "go.work")) {
		return same
	}
	path := modulePath(filepath.Join(t.physical, "go.mod"))
	if path == "" && exists(same) {
		return same // a workspace whose go.work is not committed
	}
	for _, manifest := range t.manifests {
		if path != "" && modulePath(manifest) == path {
			return filepath.Dir(manifest)
		}
	}
	if above := t.nearest(same, "go.mod"); above != "" && exists(same) {
		return filepath.Dir(above)
	}
	return ""
}

func holdsGoCode(dir string) bool {
	found := false
	_ = filepath.WalkDir(dir, func(path string, _ fs.DirEntry, _ error) error { // we have just written it
		if found = strings.HasSuffix(path, ".go"); found {
			return fs.SkipAll
		}
		return nil
	})
	return found
}

func modulePath(gomod string) string {
	data, _ := os.ReadFile(gomod) // an unreadable file names no module
	return modfile.ModulePath(data)
}

// nearest finds a file in dir or above it, within the copy.
func (t *Tree) nearest(dir, name string) string {
	for ; t.Holds(dir); dir = filepath.Dir(dir) {
		if file := filepath.Join(dir, name); exists(file) {
			return file
		}
	}
	return ""
}

// findWorkspace gives the copy the go.work that was committed, or else the one
// that the user keeps out of git.
func (t *Tree) findWorkspace(ctx context.Context) error {
	cmd := exec.CommandContext(ctx, "go", "env", "GOWORK")
	cmd.Dir = t.spelled
	out, err := cmd.Output()
	if err != nil {
		return fmt.Errorf("go env GOWORK: %w", err)
	}
	today := strings.TrimSpace(string(out))
	switch {
	case today == "off":
	case today != "" && exists(t.Then(today)):
		t.GoWork = t.Then(today)
	case today != "" && !t.tracked(ctx, t.original(t.Then(today))):
		if t.GoWork, err = t.Borrow(today); err != nil {
			return err
		}
		if exists(today + ".sum") {
			_, err = t.Borrow(today + ".sum")
		}
	default:
		t.GoWork = t.nearest(t.ModuleDir, "go.work")
	}
	if t.GoWork == "" {
		t.GoWork = "off"
	}
	return err
}

func (t *Tree) tracked(ctx context.Context, file string) bool {
	_, err := t.repo.output(ctx, "ls-files", "--error-unmatch", "--", file)
	return err == nil
}

// linkOutsideModules links in the folders that replace and use directives name
// and that git does not hold, such as a checkout next to this one.
func (t *Tree) linkOutsideModules(ctx context.Context) error {
	for _, manifest := range t.manifests {
		for _, dir := range workspace.LocalModules(manifest) {
			link := filepath.Join(filepath.Dir(manifest), dir)
			target := t.original(link)
			if filepath.IsAbs(dir) || !t.Holds(link) || exists(link) || !exists(target) || t.tracked(ctx, target) {
				continue
			}
			if err := t.write(treeEntry{mode: modeSymlink, path: inRoot(target)}, strings.NewReader(target)); err != nil {
				return err
			}
		}
	}
	return nil
}
