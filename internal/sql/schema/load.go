package schema

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxFileSize is the size of the largest SQL file that Load reads.
const MaxFileSize = 32 << 20

// Load reads the module's up migrations. Paths are files, folders or glob
// patterns, relative to moduleDir; with none, Load searches for them.
func Load(moduleDir string, paths []string) (*Schema, error) {
	moduleDir, err := filepath.Abs(moduleDir)
	if err != nil {
		return nil, err
	}
	sets, err := findSets(moduleDir, paths)
	if err != nil {
		return nil, err
	}
	return newSchema(hashSets(sets), sets), nil
}

func findSets(moduleDir string, paths []string) ([][]string, error) {
	read := func(files []string, err error) ([][]string, error) {
		if err != nil {
			return nil, err
		}
		return readSets(moduleDir, files)
	}
	if len(paths) > 0 {
		return read(configuredFiles(moduleDir, paths))
	}
	sets, err := read(sqlFilesUnder(moduleDir))
	for _, dir := range ancestorsInRepository(moduleDir) {
		if err != nil || len(sets) > 0 {
			break
		}
		sets, err = read(siblingFiles(dir))
	}
	return sets, err
}

// readSets returns the scripts that hold DDL, in sets that each run in order.
func readSets(moduleDir string, files []string) ([][]string, error) {
	// Names are relative, so that the folders above the module mean nothing.
	for i, file := range files {
		relative, err := filepath.Rel(moduleDir, file)
		if err != nil {
			return nil, err
		}
		files[i] = filepath.ToSlash(relative)
	}
	slices.Sort(files)
	var sets [][]string
	for _, set := range migrationSets(withoutDownFiles(slices.Compact(files))) {
		var scripts []string
		for _, file := range set {
			text, err := readScript(filepath.Join(moduleDir, file))
			if err != nil {
				return nil, err
			}
			if IsDDL(text) {
				scripts = append(scripts, text)
			}
		}
		if scripts != nil {
			sets = append(sets, scripts)
		}
	}
	return sets, nil
}

func readScript(path string) (string, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return "", fmt.Errorf("read schema: %w", err)
	case !info.Mode().IsRegular():
		return "", fmt.Errorf("read schema: %s is not a regular file", path)
	case info.Size() > MaxFileSize:
		return "", fmt.Errorf("read schema: %s is larger than the limit of %d MiB; if it is no migration, list the migrations under \"schema\" in .idemlint.yml",
			path, MaxFileSize>>20)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return "", fmt.Errorf("read schema: %w", err)
	}
	if data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data); err != nil {
		return "", fmt.Errorf("read schema: %s: %w", path, err)
	}
	return string(data), nil
}

func hashSets(sets [][]string) string {
	if len(sets) == 0 {
		return ""
	}
	var digests []byte
	for _, scripts := range sets {
		digests = fmt.Appendf(digests, "%d:", len(scripts))
		for _, script := range scripts {
			digest := sha256.Sum256([]byte(script))
			digests = append(digests, digest[:]...)
		}
	}
	sum := sha256.Sum256(digests)
	return hex.EncodeToString(sum[:])
}
