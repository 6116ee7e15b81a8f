package workspace

import (
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/mod/modfile"
)

// LocalModules lists the folders, as written, that the replace and use
// directives of a go.mod or go.work point to. A file that does not parse is the
// go command's to report, if it matters.
func LocalModules(manifest string) []string {
	data, _ := os.ReadFile(manifest)
	var dirs []string
	var replaces []*modfile.Replace
	if filepath.Base(manifest) == "go.mod" {
		if mod, err := modfile.Parse(manifest, data, nil); err == nil {
			replaces = mod.Replace
		}
	} else if work, err := modfile.ParseWork(manifest, data, nil); err == nil {
		replaces = work.Replace
		for _, use := range work.Use {
			dirs = append(dirs, use.Path)
		}
	}
	for _, r := range replaces {
		if modfile.IsDirectoryPath(r.New.Path) {
			dirs = append(dirs, r.New.Path)
		}
	}
	return dirs
}

// JoinedTo lists the other modules that the go.mod or go.work in dir makes part
// of its program, as absolute folders.
func JoinedTo(dir string) []string {
	dirs := slices.Concat(LocalModules(filepath.Join(dir, "go.mod")), LocalModules(filepath.Join(dir, "go.work")))
	for i, written := range dirs {
		if !filepath.IsAbs(written) {
			dirs[i] = filepath.Join(dir, written)
		}
	}
	return slices.DeleteFunc(dirs, func(other string) bool { return other == dir })
}
