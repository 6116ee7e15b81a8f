package gitrev

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
)

// Tree is a copy of the repository at the base. It lies in a temporary folder
// under its whole absolute path, so that a relative path that leaves the
// repository still has somewhere to lead.
type Tree struct {
	// ModuleDir is the copy of the module. It is empty if there was no code yet.
	ModuleDir string
	// GoWork is the value that GOWORK must have for the copy.
	GoWork string

	root *os.Root
	repo repository
	// The module's folder today, as the user spells it and without symlinks.
	spelled, physical string
	// manifests lists the go.mod and go.work files of the copy.
	manifests []string
	// renamed maps physical file names at the base to today's.
	renamed map[string]string
}

// Export copies the base, for the module that is in moduleDir today. The
// caller must Remove the result.
func (b *Base) Export(ctx context.Context, moduleDir string) (*Tree, error) {
	physical, err := filepath.EvalSymlinks(moduleDir)
	if err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "idemlint-base-")
	if err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(scratch)
	if err != nil {
		return nil, errors.Join(err, os.Remove(scratch))
	}
	t := &Tree{root: root, repo: b.repo, spelled: moduleDir, physical: physical, renamed: map[string]string{}}
	if b.Commit == "" {
		return t, nil
	}
	if err := t.fill(ctx, b.Commit); err != nil {
		return nil, errors.Join(err, t.Remove())
	}
	return t, nil
}

func (t *Tree) fill(ctx context.Context, commit string) error {
	if err := t.export(ctx, t.repo, commit, inRoot(string(t.repo))); err != nil {
		return err
	}
	dir := t.findModule()
	if dir == "" || !holdsGoCode(dir) {
		return nil
	}
	t.ModuleDir = dir
	if err := t.findWorkspace(ctx); err != nil {
		return err
	}
	if err := t.linkOutsideModules(ctx); err != nil {
		return err
	}
	// Unlike "git diff", diff-index does not refresh the index.
	renames, err := t.repo.fields(ctx, "diff-index", "-z", "--name-status", "--find-renames", "--diff-filter=R", commit, "--")
	for ; len(renames) >= 3; renames = renames[3:] {
		t.renamed[filepath.Join(string(t.repo), renames[1])] = filepath.Join(string(t.repo), renames[2])
	}
	return err
}

// Remove deletes the copy.
func (t *Tree) Remove() error {
	return errors.Join(t.root.Close(), os.RemoveAll(t.root.Name()))
}

// Today returns the present name of a file of the copy.
func (t *Tree) Today(file string) string {
	physical := t.original(file)
	if renamed, ok := t.renamed[physical]; ok {
		physical = renamed
	}
	return rebase(physical, t.physical, t.spelled)
}

// Then returns where the copy has, or would have, one of today's files.
func (t *Tree) Then(file string) string {
	return t.mirror(rebase(file, t.spelled, t.physical))
}

// Borrow puts one of today's files into the copy, and returns its name there.
func (t *Tree) Borrow(file string) (string, error) {
	f, err := os.Open(file)
	if err != nil {
		return "", err
	}
	err = t.write(treeEntry{path: inRoot(t.original(t.Then(file)))}, f)
	return t.Then(file), errors.Join(err, f.Close())
}

// Holds reports whether a path is part of the copy.
func (t *Tree) Holds(path string) bool {
	return within(path, t.root.Name())
}

// Unmirror rewrites the copy's paths in a message as the user's own.
func (t *Tree) Unmirror(message string) string {
	return strings.ReplaceAll(message, t.root.Name(), filepath.VolumeName(t.physical))
}

func (t *Tree) mirror(physical string) string {
	return filepath.Join(t.root.Name(), inRoot(physical))
}

func (t *Tree) original(file string) string {
	if !t.Holds(file) {
		return file
	}
	return t.Unmirror(file)
}

// inRoot makes an absolute path relative to the root of its volume.
func inRoot(path string) string {
	return filepath.Join(".", path[len(filepath.VolumeName(path)):])
}

func rebase(path, from, to string) string {
	if rel, err := filepath.Rel(from, path); err == nil {
		return filepath.Join(to, rel)
	}
	return path
}

func within(path, dir string) bool {
	rel, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(rel)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
