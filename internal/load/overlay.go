package load

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
)

// overlayFile is what the go command's -overlay flag names: each path, and the file that stands in for it.
type overlayFile struct{ Replace map[string]string }

// write puts the overlay into a folder, and returns the value for -overlay.
func (o Overlay) write(dir string) (string, error) {
	index := overlayFile{Replace: map[string]string{}}
	for path, text := range o {
		standIn := filepath.Join(dir, strconv.Itoa(len(index.Replace))+".go")
		if err := os.WriteFile(standIn, text, 0o600); err != nil {
			return "", err
		}
		index.Replace[path] = standIn
	}
	data, err := json.Marshal(index)
	if err != nil {
		return "", err
	}
	name := filepath.Join(dir, "overlay.json")
	return name, os.WriteFile(name, data, 0o600)
}

// refuseOverlaid fails the packages whose files an -overlay in GOFLAGS replaces.
// The go command would build other text than idemlint reads, reports on and fixes.
func (e *goEnv) refuseOverlaid(packages []*pkg) error {
	name := e.flag("overlay")
	if name == "" {
		return nil
	}
	data, err := os.ReadFile(absoluteFrom(e.dir, name))
	if err != nil {
		return fmt.Errorf("-overlay in GOFLAGS: %w", err)
	}
	var overlay overlayFile
	if err := json.Unmarshal(data, &overlay); err != nil {
		return fmt.Errorf("-overlay in GOFLAGS: %s: %w", name, err)
	}
	isReplaced := map[string]bool{}
	for file := range overlay.Replace {
		isReplaced[absoluteFrom(e.dir, file)] = true
	}
	for _, p := range packages {
		for _, name := range p.fileNames() {
			if file := filepath.Join(p.Dir, name); p.analysed && isReplaced[file] {
				p.err = fmt.Errorf("-overlay in GOFLAGS replaces %s, and idemlint reads only the files on disk; run it without that flag", file)
			}
		}
	}
	return nil
}
