package schema

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

var (
	skippedFolders = []string{"vendor", "node_modules", "testdata"}
	// siblingFolders are where a repository keeps migrations outside its Go module.
	siblingFolders = []string{"migrations", "migration", "migrate", "db", "database", "sql", "schema", "prisma", "supabase"}
	globEscaper    = strings.NewReplacer("[", "[[]", "*", "[*]", "?", "[?]")
)

func isSQLFile(name string) bool { return strings.EqualFold(filepath.Ext(name), ".sql") }

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// sqlFilesUnder lists the .sql files in a tree, outside nested modules.
func sqlFilesUnder(root string) ([]string, error) {
	var files []string
	var walk func(dir string) error
	walk = func(dir string) error {
		entries, err := os.ReadDir(dir)
		if dir != root {
			// A database's data folder often sits in the tree, owned by another user.
			isModule := slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == "go.mod" })
			if isModule || errors.Is(err, fs.ErrPermission) || errors.Is(err, fs.ErrNotExist) {
				return nil
			}
		}
		if err != nil {
			return err
		}
		for _, entry := range entries {
			switch name := entry.Name(); {
			case strings.HasPrefix(name, "."), slices.Contains(skippedFolders, name):
			case entry.IsDir():
				if err := walk(filepath.Join(dir, name)); err != nil {
					return err
				}
			case isSQLFile(name):
				files = append(files, filepath.Join(dir, name))
			}
		}
		return nil
	}
	err := walk(root)
	return files, err
}

// configuredFiles expands files, folders and glob patterns.
func configuredFiles(moduleDir string, patterns []string) ([]string, error) {
	var files []string
	for _, pattern := range patterns {
		found, err := expand(moduleDir, pattern)
		if err != nil {
			return nil, fmt.Errorf("schema path %q: %w", pattern, err)
		}
		if len(found) == 0 {
			return nil, fmt.Errorf("schema path %q matches no .sql file in %s", pattern, moduleDir)
		}
		files = append(files, found...)
	}
	return files, nil
}

func expand(moduleDir, pattern string) ([]string, error) {
	if !filepath.IsAbs(pattern) {
		pattern = filepath.Join(globEscaper.Replace(moduleDir), pattern)
	}
	matches, err := filepath.Glob(pattern)
	if err != nil {
		return nil, err
	}
	var files []string
	for _, match := range matches {
		info, err := os.Stat(match)
		if err != nil {
			return nil, err
		}
		if info.IsDir() {
			found, err := sqlFilesUnder(match)
			if err != nil {
				return nil, err
			}
			files = append(files, found...)
		} else if isSQLFile(match) || filepath.Base(match) == filepath.Base(pattern) {
			files = append(files, match)
		}
	}
	return files, nil
}

// ancestorsInRepository lists the folders above a module, nearest first, up to
// the root of its git repository. Outside a repository there are none.
func ancestorsInRepository(dir string) []string {
	var ancestors []string
	for !exists(filepath.Join(dir, ".git")) {
		parent := filepath.Dir(dir)
		if parent == dir {
			return nil
		}
		dir = parent
		ancestors = append(ancestors, dir)
	}
	return ancestors
}

// siblingFiles lists the .sql files in dir itself and in its migration folders.
func siblingFiles(dir string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var files []string
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if entry.IsDir() && slices.Contains(siblingFolders, strings.ToLower(entry.Name())) {
			found, err := sqlFilesUnder(path)
			if err != nil && !errors.Is(err, fs.ErrPermission) {
				return nil, err
			}
			files = append(files, found...)
		} else if !entry.IsDir() && isSQLFile(path) {
			files = append(files, path)
		}
	}
	return files, nil
}
