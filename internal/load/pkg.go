package load

import (
	"cmp"
	"errors"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/idemlint/idemlint/internal/cache"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/load/outline"
)

// pkg is one package of the import graph, and what each step has learnt of it.
type pkg struct {
	listed
	imports   []*pkg
	importers []*pkg
	byPath    map[string]*pkg // by the path that its source uses
	requested bool
	own       bool  // it is the program's own code
	analysed  bool  // to be summarised
	err       error // why it cannot be, or only in part

	files []sourceFile // read once, so that keys and summaries describe the same bytes

	apiKey     cache.Key
	summaryKey cache.Key
	fixedKey   *cache.Key // see keptPackage

	mentionsMu sync.Mutex
	mentions   map[string]bool // its names that importers may use
	selected   []sourceFile    // the declarations behind those

	declared

	summary    *ir.Package
	summarySum cache.Key // of its encoding; set only when there is a cache or a Memory
	cached     bool
	encoded    []byte // a cached summary, until it is decoded
	decodeOnce sync.Once
	decodeErr  error
	isReusable bool     // the summary holds for as long as summaryKey does
	lost       []string // see Skip.Lost
}

type sourceFile struct {
	path    string
	text    []byte
	outline *outline.File

	// The rest is set only by a Memory.
	declarations []byte // from the outline
	isNew        bool   // it has neither a package clause nor a declaration yet
	// syntaxErr is the first in the text as it was typed, and lost names the declarations that had one.
	syntaxErr error
	lost      []string
}

func noPackages(*pkg) []*pkg    { return nil }
func importsOf(p *pkg) []*pkg   { return p.imports }
func importersOf(p *pkg) []*pkg { return p.importers }

func (p *pkg) fileNames() []string {
	return slices.Sorted(slices.Values(slices.Concat(p.GoFiles, p.CgoFiles)))
}

// paths lists the package's files or, if it has none, its folder.
func (p *pkg) paths() (paths []string) {
	for _, name := range p.fileNames() {
		paths = append(paths, filepath.Join(p.Dir, name))
	}
	if paths == nil {
		return []string{p.Dir}
	}
	return paths
}

// hasCode is false for a missing package and for one that holds only tests.
func (p *pkg) hasCode() bool { return len(p.GoFiles)+len(p.CgoFiles) > 0 && p.ImportPath != "unsafe" }

// pending reports whether the package has yet to be summarised.
func (p *pkg) pending() bool { return p.analysed && !p.cached && p.summary == nil && p.err == nil }

// goVersion is the language version that the package is compiled with.
func (p *pkg) goVersion() string {
	if p.Module == nil {
		return ""
	}
	return "go" + cmp.Or(p.Module.GoVersion, "1.16") // the go command's default
}

// read fills in a package's files, once.
func (l *loader) read(p *pkg) {
	if p.files != nil {
		return
	}
	for _, name := range p.fileNames() {
		file, err := l.readFile(p, filepath.Join(p.Dir, name))
		p.err = cmp.Or(p.err, err)
		p.files = append(p.files, file)
	}
}

func (l *loader) readFile(p *pkg, path string) (sourceFile, error) {
	if l.memory != nil && !l.env.isFixed(p) {
		if file, err := l.memory.readFile(path, l.unsaved); err == nil {
			return file, nil
		}
	}
	text, err := os.ReadFile(path)
	return sourceFile{path: path, text: text, outline: outline.Scan(text)}, err
}

// appendDeclarations appends what importers can see of the file.
func (f sourceFile) appendDeclarations(buffer []byte) []byte {
	if f.declarations != nil {
		return append(buffer, f.declarations...)
	}
	return f.outline.AppendDeclarations(buffer)
}

// failure returns the error to report under this package's name, if any.
func (p *pkg) failure() error {
	if !p.hasCode() && !p.requested && slices.ContainsFunc(p.importers, func(q *pkg) bool { return q.analysed }) {
		return nil // the importer's error gives the cause
	}
	return cmp.Or(p.err, p.apiErr, p.decodeErr)
}

// PackageName implements outline.Imports.
func (p *pkg) PackageName(path string) string {
	if imported := p.byPath[path]; imported != nil && imported.Name != "" {
		return imported.Name
	}
	return path[strings.LastIndexByte(path, '/')+1:]
}

// Mention implements outline.Imports.
func (p *pkg) Mention(path, name string) {
	imported := p.byPath[path]
	if imported == nil {
		return
	}
	imported.mentionsMu.Lock()
	defer imported.mentionsMu.Unlock()
	imported.mentions[name] = true
}

// Import implements types.Importer.
func (p *pkg) Import(path string) (*types.Package, error) {
	imported := p.byPath[path]
	switch {
	case path == "unsafe":
		return types.Unsafe, nil
	case imported == nil:
		return nil, errors.New("import cycle, or a file that changed during the run")
	case imported.api != nil:
		return imported.api, nil
	case imported.Error != nil:
		return nil, errors.New(imported.Error.Err)
	}
	return nil, errors.New("it holds only tests")
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// exportsC reports whether importers may meet C types through the package. The
// standard library keeps them out of its API.
func (p *pkg) exportsC() bool { return p.touchesC && !p.Standard }
