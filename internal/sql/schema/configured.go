package schema

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/sql/sqltoken"
)

var globEscaper = strings.NewReplacer("[", "[[]", "*", "[*]", "?", "[?]")

// readConfigured reads files, folders and glob patterns. One that adds nothing
// is an error, since the keys that it was meant to show would be assumed instead.
func readConfigured(moduleDir string, patterns []string) ([]script, error) {
	var all []script
	for _, pattern := range patterns {
		files, err := expand(moduleDir, pattern)
		if err != nil {
			return nil, fmt.Errorf("schema path %q: %w", pattern, err)
		}
		if len(files) == 0 {
			return nil, fmt.Errorf("schema path %q matches no .sql file in %s", pattern, moduleDir)
		}
		scripts, err := readScripts(moduleDir, files)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(scripts, script.hasDefinition) {
			return nil, fmt.Errorf("schema path %q: %w", pattern, errNoDefinition)
		}
		all = append(all, scripts...)
	}
	return all, nil
}

var errNoDefinition = errors.New("no SQL there defines a table or an index; name the up migrations, or a dump of the schema as SQL")

// hasDefinition is stricter than IsDDL, which a comment in any language can satisfy.
func (s script) hasDefinition() bool {
	for l := range sqltoken.Statements(upPart(s.text), dataVerbs...) {
		if slices.ContainsFunc(splitDDL(l), func(l tokens) bool { return l.At(0).Is("create", "alter", "drop", "rename", "do") }) {
			return true
		}
	}
	return false
}

func expand(moduleDir, pattern string) ([]string, error) {
	if !filepath.IsAbs(pattern) {
		pattern = filepath.Join(globEscaper.Replace(moduleDir), pattern)
	}
	matches, err := filepath.Glob(pattern)
	if err != nil {
		return nil, err
	}
	s := search{strict: true}
	for _, match := range matches {
		info, err := os.Stat(match)
		switch {
		case err != nil:
		case info.IsDir():
			err = s.addTree(match)
		case isSQLFile(match) || filepath.Base(match) == filepath.Base(pattern):
			s.files = append(s.files, match)
		}
		if err != nil {
			return nil, err
		}
	}
	return s.files, nil
}
