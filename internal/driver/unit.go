package driver

import (
	"bytes"
	"compress/flate"
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/workspace"
)

// Unit is one package's code, in a form that can travel as a fact.
type Unit struct {
	Path string
	Main bool
	// Imports are the non-test imports that have units.
	Imports []string
	// Module is zero for a dependency. A host's cache may serve the unit to
	// another checkout, so Module.Dir says only where it was made.
	Module workspace.Module

	// Code is the encoded ir.Package. It is empty for a dependency that only leads to others.
	Code []byte
	// FullSize is set once Code is compressed, to the size that it had.
	FullSize int
	// Sum is a digest of the code in and below the package.
	Sum string
	// Payments says that the package, or one whose code it uses, mentions a provider or a queue.
	Payments bool

	decodeOnce sync.Once
	decoded    *ir.Package
	decodeErr  error
}

// IsDependency reports whether the package lies outside the user's modules.
func (u *Unit) IsDependency() bool { return u.Module.Dir == "" }

// Complete gives a unit its code, which may be nil, and what follows from that
// and from the units below it.
func (d *Driver) Complete(u *Unit, code *ir.Package, below View) {
	if code != nil {
		u.decoded, u.Code = code, code.Encode()
	}
	sum := sha256.New()
	sum.Write([]byte(u.Path))
	sum.Write(u.Code)
	for _, path := range u.Imports {
		sum.Write([]byte(below[path].Sum))
	}
	u.Sum = string(sum.Sum(nil))

	if u.IsDependency() {
		u.Payments = true
		return
	}
	for used := range below.usedBy(code) {
		u.Payments = u.Payments || used.Payments
	}
	u.Payments = u.Payments || d.module(u.Module).mentionsPayments(code)
}

// mentionsPayments drops the error of a project that does not open, since judging reports it.
func (m *module) mentionsPayments(code *ir.Package) bool {
	project, err := m.project()
	return err == nil && project.MentionsPayments(code)
}

// summary decodes the unit, with the paths that it has in a module at dir.
func (u *Unit) summary(dir string) (*ir.Package, error) {
	u.decodeOnce.Do(func() {
		if u.decoded != nil {
			return
		}
		if u.decoded, u.decodeErr = u.decode(); u.decodeErr != nil {
			u.decodeErr = fmt.Errorf("facts of %s: %w; clear the build or lint cache", u.Path, u.decodeErr)
		} else if dir != u.Module.Dir {
			move(u.decoded, u.Module.Dir, dir)
		}
	})
	return u.decoded, u.decodeErr
}

// Compress pays for itself under go vet, where each package reads a copy of a
// unit from every import that leads to it. Its writer is in memory and cannot fail.
func (u *Unit) Compress() {
	if len(u.Code) == 0 {
		return
	}
	var packed bytes.Buffer
	w, _ := flate.NewWriter(&packed, flate.BestSpeed)
	_, _ = w.Write(u.Code)
	_ = w.Close()
	u.Code, u.FullSize = packed.Bytes(), len(u.Code)
}

func (u *Unit) decode() (*ir.Package, error) {
	if u.FullSize == 0 {
		return ir.Decode(u.Code)
	}
	data := make([]byte, u.FullSize)
	if _, err := io.ReadFull(flate.NewReader(bytes.NewReader(u.Code)), data); err != nil {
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

// View holds, by import path, the units that a pass can see.
type View map[string]*Unit

// Closure returns u and the units below it, sorted by path.
func (v View) Closure(u *Unit) []*Unit {
	reached := View{}
	var visit func(*Unit)
	visit = func(u *Unit) {
		reached[u.Path] = u
		for _, path := range u.Imports {
			if reached[path] == nil {
				visit(v[path])
			}
		}
	}
	visit(u)
	return slices.SortedFunc(maps.Values(reached), func(a, b *Unit) int { return strings.Compare(a.Path, b.Path) })
}
