package cache

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func wantEntry(t *testing.T, c *Cache, key Key, want string) {
	t.Helper()
	if got, ok := c.Get(key); string(got) != want || ok != (want != "") {
		t.Errorf("Get = %q, %t; want %q", got, ok, want)
	}
}

func forEachPath(t *testing.T, dir string, do func(path string) error) {
	t.Helper()
	if err := filepath.WalkDir(dir, func(path string, _ fs.DirEntry, _ error) error { return do(path) }); err != nil {
		t.Fatal(err)
	}
}

func TestEntriesBelongToOneBuildOfTheTool(t *testing.T) {
	dir := t.TempDir()
	open(dir, Key{1}).Put(Key{7}, []byte("summary"))
	wantEntry(t, open(dir, Key{1}), Key{7}, "summary")
	wantEntry(t, open(dir, Key{1}), Key{8}, "")
	wantEntry(t, open(dir, Key{2}), Key{7}, "")
}

func TestLocation(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, nil, 0o666); err != nil {
		t.Fatal(err)
	}
	for setting, want := range map[string]string{
		filepath.Join(t.TempDir(), "new"): "summary",
		filepath.Join(file, "impossible"): "",
		"off":                             "",
	} {
		t.Setenv(EnvVar, setting)
		Open().Put(Key{}, []byte("summary"))
		Open().Trim()
		wantEntry(t, Open(), Key{}, want)
	}
}

func TestReadOnly(t *testing.T) {
	dir := t.TempDir()
	open(dir, Key{}).Put(Key{1}, []byte("summary"))
	forEachPath(t, dir, func(path string) error { return os.Chmod(path, 0o555) })
	defer forEachPath(t, dir, func(path string) error { return os.Chmod(path, 0o777) })

	c := open(dir, Key{})
	c.Put(Key{2}, []byte("new"))
	c.Trim()
	wantEntry(t, c, Key{1}, "summary")
	if os.Geteuid() > 0 { // modes do not bind root, nor directories on Windows
		wantEntry(t, c, Key{2}, "")
	}
}

func TestTrim(t *testing.T) {
	dir := t.TempDir()
	c := open(dir, Key{})
	c.Put(Key{1}, []byte("unused"))
	c.Put(Key{2}, []byte("used"))
	lastWeek := time.Now().AddDate(0, 0, -7)
	forEachPath(t, dir, func(path string) error { return os.Chtimes(path, lastWeek, lastWeek) })
	wantEntry(t, c, Key{2}, "used")
	c.Trim()
	wantEntry(t, c, Key{1}, "")
	wantEntry(t, c, Key{2}, "used")
}
