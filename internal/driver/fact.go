package driver

import (
	"bytes"
	"compress/flate"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/workspace"
)

// fact is what a package hands to its importers. A dependency with nothing of
// interest in or below it has none.
type fact struct {
	// Units holds the package's own unit, and those below it where the host would drop them.
	Units []*unit
	// TestVariant marks a package that was compiled with test files, or against
	// one that was. Only tests import it, so it hands on nothing else.
	TestVariant bool
}

func (*fact) AFact() {}

func (f *fact) String() string { return fmt.Sprintf("summaries(%d)", len(f.Units)) }

// unit is one package's share of a fact.
type unit struct {
	Path string
	// Imports are the non-test imports that have units.
	Imports []string
	// Code is the compressed summary. It is empty for a dependency that only leads to others.
	Code []byte
	// Module is zero for a dependency. A host's cache may serve the unit to
	// another checkout, so Module.Dir says only where it was made.
	Module workspace.Module
	// Payments says that the package, or one below it, mentions a provider or a queue.
	Payments bool
	// Decided holds the keys of what the package reported, as of Stamp.
	Decided []string
	Stamp   string

	decodeOnce sync.Once
	decoded    *ir.Package
	decodeErr  error

	rejudgeOnce sync.Once
	rejudged    verdict
}

func (u *unit) isDependency() bool { return u.Module.Dir == "" }

// summary decodes the unit, with the paths that it has in a module at dir.
func (u *unit) summary(dir string) (*ir.Package, error) {
	u.decodeOnce.Do(func() {
		if u.decoded != nil {
			return
		}
		if u.decoded, u.decodeErr = decode(u.Code); u.decodeErr != nil {
			u.decodeErr = fmt.Errorf("facts of %s: %w; clear the build or lint cache", u.Path, u.decodeErr)
		} else if dir != u.Module.Dir {
			move(u.decoded, u.Module.Dir, dir)
		}
	})
	return u.decoded, u.decodeErr
}

// compress pays for itself under go vet, where each package reads a copy of a
// unit from every import that leads to it. Its writer is in memory and cannot fail.
func compress(data []byte) []byte {
	var packed bytes.Buffer
	w, _ := flate.NewWriter(&packed, flate.BestSpeed)
	_, _ = w.Write(data)
	_ = w.Close()
	return packed.Bytes()
}

func decode(code []byte) (*ir.Package, error) {
	data, err := io.ReadAll(flate.NewReader(bytes.NewReader(code)))
	if err != nil {
		return nil, err
	}
	return ir.Decode(data)
}

func move(pkg *ir.Package, from, to string) {
	rebase := func(file *string) {
		if rest, ok := strings.CutPrefix(*file, from); ok {
			*file = filepath.Join(to, rest)
		}
	}
	for i := range pkg.Files {
		rebase(&pkg.Files[i].Path)
	}
	for i := range pkg.Ignores {
		rebase(&pkg.Ignores[i].Position.File)
	}
	for i := range pkg.Failures {
		rebase(&pkg.Failures[i].Position.File)
	}
}

// view holds, by import path, the units that a pass can see.
type view map[string]*unit

func viewOf(pass *analysis.Pass) view {
	v := view{}
	for _, imported := range pass.AllPackageFacts() {
		if f, ok := imported.Fact.(*fact); ok {
			for _, u := range f.Units {
				v[u.Path] = u
			}
		}
	}
	return v
}

// closure returns u and the units below it, sorted by path.
func (v view) closure(u *unit) []*unit {
	reached := view{}
	var visit func(*unit)
	visit = func(u *unit) {
		reached[u.Path] = u
		for _, path := range u.Imports {
			if reached[path] == nil {
				visit(v[path])
			}
		}
	}
	visit(u)
	return slices.SortedFunc(maps.Values(reached), func(a, b *unit) int { return strings.Compare(a.Path, b.Path) })
}
