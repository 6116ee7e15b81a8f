package load

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
)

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
	var overlay struct{ Replace map[string]string }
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
