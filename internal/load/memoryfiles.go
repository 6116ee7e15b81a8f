package load

import (
	"crypto/sha256"
	"io/fs"
	"os"
	"sync"
	"time"

	"github.com/idemlint/idemlint/internal/load/outline"
)

// fileMemo keeps what was made of each file's text, until that text changes.
// It is safe for concurrent use.
type fileMemo[T any] struct {
	mu sync.Mutex
	// used holds the entries that were asked for since dropUnused, and earlier the others.
	used, earlier map[string]memoEntry[T]
}

type memoEntry[T any] struct {
	value   T
	textSum [sha256.Size]byte
	// stamp is set only where an equal one proves that the text is the same.
	stamp fileStamp
}

type fileStamp struct{ size, modified int64 }

// coarsestFileClock is how far apart two writes can be and still get one modification time.
const coarsestFileClock = 2 * time.Second

// ofDisk returns what derive makes of a file on disk.
func (m *fileMemo[T]) ofDisk(path string, derive func(text []byte) T) (value T, err error) {
	info, err := os.Stat(path)
	if err != nil {
		return value, err
	}
	if !info.Mode().IsRegular() {
		return value, &fs.PathError{Op: "read", Path: path, Err: fs.ErrInvalid}
	}
	stamp := fileStamp{info.Size(), info.ModTime().UnixNano()}
	if entry, ok := m.lookUp(path); ok && entry.stamp == stamp && stamp != (fileStamp{}) {
		m.store(path, entry)
		return entry.value, nil
	}
	if time.Since(info.ModTime()) < coarsestFileClock {
		stamp = fileStamp{}
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return value, err
	}
	return m.ofText(path, text, stamp, derive), nil
}

// ofText returns what derive makes of a file's text.
func (m *fileMemo[T]) ofText(path string, text []byte, stamp fileStamp, derive func(text []byte) T) T {
	entry, ok := m.lookUp(path)
	if sum := sha256.Sum256(text); !ok || entry.textSum != sum {
		entry.value, entry.textSum = derive(text), sum
	}
	entry.stamp = stamp
	m.store(path, entry)
	return entry.value
}

func (m *fileMemo[T]) lookUp(path string) (memoEntry[T], bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	entry, ok := m.used[path]
	if !ok {
		entry, ok = m.earlier[path]
	}
	return entry, ok
}

func (m *fileMemo[T]) store(path string, entry memoEntry[T]) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.used == nil {
		m.used = map[string]memoEntry[T]{}
	}
	m.used[path] = entry
}

func (m *fileMemo[T]) dropUnused() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.earlier, m.used = m.used, nil
}

// readFile returns a file that the user may be editing, without the declarations that do not parse.
func (m *Memory) readFile(path string, unsaved Overlay) (sourceFile, error) {
	prepare := func(text []byte) sourceFile {
		file := withoutBrokenDeclarations(path, text)
		file.outline = outline.Scan(file.text)
		file.declarations = file.outline.AppendDeclarations(nil)
		return file
	}
	if text, ok := unsaved[path]; ok {
		return m.files.ofText(path, text, fileStamp{}, prepare), nil
	}
	return m.files.ofDisk(path, prepare)
}
