package load

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"go/parser"
	"go/token"
	"hash"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// treeState digests what the go command reads of a module to list it: go.mod
// and go.sum, the names in each package's folder, and each Go file up to the
// end of its imports.
type treeState struct {
	digest     hash.Hash
	folders    map[string]bool // those that were read
	lastChange time.Time
	headerOf   func(path string) ([]byte, error)
}

func newTreeState() *treeState {
	return &treeState{digest: sha256.New(), folders: map[string]bool{}, headerOf: readHeader}
}

func (s *treeState) addModule(dir string) error {
	for _, name := range []string{"go.mod", "go.sum", filepath.Join("vendor", "modules.txt")} {
		if err := s.addFile(filepath.Join(dir, name)); err != nil && !os.IsNotExist(err) {
			return err
		}
	}
	return s.addFolder(dir, true)
}

func (s *treeState) addFolder(dir string, isTop bool) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	if !isTop && slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == "go.mod" }) {
		return s.noteChange(dir)
	}
	s.folders[dir] = true
	isPackage := slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return isGoFile(e.Name()) })
	for _, entry := range entries {
		switch path := filepath.Join(dir, entry.Name()); {
		case entry.IsDir() && isOutsidePatterns(entry.Name()):
		case entry.IsDir():
			err = s.addFolder(path, false)
		case isGoFile(entry.Name()):
			err = s.addFile(path)
		case isPackage && entry.Name()[0] != '.':
			s.add(path, nil) // a C file, for one, is an error in a package without cgo
		}
		if err != nil {
			return err
		}
	}
	return s.noteChange(dir)
}

func (s *treeState) addFile(path string) error {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return cmp.Or(err, fs.ErrInvalid)
	}
	read := os.ReadFile
	if isGoFile(filepath.Base(path)) {
		read = s.headerOf
	}
	text, err := read(path)
	if err != nil {
		return err
	}
	s.add(path, text)
	return s.noteChange(path)
}

func (s *treeState) add(path string, text []byte) {
	s.digest.Write(fmt.Appendf(nil, "%q %d\n", path, len(text)))
	s.digest.Write(text)
}

// noteChange comes after reading, so that it covers a change during the read.
func (s *treeState) noteChange(path string) error {
	info, err := os.Stat(path)
	if err == nil && info.ModTime().After(s.lastChange) {
		s.lastChange = info.ModTime()
	}
	return err
}

func readHeader(path string) ([]byte, error) {
	text, err := os.ReadFile(path)
	return header(text), err
}

// header returns a Go file up to the end of its imports, or all of it if those do not parse.
func header(text []byte) []byte {
	file, err := parser.ParseFile(token.NewFileSet(), "", text, parser.ImportsOnly|parser.SkipObjectResolution)
	if err != nil {
		return text
	}
	return text[:file.End()-file.FileStart]
}

func isGoFile(name string) bool {
	return strings.HasSuffix(name, ".go") && name[0] != '.' && name[0] != '_'
}

// isOutsidePatterns reports whether "..." passes over a folder of this name.
func isOutsidePatterns(name string) bool {
	return name[0] == '.' || name[0] == '_' || name == "testdata"
}
