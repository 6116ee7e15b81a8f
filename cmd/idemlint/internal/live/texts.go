package live

import (
	"maps"
	"os"
	"sync"

	"github.com/idemlint/idemlint/internal/load"
)

// texts holds the files that were asked for, so that each stays as it was first seen.
type texts struct {
	mu    sync.Mutex
	files map[string][]byte
}

func newTexts(unsaved load.Overlay) *texts {
	t := &texts{files: map[string][]byte{}}
	maps.Copy(t.files, unsaved)
	return t
}

func (t *texts) of(file string) []byte {
	t.mu.Lock()
	defer t.mu.Unlock()
	text, ok := t.files[file]
	if !ok {
		text, _ = os.ReadFile(file) // a file that is gone has no lines
		t.files[file] = text
	}
	return text
}
