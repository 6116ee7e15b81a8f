// Package atomicfile replaces files of the user's.
package atomicfile

import (
	"path/filepath"

	"github.com/google/renameio/v2/maybe"
)

// Write replaces a file in one step, keeping its permissions, or leaves it as
// it was. Windows has no such step, and gets a plain write.
func Write(path string, data []byte) error {
	// Replacing a link would leave the file that it points to stale.
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return maybe.WriteFile(path, data, 0o666)
}
