package lower

import (
	"path/filepath"

	"golang.org/x/tools/go/analysis"

	"github.com/idemlint/idemlint/internal/gofile"
	"github.com/idemlint/idemlint/internal/workspace"
)

// ownerOf finds the user's module that holds the package; it is zero for a
// dependency. The standard library is not analysable.
func ownerOf(pass *analysis.Pass) (owner workspace.Module, analysable bool, err error) {
	switch {
	case pass.Module != nil && pass.Module.Version != "":
		return workspace.Module{}, true, nil
	case pass.Module != nil && pass.Module.Dir != "":
		owner = workspace.Module{Path: pass.Module.Path, Dir: pass.Module.Dir}
	default:
		// Go 1.26's vet does not pass the folder on.
		owner, err = ownerOnDisk(pass)
	}
	return owner, err == nil && owner.Dir != "" && owner.Path != "std", err
}

// ownerOnDisk lets the package's own folder stand in when no module holds it.
func ownerOnDisk(pass *analysis.Pass) (workspace.Module, error) {
	var dir string
	for _, file := range pass.Files {
		path, translated := gofile.Origin(pass.Fset, file)
		// The files that cgo adds lie in a scratch folder.
		if dir == "" || translated {
			dir = filepath.Dir(path)
		}
	}
	if dir == "" {
		return workspace.Module{}, nil
	}
	owner, err := workspace.Enclosing(dir)
	if owner.Dir == "" {
		owner.Dir = dir
	}
	return owner, err
}
