package gitrev

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
)

// The modes of a git tree entry that are not plain files.
const (
	modeSymlink   = "120000"
	modeSubmodule = "160000"
)

type treeEntry struct{ mode, object, path string }

// export writes a commit's files under dest. It reads the objects themselves:
// "git archive" would drop export-ignore files, and a checkout would run hooks
// and filters and obey sparse patterns.
func (t *Tree) export(ctx context.Context, repo repository, commit, dest string) error {
	listing, err := repo.fields(ctx, "ls-tree", "-r", "-z", "--full-tree", commit)
	if err != nil {
		return err
	}
	var blobs []treeEntry
	for _, line := range listing {
		meta, name, _ := strings.Cut(line, "\t")
		parts := strings.Fields(meta)
		if len(parts) != 3 || !filepath.IsLocal(name) {
			return fmt.Errorf("git ls-tree: unexpected entry %q", line)
		}
		e := treeEntry{parts[0], parts[2], filepath.Join(dest, name)}
		if e.mode != modeSubmodule {
			blobs = append(blobs, e)
			continue
		}
		// If the commit is not at hand, the packages that need it say so.
		sub := repository(filepath.Join(string(repo), name))
		if _, ok := sub.commit(ctx, e.object); ok {
			if err := t.export(ctx, sub, e.object, e.path); err != nil {
				return err
			}
		}
	}
	return t.writeBlobs(ctx, repo, blobs)
}

func (t *Tree) writeBlobs(ctx context.Context, repo repository, blobs []treeEntry) error {
	var objects, stderr strings.Builder
	for _, e := range blobs {
		objects.WriteString(e.object + "\n")
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	cmd := repo.command(ctx, "cat-file", "--batch", "--buffer")
	cmd.Stdin, cmd.Stderr = strings.NewReader(objects.String()), &stderr
	pipe, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	out := bufio.NewReader(pipe)
	for _, e := range blobs {
		if err := t.writeBlob(out, e); err != nil {
			cancel()
			_ = cmd.Wait() // killed just now
			return errors.Join(err, errors.New(stderr.String()))
		}
	}
	return cmd.Wait()
}

func (t *Tree) writeBlob(out *bufio.Reader, e treeEntry) error {
	header, err := out.ReadString('\n')
	if err != nil {
		return fmt.Errorf("git cat-file: %w", err)
	}
	var size int64
	if _, err := fmt.Sscanf(header, e.object+" blob %d", &size); err != nil {
		return fmt.Errorf("git cat-file: %s", strings.TrimSpace(header))
	}
	if err := t.write(e, io.LimitReader(out, size)); err != nil {
		return err
	}
	_, err = out.Discard(len("\n"))
	return err
}

func (t *Tree) write(e treeEntry, content io.Reader) error {
	if err := t.root.MkdirAll(filepath.Dir(e.path), 0o700); err != nil {
		return err
	}
	if e.mode == modeSymlink {
		target, err := io.ReadAll(content)
		if err != nil {
			return err
		}
		return t.root.Symlink(string(target), e.path)
	}
	if name := filepath.Base(e.path); name == "go.mod" || name == "go.work" {
		t.manifests = append(t.manifests, filepath.Join(t.root.Name(), e.path))
	}
	f, err := t.root.OpenFile(e.path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(f, content)
	return errors.Join(err, f.Close())
}
