package load

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"
)

// listed is a package as go list prints it.
type listed struct {
	ImportPath, Name, Dir string
	GoFiles, CgoFiles     []string
	IgnoredGoFiles        []string
	Imports               []string
	ImportMap             map[string]string
	Match                 []string
	Standard              bool
	Module                *struct {
		Path      string
		Main      bool
		GoVersion string
		Replace   *struct{ Version, Dir string }
	}
	Error *struct{ Pos, Err string }
}

// listFields leaves out all that would make the go command compile, run cgo,
// ask version control or look for embedded files.
const listFields = "ImportPath,Name,Dir,GoFiles,CgoFiles,IgnoredGoFiles,Imports,ImportMap,Match,Standard,Module,Error"

// list returns the packages of the patterns and of the main modules, and all
// that they import, with imports before their importers.
func (l *loader) list(ctx context.Context, ws *workspace, patterns []pattern, tags []string) ([]*pkg, error) {
	var queries []string
	for _, p := range patterns {
		queries = append(queries, p.queries...)
	}
	for _, dir := range ws.moduleDirs {
		queries = append(queries, ws.everythingIn(dir))
	}
	slices.Sort(queries)
	call := &listing{workspace: ws, queries: slices.Compact(queries), tags: tags}
	packages, err := l.answer(ctx, call)
	if err != nil {
		return nil, err
	}
	for _, p := range patterns {
		if err := p.markRequested(packages); err != nil {
			return nil, err
		}
	}
	return packages, nil
}

func (l *loader) answer(ctx context.Context, call *listing) ([]*pkg, error) {
	if l.memory != nil {
		return l.memory.list(ctx, l, call)
	}
	return l.recallOrList(ctx, call)
}

func (l *loader) recallOrList(ctx context.Context, call *listing) (packages []*pkg, err error) {
	store := l.cache
	if len(call.overlay) > 0 {
		store = nil // it knows only the files on disk
	}
	if packages = call.recall(store); packages != nil {
		return packages, nil
	}
	call.started = time.Now()
	if call.output, err = call.runList(ctx, call.queries, call.tags, call.overlay); err != nil {
		return nil, err
	}
	if packages, err = decodeGraph(call.output); err != nil {
		return nil, err
	}
	listed := slices.Clone(packages)
	l.background.Go(func() { call.keep(store, listed) })
	return packages, nil
}

func (ws *workspace) runList(ctx context.Context, queries, tags []string, overlay Overlay) ([]byte, error) {
	args := []string{"list", "-e", "-deps", "-json=" + listFields}
	if len(tags) > 0 {
		args = append(args, "-tags="+strings.Join(tags, ","))
	}
	if ws.mayEditGoMod() {
		args = append(args, "-mod=readonly")
	}
	var env []string
	// The go command's package index halves the time of listing, but building it
	// triples it, and a fresh CI runner would do that on every run.
	if !ws.hasBuilt() {
		env = append(env, "GODEBUG="+strings.TrimPrefix(os.Getenv("GODEBUG")+",goindex=0", ","))
	}
	// Its heap is small, and collecting it at the default pace takes a fifth of its time.
	if os.Getenv("GOGC") == "" {
		env = append(env, "GOGC=400")
	}
	// Left to itself, the go command drops cgo files when it finds no C compiler.
	if os.Getenv("CGO_ENABLED") == "" {
		env = append(env, "CGO_ENABLED=1")
	}
	needsWorkFile := ws.work != nil && !ws.vendored()
	var scratch string
	if needsWorkFile || len(overlay) > 0 {
		var err error
		if scratch, err = os.MkdirTemp("", "idemlint"); err != nil {
			return nil, err
		}
		defer func() { _ = os.RemoveAll(scratch) }()
	}
	if needsWorkFile {
		workFile, err := ws.copyWorkFile(scratch)
		if err != nil {
			return nil, err
		}
		env = append(env, "GOWORK="+workFile)
	}
	if len(overlay) > 0 {
		overlayFile, err := overlay.write(scratch)
		if err != nil {
			return nil, err
		}
		args = append(args, "-overlay="+overlayFile)
	}
	return ws.runGo(ctx, env, slices.Concat(args, []string{"--"}, queries)...)
}

func decodeGraph(out []byte) ([]*pkg, error) {
	var all []listed
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var one listed
		if err := decoder.Decode(&one); err != nil {
			return nil, fmt.Errorf("reading the output of go list: %w", err)
		}
		all = append(all, one)
	}
	return linkGraph(all), nil
}

// linkGraph links each package to the imports that precede it in the list.
// That is all of them but the one that closes a cycle.
func linkGraph(all []listed) (packages []*pkg) {
	seen := map[string]*pkg{}
	for _, one := range all {
		p := &pkg{listed: one, byPath: map[string]*pkg{}, mentions: map[string]bool{}}
		if p.Error != nil {
			p.err = errors.New(strings.TrimPrefix(p.Error.Pos+": "+p.Error.Err, ": "))
		}
		for _, path := range p.Imports {
			if imported := seen[path]; imported != nil {
				p.byPath[path] = imported
				p.imports = append(p.imports, imported)
				imported.importers = append(imported.importers, p)
			}
		}
		for written, path := range p.ImportMap {
			p.byPath[written] = seen[path]
		}
		seen[p.ImportPath] = p
		packages = append(packages, p)
	}
	return packages
}

// markRequested marks the packages that the pattern names. It is an error if
// there is no code among them.
func (p pattern) markRequested(packages []*pkg) error {
	found := false
	var cause error
	for _, candidate := range packages {
		if !slices.ContainsFunc(p.queries, func(query string) bool { return slices.Contains(candidate.Match, query) }) {
			continue
		}
		candidate.requested = candidate.hasCode() || candidate.err != nil
		found = found || candidate.hasCode()
		if cause == nil {
			cause = candidate.err
		}
	}
	switch {
	case found:
		return nil
	case cause != nil:
		return fmt.Errorf("pattern %s matches no packages: %s", p.typed, oneLine(cause.Error()))
	}
	return fmt.Errorf("pattern %s %w", p.typed, ErrNoPackages)
}
