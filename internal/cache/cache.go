// Package cache keeps results between runs, addressed by what they were
// computed from. It is only ever a shortcut: whatever goes wrong with it shows
// as a miss.
package cache

import (
	"crypto/sha256"
	"io"
	"os"
	"path/filepath"
	"sync"

	"github.com/cespare/xxhash/v2"
	"github.com/rogpeppe/go-internal/cache"
)

// EnvVar names the variable that moves the cache or, set to "off", disables it.
const EnvVar = "IDEMLINT_CACHE"

// Key is a digest of everything that an entry depends on, apart from the tool.
type Key [sha256.Size]byte

// Cache is safe for use by several goroutines and processes. A nil Cache holds
// nothing.
type Cache struct {
	store *cache.Cache
	tool  Key
}

// toolKey covers the whole executable, since a version string misses local builds. Every
// run waits for it, and a cryptographic hash of so large a file takes a fifth of a short one.
var toolKey = sync.OnceValues(func() (Key, error) {
	path, err := os.Executable()
	if err != nil {
		return Key{}, err
	}
	executable, err := os.Open(path)
	if err != nil {
		return Key{}, err
	}
	defer func() { _ = executable.Close() }()
	digest := xxhash.New()
	_, err = io.Copy(digest, executable)
	return sha256.Sum256(digest.Sum(nil)), err
})

// Prepare starts on the slow part of Open, so that it overlaps the caller's other work.
func Prepare() {
	go func() { _, _ = toolKey() }() // Open sees the error
}

// Open returns the user's cache, or nil if it is turned off or cannot be used.
func Open() *Cache {
	dir := os.Getenv(EnvVar)
	if dir == "off" {
		return nil
	}
	if dir == "" {
		base, err := os.UserCacheDir()
		if err != nil {
			return nil
		}
		dir = filepath.Join(base, "idemlint")
	}
	tool, err := toolKey()
	if err != nil {
		return nil
	}
	return open(dir, tool)
}

func open(dir string, tool Key) *Cache {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil
	}
	store, err := cache.Open(dir)
	if err != nil {
		return nil
	}
	return &Cache{store, tool}
}

// Get returns the entry for key, provided that it matches its checksum.
func (c *Cache) Get(key Key) ([]byte, bool) {
	if c == nil {
		return nil, false
	}
	data, _, err := c.store.GetBytes(c.id(key))
	return data, err == nil
}

// Put stores an entry if it can.
func (c *Cache) Put(key Key, data []byte) {
	if c != nil {
		_ = c.store.PutBytes(c.id(key), data) // a full or read-only disk costs only time
	}
}

// Trim removes entries that have gone unused for five days. It looks at most
// once a day.
func (c *Cache) Trim() {
	if c != nil {
		_ = c.store.Trim() // the next run tries again
	}
}

func (c *Cache) id(key Key) cache.ActionID {
	return sha256.Sum256(append(c.tool[:], key[:]...))
}
