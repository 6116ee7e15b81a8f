package schema

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/idemlint/idemlint/internal/workspace"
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
	var scripts []script
	if len(paths) > 0 {
		scripts, err = readConfigured(moduleDir, paths)
	} else {
		scripts, err = readFound(moduleDir)
	}
	if err != nil {
		return nil, err
	}
	texts := map[string]string{}
	for _, s := range scripts {
		texts[s.file] = s.text
	}
	files := slices.Sorted(maps.Keys(texts))
	sets := migrationSets(files)
	for _, set := range sets {
		for i, file := range set {
			set[i] = texts[file]
		}
	}
	for i, file := range files {
		files[i] = filepath.Join(moduleDir, file)
	}
	return newSchema(files, sets), nil
}

// script is a file that holds DDL. Its name is slash-separated and relative to
// the module, so that the folders above the module mean nothing.
type script struct{ file, text string }

// readFound searches the module. If that has no DDL, it tries the folders above
// it and then its hidden folders, such as .docker.
func readFound(moduleDir string) ([]script, error) {
	var own search
	if err := own.addTree(moduleDir); err != nil {
		return nil, err
	}
	scripts, err := readScripts(moduleDir, own.files)
	if err != nil || len(scripts) > 0 && !own.metModule {
		return scripts, err
	}
	for _, dir := range ancestorsInRepository(moduleDir) {
		if err == nil && len(scripts) == 0 {
			scripts, err = readEach(moduleDir, (*search).addBeside, dir)
		}
	}
	if err == nil && len(scripts) == 0 {
		scripts, err = readEach(moduleDir, (*search).addNested, own.hidden...)
	}
	if err != nil {
		return nil, err
	}
	joined, err := readEach(moduleDir, (*search).addTree, workspace.JoinedTo(moduleDir)...)
	return append(scripts, joined...), err
}

func readEach(moduleDir string, add func(*search, string) error, dirs ...string) ([]script, error) {
	var s search
	for _, dir := range dirs {
		if err := add(&s, dir); err != nil {
			return nil, err
		}
	}
	return readScripts(moduleDir, s.files)
}

// readScripts returns the files that hold DDL, without those that undo a migration.
func readScripts(moduleDir string, files []string) (scripts []script, err error) {
	for i, file := range files {
		relative, err := filepath.Rel(moduleDir, file)
		if err != nil {
			return nil, err
		}
		files[i] = filepath.ToSlash(relative)
	}
	for _, file := range withoutDownFiles(files) {
		text, err := readScript(filepath.Join(moduleDir, file))
		if err != nil {
			return nil, err
		}
		if IsDDL(text) && !undoesByContent(file, text) {
			scripts = append(scripts, script{file, text})
		}
	}
	return scripts, nil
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
