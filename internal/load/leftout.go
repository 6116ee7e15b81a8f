package load

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// LeftOut is a Go file that lies where the patterns look, but was not loaded.
type LeftOut struct {
	File string
	// Module is the folder of the nested module that holds it. It is empty for a
	// file of the run's own modules, which build constraints or an ignore directive left out.
	Module string
}

// sources is what lies below some folders, where the go command would look.
type sources struct {
	// modules holds the folders with a go.mod.
	modules map[string]bool
	// files holds the Go files, without tests.
	files []string
}

// findSources reads folders, but no file.
func findSources(trees ...string) sources {
	found := sources{modules: map[string]bool{}}
	for _, tree := range trees {
		// The go command reports the directories that cannot be read.
		_ = fs.WalkDir(os.DirFS(tree), ".", func(file string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil || file == ".":
			case entry.IsDir() && holdsNoOwnCode(entry.Name()):
				return fs.SkipDir
			case entry.IsDir():
			case entry.Name() == "go.mod":
				found.modules[filepath.Dir(filepath.Join(tree, file))] = true
			case isProgramFile(entry.Name()):
				found.files = append(found.files, filepath.Join(tree, file))
			}
			return nil
		})
	}
	return found
}

func isProgramFile(name string) bool { return isGoFile(name) && !strings.HasSuffix(name, "_test.go") }

// holdsNoOwnCode knows the folders of a module cache by their versions.
func holdsNoOwnCode(dir string) bool {
	return isOutsidePatterns(dir) || dir == "vendor" || dir == "node_modules" || strings.Contains(dir, "@v")
}

// moduleOf returns the innermost of the modules that holds a file, or "".
func (s sources) moduleOf(file string) string {
	for dir := filepath.Dir(file); ; dir = filepath.Dir(dir) {
		if s.modules[dir] {
			return dir
		}
		if dir == filepath.Dir(dir) {
			return ""
		}
	}
}

// leftOut compares what lies on disk with the packages that were listed. It
// returns the files that none holds, and the modules that none comes from.
func (s sources) leftOut(packages []*pkg, mainModules []string) (files []LeftOut, modules []string) {
	isInRun, isFork := map[string]bool{}, map[string]bool{}
	for _, dir := range mainModules {
		isInRun[dir] = true
	}
	isMain := maps.Clone(isInRun)
	isPlaced := map[string]bool{}
	for _, p := range packages {
		if p.isReplacedLocally() && p.Module.Replace.Dir != "" {
			isInRun[p.Module.Replace.Dir], isFork[p.Module.Replace.Dir] = true, !p.own
		}
		if !p.own {
			continue
		}
		for _, file := range p.paths() {
			isPlaced[file] = true
		}
		for _, name := range p.IgnoredGoFiles {
			if file := filepath.Join(p.Dir, name); p.requested && isProgramFile(name) {
				isPlaced[file], files = true, append(files, LeftOut{File: file})
			}
		}
	}
	for _, file := range s.files {
		if isPlaced[file] {
			continue
		}
		isPlaced[file] = true // patterns may overlap
		switch module := s.moduleOf(file); {
		case isMain[module]:
			files = append(files, LeftOut{File: file})
		case !isFork[module]:
			files = append(files, LeftOut{file, module})
		}
	}
	slices.SortFunc(files, func(a, b LeftOut) int { return strings.Compare(a.File, b.File) })
	return files, slices.DeleteFunc(slices.Sorted(maps.Keys(s.modules)), func(dir string) bool { return isInRun[dir] })
}
