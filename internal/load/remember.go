package load

import (
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"fmt"

	"github.com/idemlint/idemlint/internal/cache"
)

// Remember returns what compute makes of the loaded program, taking it from the
// cache when an earlier run loaded the same one. Whatever else compute depends
// on must be spelt out in inputs, and T must survive gob. Errors are not kept.
func Remember[T any](r *Result, inputs string, compute func() (T, error)) (T, error) {
	if r.cache == nil {
		return compute()
	}
	key := sha256.Sum256(fmt.Appendf(nil, "%x %T %s", r.key, *new(T), inputs))
	if data, ok := r.cache.Get(key); ok {
		var kept T
		if gob.NewDecoder(bytes.NewReader(data)).Decode(&kept) == nil {
			return kept, nil
		}
	}
	value, err := compute()
	var data bytes.Buffer
	if err == nil && gob.NewEncoder(&data).Encode(value) == nil {
		r.cache.Put(key, data.Bytes())
	}
	return value, err
}

// programKey covers the summaries, which of them are reported on, and what was skipped.
func (l *loader) programKey() cache.Key {
	var state []byte
	for _, p := range l.packages {
		if p.analysed || p.failure() != nil {
			state = fmt.Appendf(state, "%q %x %t %t\n", p.ImportPath, p.summarySum, p.requested, p.failure() != nil)
		}
	}
	return sha256.Sum256(state)
}
