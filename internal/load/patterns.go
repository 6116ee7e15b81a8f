package load

import (
	"go/build"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// pattern is one of the user's package patterns.
type pattern struct {
	typed string
	// queries say the same to the go command, in the form that it echoes in Match.
	queries []string
	// tree is the absolute dir of a "dir/..." pattern.
	tree string
}

// query spells a directory pattern relative to where the go command runs. Given
// an absolute one, it would pass over a module in a directory such as "_work".
func (ws *workspace) query(target string) string {
	rel, err := filepath.Rel(ws.dir, target)
	switch {
	case err != nil:
		return target
	case rel == ".":
		return rel
	}
	return "./" + filepath.ToSlash(rel)
}

func (ws *workspace) everythingIn(dir string) string { return ws.query(filepath.Join(dir, "...")) }

func (ws *workspace) resolve(typed []string) []pattern {
	if len(typed) == 0 {
		typed = []string{"./..."}
	}
	patterns := make([]pattern, len(typed))
	for i, text := range typed {
		patterns[i] = ws.resolveOne(text)
	}
	return patterns
}

func (ws *workspace) resolveOne(text string) pattern {
	target := absoluteFrom(ws.dir, text)
	if info, err := os.Stat(target); err == nil && !info.IsDir() && strings.HasSuffix(text, ".go") {
		return pattern{typed: text, queries: []string{ws.query(filepath.Dir(target))}}
	}
	if !build.IsLocalImport(filepath.ToSlash(text)) && !filepath.IsAbs(text) {
		return pattern{typed: text, queries: []string{path.Clean(text)}}
	}
	if filepath.Base(target) != "..." {
		return pattern{typed: text, queries: []string{ws.query(target)}}
	}
	// The go command refuses a tree whose root lies between a workspace's modules.
	p := pattern{typed: text, tree: filepath.Dir(target)}
	for _, dir := range ws.moduleDirs {
		if within(p.tree, dir) {
			p.queries = append(p.queries, ws.everythingIn(dir))
		}
	}
	if p.queries == nil || slices.ContainsFunc(ws.moduleDirs, func(dir string) bool { return within(dir, p.tree) }) {
		p.queries = append(p.queries, ws.query(target))
	}
	return p
}

// nestedModules finds the modules below the patterns' trees that are not main modules.
func (ws *workspace) nestedModules(patterns []pattern) []string {
	var nested []string
	for _, p := range patterns {
		if p.tree == "" {
			continue
		}
		// The go command reports the directories that cannot be read.
		_ = fs.WalkDir(os.DirFS(p.tree), ".", func(file string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil || file == ".":
			case entry.IsDir() && holdsNoOwnCode(entry.Name()):
				return fs.SkipDir
			case entry.Name() == "go.mod":
				if dir := filepath.Join(p.tree, path.Dir(file)); !slices.Contains(ws.moduleDirs, dir) {
					nested = append(nested, dir)
				}
			}
			return nil
		})
	}
	slices.Sort(nested)
	return slices.Compact(nested)
}

func holdsNoOwnCode(dir string) bool {
	return dir[0] == '.' || dir[0] == '_' || dir == "testdata" || dir == "vendor" || dir == "node_modules"
}
