package baseline

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/idemlint/idemlint/cmd/idemlint/internal/atomicfile"
	"github.com/idemlint/idemlint/cmd/idemlint/internal/display"
	"github.com/idemlint/idemlint/internal/finding"
)

// version is the format that Write uses. Read must accept every earlier one:
// these files are committed, and outlive the binary that wrote them.
const version = 2

// ErrEmpty is Read's error for a file with nothing in it.
var ErrEmpty = errors.New("the file is empty")

// Read loads the baseline at an absolute path.
func Read(path string) (Baseline, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return decode(data, filepath.Dir(path))
}

// Write replaces the file at an absolute path in one step, or leaves it as it was.
func (b Baseline) Write(path string) error {
	data, err := b.encode(filepath.Dir(path))
	if err != nil {
		return err
	}
	return atomicfile.Write(path, data)
}

// encode puts each entry on one line, so that a diff shows whole entries. Files
// are named from dir, so that several modules can share a baseline.
func (b Baseline) encode(dir string) ([]byte, error) {
	entries := slices.Clone(b)
	for i := range entries {
		entries[i].File = display.Relative(dir, entries[i].File)
	}
	slices.SortFunc(entries, compareEntries)

	out := fmt.Appendf(nil, "{\n  \"version\": %d,\n  \"findings\": [", version)
	for i, e := range entries {
		line, err := json.Marshal(e)
		if err != nil {
			return nil, err
		}
		if i > 0 {
			out = append(out, ',')
		}
		out = fmt.Appendf(out, "\n    %s", line)
	}
	return append(out, "\n  ]\n}\n"...), nil
}

func decode(data []byte, dir string) (Baseline, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	if err != nil {
		return nil, err
	}
	if len(bytes.TrimSpace(data)) == 0 {
		return nil, ErrEmpty
	}

	// The version comes first, because a later format may differ in any way.
	var header struct {
		Version int `json:"version"`
	}
	switch err := json.Unmarshal(data, &header); {
	case err != nil:
		return nil, damaged(data, err)
	case header.Version > version:
		return nil, fmt.Errorf("it has format version %d, and this idemlint reads up to %d; upgrade idemlint", header.Version, version)
	case header.Version < 1:
		return nil, damaged(data, errors.New(`"version" is missing or below 1`))
	}

	var file struct {
		Version  int      `json:"version"`
		Findings Baseline `json:"findings"`
	}
	dec := json.NewDecoder(bytes.NewReader(data))
	dec.DisallowUnknownFields()
	if err := dec.Decode(&file); err != nil {
		return nil, damaged(data, err)
	}
	if file.Findings == nil {
		return nil, damaged(data, errors.New(`"findings" is missing`))
	}
	for i := range file.Findings {
		e := &file.Findings[i]
		if err := e.validate(); err != nil {
			return nil, damaged(data, fmt.Errorf("entry %d: %w", i+1, err))
		}
		e.FromVersion1 = e.FromVersion1 || file.Version == 1
		if e.File = filepath.Clean(e.File); !filepath.IsAbs(e.File) {
			e.File = filepath.Join(dir, e.File)
		}
	}
	return file.Findings, nil
}

func (e Entry) validate() error {
	switch {
	case e.File == "":
		return errors.New(`"file" is missing`)
	case e.Rule == "":
		return errors.New(`"rule" is missing`)
	case e.Level.Rank() < finding.Note.Rank():
		return fmt.Errorf(`"level" is %q, not error, warning or note`, e.Level)
	case e.Count < 1:
		return errors.New(`"count" is missing or below 1`)
	}
	return nil
}

func damaged(data []byte, err error) error {
	lineOf := func(offset int64) int { return 1 + bytes.Count(data[:offset], []byte("\n")) }
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		err = fmt.Errorf("line %d: %w", lineOf(syntax.Offset), err)
	} else if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		err = fmt.Errorf("line %d: unexpected %s", lineOf(mistyped.Offset), mistyped.Value)
	}
	return fmt.Errorf("it is damaged or not a baseline (%w); mend it, or delete it and write a new one with -write-baseline", err)
}

// ReadAs is Read for a baseline that must exist. Its errors call the file by name.
func ReadAs(file, name string) (Baseline, error) {
	b, err := Read(file)
	switch {
	case errors.Is(err, os.ErrNotExist):
		return nil, fmt.Errorf("baseline %s does not exist; create it with -write-baseline %s", name, name)
	case err != nil:
		return nil, fmt.Errorf("baseline %s: %w", name, err)
	}
	return b, nil
}
