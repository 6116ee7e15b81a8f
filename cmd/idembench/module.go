package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// runGo runs a step that is not timed, with the user's own caches and proxy.
func runGo(ctx context.Context, dir string, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir = dir
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("go %s in %s: %w\n%s", args[0], dir, err, &stderr)
	}
	return out, nil
}

// copyModule copies the module, or the workspace around it, and downloads its dependencies.
func (b *bench) copyModule(ctx context.Context, module string) error {
	module, err := filepath.Abs(module)
	if err != nil {
		return err
	}
	if _, err := os.Stat(filepath.Join(module, "go.mod")); err != nil {
		return fmt.Errorf("not the root of a module: %w", err)
	}
	out, err := runGo(ctx, module, "env", "GOWORK")
	if err != nil {
		return err
	}
	root := module
	if workFile := strings.TrimSpace(string(out)); filepath.IsAbs(workFile) {
		root = filepath.Dir(workFile)
	}
	below, err := filepath.Rel(root, module)
	if err != nil {
		return err
	}
	tree := filepath.Join(b.scratch, "tree")
	b.dir = filepath.Join(tree, below)
	if err := os.CopyFS(tree, os.DirFS(root)); err != nil {
		return err
	}
	return b.supplyEmbeddedFiles(ctx)
}

type listedPackage struct {
	Dir                    string
	GoFiles, EmbedPatterns []string
	DepOnly                bool
}

// listPackages returns the module's packages, having fetched all that they and their tests import.
func (b *bench) listPackages(ctx context.Context) (packages []listedPackage, err error) {
	out, err := runGo(ctx, b.dir, "list", "-e", "-deps", "-test", "-json=Dir,GoFiles,EmbedPatterns,DepOnly", "./...")
	for decoder := json.NewDecoder(bytes.NewReader(out)); err == nil && decoder.More(); {
		var p listedPackage
		if err = decoder.Decode(&p); !p.DepOnly {
			packages = append(packages, p)
		}
	}
	return packages, err
}

// supplyEmbeddedFiles stands in for the built assets that a fresh clone lacks.
// Without them the peers would give up early, and seem fast.
func (b *bench) supplyEmbeddedFiles(ctx context.Context) error {
	packages, err := b.listPackages(ctx)
	for _, p := range packages {
		for _, pattern := range p.EmbedPatterns {
			pattern = strings.TrimPrefix(pattern, "all:")
			if found, _ := filepath.Glob(filepath.Join(p.Dir, pattern)); len(found) == 0 && filepath.IsLocal(pattern) {
				file := filepath.Join(p.Dir, strings.ReplaceAll(pattern, "*", "placeholder"))
				err = errors.Join(err, os.MkdirAll(filepath.Dir(file), 0o777), os.WriteFile(file, nil, 0o666))
			}
		}
	}
	return err
}

var (
	sdkImport  = regexp.MustCompile(`"github\.com/(stripe/stripe-go|PaddleHQ/paddle-go-sdk)`)
	sdkMention = regexp.MustCompile(`\b(stripe|paddle)\.`)
)

func (b *bench) chooseEditFile(ctx context.Context) error {
	if b.editFile == "" {
		packages, err := b.listPackages(ctx)
		if err != nil {
			return err
		}
		most := -1
		for _, p := range packages {
			for _, name := range p.GoFiles {
				path := filepath.Join(p.Dir, name)
				text, err := os.ReadFile(path)
				if err != nil || strings.HasSuffix(name, "_test.go") || !sdkImport.Match(text) {
					continue
				}
				if count := len(sdkMention.FindAll(text, -1)); count > most {
					most, b.editFile = count, strings.TrimPrefix(path, b.dir+string(filepath.Separator))
				}
			}
		}
	}
	if !filepath.IsLocal(b.editFile) {
		return errors.New("name a file inside the module with -edit; by default it is one that imports a payment SDK")
	}
	_, err := fmt.Fprintln(b.progress, "  editing", b.editFile)
	return cmp.Or(err, b.editOneLine())
}

// editOneLine makes the next edit on disk.
func (b *bench) editOneLine() error {
	path := filepath.Join(b.dir, b.editFile)
	text, err := b.nextEdit()
	if err != nil {
		return err
	}
	// Removing first leaves the original alone if this is a link to it.
	return errors.Join(os.Remove(path), os.WriteFile(path, text, 0o666))
}

// nextEdit returns the file with a statement that no cache has seen in its last function.
func (b *bench) nextEdit() ([]byte, error) {
	path := filepath.Join(b.dir, b.editFile)
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	file, err := parser.ParseFile(token.NewFileSet(), path, text, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	for _, decl := range slices.Backward(file.Decls) {
		if fn, ok := decl.(*ast.FuncDecl); ok && fn.Body != nil {
			b.edits++
			at := int(fn.Body.Lbrace-file.FileStart) + 1
			return slices.Insert(text, at, fmt.Appendf(nil, "\n\tprintln(%d);", b.edits)...), nil
		}
	}
	return nil, fmt.Errorf("%s has no function to edit", b.editFile)
}
