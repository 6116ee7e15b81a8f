package driver

import (
	"crypto/sha256"
	"encoding/gob"
	"fmt"
	"io"
	"path/filepath"

	"github.com/rogpeppe/go-internal/lockedfile"
)

// shared returns what compute does. Given a scratch folder, it keeps the answer
// there for the run's other processes, since go vet starts one for each package.
// A process that asks while another computes waits for it. Whatever goes wrong
// with the folder costs only time.
func shared[T any](scratch, question string, compute func() T) T {
	if scratch == "" {
		return compute()
	}
	file, err := lockedfile.Edit(filepath.Join(scratch, fmt.Sprintf("idemlint-%x", sha256.Sum256([]byte(question)))))
	if err != nil {
		return compute()
	}
	defer func() { _ = file.Close() }()

	var kept T
	if gob.NewDecoder(file).Decode(&kept) == nil {
		return kept
	}
	answer := compute()
	if _, err := file.Seek(0, io.SeekStart); err == nil {
		_ = gob.NewEncoder(file).Encode(answer)
	}
	return answer
}
