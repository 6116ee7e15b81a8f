package display

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/idemlint/idemlint/internal/finding"
)

// Paths shortens absolute file names.
type Paths struct {
	workDir string
	// inRepo leads from the top of the repository to workDir.
	inRepo string
}

// NewPaths returns the paths for a working directory. Outside a git
// repository, that directory stands in for the top.
func NewPaths(workDir string) Paths {
	p := Paths{workDir: workDir}
	physical, err := filepath.EvalSymlinks(workDir)
	if err != nil {
		return p
	}
	// Asking git would fail in the many CI containers that run as another user.
	for dir := physical; ; dir = filepath.Dir(dir) {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			p.inRepo = Relative(dir, physical)
			return p
		}
		if dir == filepath.Dir(dir) {
			return p
		}
	}
}

// Relative names file from dir, with forward slashes. A file on another volume
// keeps its name.
func Relative(dir, file string) string {
	if rel, err := filepath.Rel(dir, file); err == nil {
		file = rel
	}
	return filepath.ToSlash(file)
}

// File names a file from the working directory.
func (p Paths) File(file string) string {
	return Relative(p.workDir, file)
}

// Shorten drops the working directory from the paths in another tool's message.
func (p Paths) Shorten(message string) string {
	if p.workDir == "" {
		return message
	}
	return strings.ReplaceAll(" "+message, " "+p.workDir+string(filepath.Separator), " ")[1:]
}

// InRepo names a file from the top of the repository, as code hosts want it,
// and reports whether it lies inside.
func (p Paths) InRepo(file string) (string, bool) {
	name := filepath.Join(p.inRepo, p.File(file))
	return filepath.ToSlash(name), filepath.IsLocal(name)
}

// Line writes "file:line".
func (p Paths) Line(at finding.Position) string {
	return fmt.Sprintf("%s:%d", p.File(at.File), at.Line)
}

// Column writes "file:line:column".
func (p Paths) Column(at finding.Position) string {
	return fmt.Sprintf("%s:%d", p.Line(at), at.Column)
}
