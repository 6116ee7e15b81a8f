// Package workspace finds the user's modules and how their packages import one
// another. It reads the disk itself, because go vet runs a tool once for each
// package and a go command in each run would cost more than the analysis.
package workspace

import (
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/mod/modfile"
)

// Module is a module on disk.
type Module struct{ Path, Dir string }

// Enclosing returns the module that holds dir, or the zero Module.
func Enclosing(dir string) (Module, error) {
	file := findUp(dir, "go.mod")
	if file == "" {
		return Module{}, nil
	}
	return readModule(filepath.Dir(file))
}

// MainModules returns the modules that the go command treats as the user's
// when it runs in dir: those of the workspace, or else the enclosing one.
func MainModules(dir string) ([]Module, error) {
	file := os.Getenv("GOWORK")
	if file == "" || file == "auto" {
		file = findUp(dir, "go.work")
	}
	if file == "" || file == "off" {
		module, err := Enclosing(dir)
		if module.Dir == "" {
			return nil, err
		}
		return []Module{module}, nil
	}

	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	work, err := modfile.ParseWork(file, data, nil)
	if err != nil {
		return nil, err
	}
	var modules []Module
	for _, use := range work.Use {
		dir := filepath.Clean(use.Path)
		if !filepath.IsAbs(dir) {
			dir = filepath.Join(filepath.Dir(file), dir)
		}
		module, err := readModule(dir)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		modules = append(modules, module)
	}
	return modules, nil
}

func readModule(dir string) (Module, error) {
	data, err := os.ReadFile(filepath.Join(dir, "go.mod"))
	if err != nil {
		return Module{}, err
	}
	return Module{Path: modfile.ModulePath(data), Dir: dir}, nil
}

func findUp(dir, name string) string {
	for ; ; dir = filepath.Dir(dir) {
		if file := filepath.Join(dir, name); isFile(file) {
			return file
		}
		if dir == filepath.Dir(dir) {
			return ""
		}
	}
}

func isFile(name string) bool {
	info, err := os.Stat(name)
	return err == nil && !info.IsDir()
}
