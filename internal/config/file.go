package config

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"
)

// MaxFileSize is the size in bytes of the largest configuration file.
const MaxFileSize = 1 << 20

var fileNames = []string{".idemlint.yml", ".idemlint.yaml"}

// Find returns the nearest configuration file from moduleDir up to the root of
// its repository, or "" if there is none.
func Find(moduleDir string) (string, error) {
	for dir := moduleDir; ; dir = filepath.Dir(dir) {
		var found []string
		for _, name := range fileNames {
			if exists(filepath.Join(dir, name)) {
				found = append(found, filepath.Join(dir, name))
			}
		}
		switch {
		case len(found) > 1:
			return "", fmt.Errorf("both %s exist; keep one", strings.Join(found, " and "))
		case len(found) == 1:
			return found[0], nil
		case exists(filepath.Join(dir, ".git")) || dir == filepath.Dir(dir):
			return "", nil
		}
	}
}

// exists counts a dangling link, so that it is reported rather than passed over.
func exists(name string) bool {
	_, err := os.Lstat(name)
	return err == nil
}

// Read loads and checks a configuration file, which may name the given rules.
func Read(file string, ruleIDs []string) (*Source, error) {
	file, err := filepath.Abs(file)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(file); err == nil && info.Size() > MaxFileSize {
		return nil, fmt.Errorf("%s: the file has %d bytes, and the limit is %d", file, info.Size(), MaxFileSize)
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, fmt.Errorf("reading the configuration: %w", err)
	}

	s := &Source{File: file, Dir: filepath.Dir(file)}
	if err := yaml.Unmarshal(data, &s.lines.document); err != nil {
		return nil, yamlError(file, err)
	}
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	decoder.KnownFields(true)
	err = decoder.Decode(&s.Config)
	// A later format has keys that we do not know, so its version is the cause to name.
	if err := s.checkVersion(); err != nil {
		return nil, err
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, yamlError(file, err)
	}
	if err := checkRestIsEmpty(file, decoder); err != nil {
		return nil, err
	}
	return s, s.normalise(ruleIDs)
}

func checkRestIsEmpty(file string, decoder *yaml.Decoder) error {
	for {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return yamlError(file, err)
		}
		if document.Content[0].ShortTag() != "!!null" {
			return fmt.Errorf("%s:%d: a second YAML document starts here; keep all settings in one", file, document.Line)
		}
	}
}

// rewordings replace the Go types in the YAML library's messages, which mean
// nothing to someone who edits the file.
var rewordings = []struct {
	pattern     *regexp.Regexp
	replacement string
}{
	{regexp.MustCompile(`field (.*) not found in type config\.Config$`),
		`unknown key "$1"; the keys are version, strict, jobs, rules, exclude, schema and catalog`},
	{regexp.MustCompile(`field (.*) not found in type \S+$`), `unknown key "$1"`},
	{regexp.MustCompile(`cannot unmarshal .* into \[\]\S+$`), `expected a list, such as [a, b]`},
	{regexp.MustCompile(`cannot unmarshal .* into bool$`), `expected true or false`},
	{regexp.MustCompile(`cannot unmarshal .* into int$`), `expected a whole number`},
	{regexp.MustCompile(`cannot unmarshal .* into (string|finding\.Level)$`), `expected a single value`},
	{regexp.MustCompile(`cannot unmarshal .* into (map\S+|config\.Config)$`), `expected "key: value" pairs`},
}

func yamlError(file string, err error) error {
	messages := []string{strings.TrimPrefix(err.Error(), "yaml: ")}
	if typeErr, ok := errors.AsType[*yaml.TypeError](err); ok {
		messages = typeErr.Errors
	}
	var all []error
	for _, message := range messages {
		for _, r := range rewordings {
			message = r.pattern.ReplaceAllString(message, r.replacement)
		}
		if rest, ok := strings.CutPrefix(message, "line "); ok {
			all = append(all, fmt.Errorf("%s:%s", file, rest))
		} else {
			all = append(all, fmt.Errorf("%s: %s", file, message))
		}
	}
	return errors.Join(all...)
}

// lineIndex finds where a value was written.
type lineIndex struct{ document yaml.Node }

// find returns the line of text under a top-level key, or else that of the key.
func (x *lineIndex) find(key, text string) int {
	for _, top := range x.document.Content {
		for i := 0; i+1 < len(top.Content); i += 2 {
			if top.Content[i].Value != key {
				continue
			}
			if node := findScalar(top.Content[i+1], text); node != nil {
				return node.Line
			}
			return top.Content[i].Line
		}
	}
	return 1
}

func findScalar(node *yaml.Node, text string) *yaml.Node {
	if node.Kind == yaml.ScalarNode && node.Value == text {
		return node
	}
	for _, child := range node.Content {
		if found := findScalar(child, text); found != nil {
			return found
		}
	}
	return nil
}
