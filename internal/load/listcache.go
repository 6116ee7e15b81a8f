package load

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/idemlint/idemlint/internal/cache"
)

// Listing is the largest part of a run after an edit, and few edits change its
// outcome. So the go command's output is kept, with a digest of all in the main
// modules that it was made from.

// listing is one call of go list.
type listing struct {
	*workspace
	queries, tags []string
	started       time.Time
	output        []byte
	// overlay holds the headers of unsaved files, and headerOf, if set, is a quicker way to those on disk.
	overlay  Overlay
	headerOf func(path string) ([]byte, error)
}

// key covers what the go command is asked, and its settings.
func (l *listing) key() cache.Key {
	settings := slices.DeleteFunc(os.Environ(), func(setting string) bool {
		return !strings.HasPrefix(setting, "GO") && !strings.HasPrefix(setting, "CGO_")
	})
	slices.Sort(settings)
	written, _ := os.ReadFile(l.GOENV) // by go env -w; there may be no such file
	return sha256.Sum256(fmt.Appendf(nil, "listing %q %q %q %q %q", *l.goEnv, settings, written, l.queries, l.tags))
}

// recall returns the packages of an earlier listing, or nil if it may be out of date.
func (l *listing) recall(c *cache.Cache) []*pkg {
	entry, ok := c.Get(l.key())
	if !ok || len(entry) < sha256.Size {
		return nil
	}
	var state *treeState
	var reading errgroup.Group
	reading.Go(func() (err error) {
		state, err = l.readState()
		return err
	})
	packages, err := decodeGraph(entry[sha256.Size:])
	isWhole := err == nil && !slices.ContainsFunc(packages, isGone)
	if reading.Wait() != nil || !isWhole || !bytes.HasPrefix(entry, state.digest.Sum(nil)) {
		return nil
	}
	return packages
}

// isGone notices a module cache that was emptied.
func isGone(p *pkg) bool {
	_, err := os.Stat(p.Dir)
	return err != nil
}

// keep stores the output, provided that the state covers all that could change it.
func (l *listing) keep(c *cache.Cache, packages []*pkg) {
	if c == nil || strings.Contains(l.GOFLAGS, "-overlay") || strings.Contains(l.GOFLAGS, "-modfile") {
		return
	}
	if !l.isWatched(packages) {
		return
	}
	state, err := l.readState()
	// File times come from a coarser clock. One near the start may be an edit that the go command missed.
	const clockSlack = 20 * time.Millisecond
	if err != nil || state.lastChange.After(l.started.Add(-clockSlack)) {
		return
	}
	// An import can lead through a link, or into a folder that patterns pass over.
	if slices.ContainsFunc(packages, func(p *pkg) bool { return p.inMainModule() && !state.folders[p.Dir] }) {
		return
	}
	c.Put(l.key(), append(state.digest.Sum(nil), l.output...))
}

// isWatched reports whether only the main modules' files can change the packages. An error
// may pass by itself, as when a download fails, and vendored and replaced code lies elsewhere.
func (l *listing) isWatched(packages []*pkg) bool {
	return !slices.ContainsFunc(packages, func(p *pkg) bool { return p.Error != nil || !p.inMainModule() && !l.isFixed(p) })
}

func (l *listing) readState() (*treeState, error) {
	state := newTreeState()
	if l.headerOf != nil {
		state.headerOf = l.headerOf
	}
	if l.GOWORK != "" {
		for _, name := range []string{l.GOWORK, l.GOWORK + ".sum", filepath.Join(filepath.Dir(l.GOWORK), "vendor", "modules.txt")} {
			if err := state.addFile(name); err != nil && !os.IsNotExist(err) {
				return nil, err
			}
		}
	}
	for _, dir := range l.moduleDirs {
		if err := state.addModule(dir); err != nil {
			return nil, err
		}
	}
	return state, nil
}
