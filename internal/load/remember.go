package load

import (
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"fmt"
)

// Remember returns what compute makes of the loaded program, taking it from the
// cache when an earlier run loaded the same one. Whatever else compute depends
// on must be spelt out in inputs, and T must survive gob. Errors are not kept.
func Remember[T any](r *Result, inputs string, compute func() (T, error)) (T, error) {
	if r.Cache == nil {
		return compute()
	}
	key := sha256.Sum256(fmt.Appendf(nil, "%x %T %s", r.Key, *new(T), inputs))
	if data, ok := r.Cache.Get(key); ok {
		var kept T
		if gob.NewDecoder(bytes.NewReader(data)).Decode(&kept) == nil {
			return kept, nil
		}
	}
	value, err := compute()
	var data bytes.Buffer
	if err == nil && gob.NewEncoder(&data).Encode(value) == nil {
		r.Cache.Put(key, data.Bytes())
	}
	return value, err
}
