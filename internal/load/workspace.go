package load

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/mod/modfile"

	disk "github.com/idemlint/idemlint/internal/workspace"
)

// workspace is the set of main modules: those of go.work, or else a single one.
type workspace struct {
	*goEnv
	moduleDirs  []string
	modulePaths []string          // in the same order
	work        *modfile.WorkFile // nil without go.work
}

func openWorkspace(env *goEnv) (*workspace, error) {
	ws := &workspace{goEnv: env}
	if env.GOWORK == "" {
		ws.moduleDirs = []string{filepath.Dir(env.GOMOD)}
	} else {
		data, err := os.ReadFile(env.GOWORK)
		if err != nil {
			return nil, err
		}
		if ws.work, err = modfile.ParseWork(env.GOWORK, data, nil); err != nil {
			return nil, err
		}
		for _, use := range ws.work.Use {
			ws.moduleDirs = append(ws.moduleDirs, absoluteFrom(filepath.Dir(env.GOWORK), use.Path))
		}
	}
	for _, dir := range ws.moduleDirs {
		path, err := readGoMod(filepath.Join(dir, "go.mod"))
		if err != nil {
			return nil, err
		}
		ws.modulePaths = append(ws.modulePaths, path)
	}
	return ws, nil
}

// readGoMod returns a module's path. It refuses a module whose language the
// built-in type checker may not know.
func readGoMod(goMod string) (string, error) {
	data, err := os.ReadFile(goMod)
	if err != nil {
		return "", err
	}
	file, err := modfile.ParseLax(goMod, data, nil)
	if err != nil {
		return "", err
	}
	if file.Go != nil && disk.IsNewerThanBinary("go"+file.Go.Version) {
		return "", fmt.Errorf("%s needs Go %s, but %s", goMod, file.Go.Version, disk.RebuildAdvice("go"+file.Go.Version))
	}
	return modfile.ModulePath(data), nil
}

// vendored reports whether the workspace as a whole has a vendor directory.
func (ws *workspace) vendored() bool {
	manifest, _ := os.ReadFile(filepath.Join(filepath.Dir(ws.GOWORK), "vendor", "modules.txt"))
	return strings.HasPrefix(string(manifest), "## workspace")
}

// copyWorkFile writes an equivalent of go.work and its checksums into dir. The
// go command adds missing checksums to go.work.sum whatever -mod says, and this
// makes it add them there.
func (ws *workspace) copyWorkFile(dir string) (string, error) {
	for i, use := range ws.work.Use {
		use.Syntax.Token[len(use.Syntax.Token)-1] = modfile.AutoQuote(ws.moduleDirs[i])
	}
	for _, replace := range ws.work.Replace {
		if replace.New.Version == "" {
			target := absoluteFrom(filepath.Dir(ws.GOWORK), replace.New.Path)
			replace.Syntax.Token[len(replace.Syntax.Token)-1] = modfile.AutoQuote(target)
		}
	}
	sums, err := os.ReadFile(ws.GOWORK + ".sum")
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	path := filepath.Join(dir, "go.work")
	return path, errors.Join(os.WriteFile(path, modfile.Format(ws.work.Syntax), 0o600), os.WriteFile(path+".sum", sums, 0o600))
}

func absoluteFrom(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}
