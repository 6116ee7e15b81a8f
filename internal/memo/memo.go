// Package memo remembers answers that several goroutines may ask for.
package memo

import "sync"

// Map is safe for concurrent use. Its zero value is empty.
type Map[K comparable, V any] struct {
	mu      sync.RWMutex
	answers map[K]V
}

// Load returns the answer for key, if there is one.
func (m *Map[K, V]) Load(key K) (V, bool) {
	m.mu.RLock()
	answer, ok := m.answers[key]
	m.mu.RUnlock()
	return answer, ok
}

// Get returns the answer for key. Compute runs unlocked, so it may ask for other
// keys. Two goroutines may both run it, and then both get the first answer stored.
func (m *Map[K, V]) Get(key K, compute func() V) V {
	if answer, ok := m.Load(key); ok {
		return answer
	}
	computed := compute()
	m.mu.Lock()
	defer m.mu.Unlock()
	if earlier, ok := m.answers[key]; ok {
		return earlier
	}
	if m.answers == nil {
		m.answers = map[K]V{}
	}
	m.answers[key] = computed
	return computed
}
