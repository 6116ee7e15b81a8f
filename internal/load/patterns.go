package load

import (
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
func (ws *workspace) query(target string) string { return relativeQuery(ws.dir, target) }

func relativeQuery(from, target string) string {
	rel, err := filepath.Rel(from, target)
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
	if !isPath(text) {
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

// treesOf lists the folders that the patterns cover with all that is below them.
func (ws *workspace) treesOf(patterns []pattern) (trees []string) {
	for _, p := range patterns {
		if p.tree != "" {
			trees = append(trees, p.tree)
			continue
		}
		prefix, isTree := strings.CutSuffix(p.typed, "/...")
		for i, module := range ws.modulePaths {
			if below, ok := strings.CutPrefix(prefix+"/", module+"/"); ok && isTree {
				trees = append(trees, filepath.Join(ws.moduleDirs[i], below))
			}
		}
	}
	return trees
}
