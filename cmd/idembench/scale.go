package main

import (
	"bytes"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"text/template"

	"golang.org/x/tools/txtar"
)

//go:embed program.tmpl
var programText string

var programTemplate = template.Must(template.New("program").Funcs(template.FuncMap{"next": func(n int) int { return n + 1 }}).Parse(programText))

// shape gives the dimensions of a generated program.
type shape struct{ Packages, Depth, Implementations, Branches int }

var smallest = shape{Packages: 1, Depth: 3, Implementations: 2, Branches: 3}

var dimensions = []struct {
	name string
	set  func(s *shape, n int)
}{
	{"Packages", func(s *shape, n int) { s.Packages = n }},
	{"Call depth", func(s *shape, n int) { s.Depth = n }},
	{"Implementations per interface", func(s *shape, n int) { s.Implementations = n }},
	{"Branches per function", func(s *shape, n int) { s.Branches = n }},
}

func (b *bench) measureScaling(ctx context.Context) error {
	if err := locate(&b.idemlint); err != nil {
		return err
	}
	fixed, err := b.measureShape(ctx, smallest)
	if err != nil {
		return err
	}
	titles := []string{"Dimension", "Smallest program", fmt.Sprint(b.scale), fmt.Sprint(10 * b.scale), "Time", "Memory", "Defects found", "At most 12×"}
	if err := b.printHeader(titles...); err != nil {
		return err
	}
	for _, dimension := range dimensions {
		smallShape, largeShape := smallest, smallest
		dimension.set(&smallShape, b.scale)
		dimension.set(&largeShape, 10*b.scale)
		small, err := b.measureShape(ctx, smallShape)
		if err != nil {
			return err
		}
		large, err := b.measureShape(ctx, largeShape)
		if err != nil {
			return err
		}
		time, memory := large.time.Seconds()/small.time.Seconds(), float64(large.memory)/float64(small.memory)
		found := foundDefects(small, smallShape) && foundDefects(large, largeShape)
		if err := b.printRow(dimension.name, fixed.String(), small.String(), large.String(),
			fmt.Sprintf("%.1f×", time), fmt.Sprintf("%.1f×", memory), yesOrNo(found), yesOrNo(found && time <= 12 && memory <= 12)); err != nil {
			return err
		}
	}
	return nil
}

// foundDefects guards against speed that comes from giving up: each generated
// package has one defect of each kind, at the far end of its calls.
func foundDefects(r result, s shape) bool {
	return r.exit == 1 && strings.Count(r.output, ": unstable-key: ") >= s.Packages && strings.Count(r.output, ": webhook-dedupe: ") >= s.Packages
}

func (b *bench) measureShape(ctx context.Context, s shape) (result, error) {
	b.dir = filepath.Join(b.scratch, "generated")
	if err := errors.Join(os.RemoveAll(b.dir), generate(b.dir, s)); err != nil {
		return result{}, err
	}
	if _, err := runGo(ctx, b.dir, "list", "-mod=mod", "-deps", "./..."); err != nil {
		return result{}, err
	}
	results, err := b.alone(ctx)
	if err != nil {
		return result{}, err
	}
	return results[0], nil
}

func generate(dir string, s shape) error {
	var archive bytes.Buffer
	if err := programTemplate.Execute(&archive, s); err != nil {
		return err
	}
	files, err := txtar.FS(txtar.Parse(archive.Bytes()))
	if err != nil {
		return err
	}
	return os.CopyFS(dir, files)
}
