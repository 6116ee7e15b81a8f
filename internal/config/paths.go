package config

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/bmatcuk/doublestar/v4"
)

// Excludes reports whether a pattern matches the file or a folder that holds it.
func (s *Source) Excludes(file string) bool {
	relative, err := filepath.Rel(s.Dir, file)
	if err != nil || !filepath.IsLocal(relative) {
		return false
	}
	for _, written := range s.Exclude {
		if doublestar.MatchUnvalidated(path.Join(cleanPath(written), "**"), filepath.ToSlash(relative)) {
			return true
		}
	}
	return false
}

// SchemaPaths returns the schema's patterns as seen from moduleDir. They stay
// relative, so that a bracket in the checkout's path is not read as a pattern.
func (s *Source) SchemaPaths(moduleDir string) []string {
	base, err := filepath.Rel(moduleDir, s.Dir)
	if err != nil {
		base = s.Dir
	}
	var paths []string
	for _, written := range s.Schema {
		name := filepath.FromSlash(cleanPath(written))
		if !filepath.IsAbs(name) {
			name = filepath.Join(base, name)
		}
		paths = append(paths, name)
	}
	return paths
}

// CheckExcludes reports the first exclude pattern that matches nothing.
func (s *Source) CheckExcludes() error {
	for _, written := range s.Exclude {
		err := doublestar.GlobWalk(os.DirFS(s.Dir), cleanPath(written),
			func(string, fs.DirEntry) error { return fs.SkipAll }, doublestar.WithNoFollow())
		if !errors.Is(err, fs.SkipAll) {
			return s.Errorf("exclude", written, "%q matches no file or folder in %s", written, s.Dir)
		}
	}
	return nil
}
