package driver

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
)

// shared returns what compute does. Given a scratch folder, it keeps the answer
// there for the run's other processes: go vet starts one for each package, and a
// scan of the module in each would take time that grows with the square of its size.
func shared[T any](scratch, question string, compute func() T) T {
	if scratch == "" {
		return compute()
	}
	file := filepath.Join(scratch, fmt.Sprintf("idemlint-%x.json", sha256.Sum256([]byte(question))))
	var answer T
	// A file that another process is still writing does not parse.
	if data, err := os.ReadFile(file); err == nil && json.Unmarshal(data, &answer) == nil {
		return answer
	}
	answer = compute()
	if data, err := json.Marshal(answer); err == nil {
		_ = os.WriteFile(file, data, 0o600) // failing costs only time
	}
	return answer
}
