package load

import (
	"context"

	"github.com/idemlint/idemlint/internal/cache"
	"github.com/idemlint/idemlint/internal/ir"
)

// Memory loads one request again and again as its code is edited, and keeps
// what the edits leave unchanged. It holds only what the latest load used, so
// it does not grow with the number of edits. It is not safe for concurrent use.
type Memory struct {
	env *goEnv
	// isEnvCurrent is false until the first load, and after Refresh.
	isEnvCurrent bool
	cache        *cache.Cache

	headers      fileMemo[[]byte]
	files        fileMemo[sourceFile]
	listing      *keptListing
	packages     map[string]keptPackage // by folder
	declarations *keptDeclarations
}

// Overlay maps absolute paths to text that stands in for what is on disk, as
// an editor's unsaved buffers do. A file need not exist.
type Overlay map[string][]byte

// keptPackage is what a load found out about a package.
type keptPackage struct {
	// fixedKey is the digest of its files, if they lie where files do not change.
	fixedKey *cache.Key
	// summary is nil unless the package was summarised without an error.
	summary                *ir.Package
	summaryKey, summarySum cache.Key
}

// Load is like the function Load, with two differences. A syntax error costs
// only the declaration that holds it, and the result has no LeftOut or Nested.
func (m *Memory) Load(ctx context.Context, r Request, unsaved Overlay) (*Result, error) {
	return m.load(ctx, r, unsaved, "")
}

// TypeCheck returns the syntax and types of the package that holds a file. It
// returns nil if that package has an error, or is not part of the program.
func (m *Memory) TypeCheck(ctx context.Context, r Request, unsaved Overlay, file string) (*ir.Source, error) {
	result, err := m.load(ctx, r, unsaved, file)
	if err != nil {
		return nil, err
	}
	return result.inspected, nil
}

// Refresh makes the next load ask the go command about what Memory cannot
// watch: its settings, vendored and replaced code, and downloads that failed.
func (m *Memory) Refresh() {
	m.isEnvCurrent = false
	if m.listing != nil && !m.listing.isWatched {
		m.listing = nil
	}
}

func (m *Memory) load(ctx context.Context, r Request, unsaved Overlay, inspectedFile string) (*Result, error) {
	if !m.isEnvCurrent {
		env, err := readEnv(ctx, r.Dir)
		if err != nil {
			return nil, err
		}
		// A toolchain that was upgraded in place has other files in the same folders.
		if m.env != nil && m.env.GOVERSION != env.GOVERSION {
			m.packages = nil
		}
		m.env, m.isEnvCurrent = env, true
	}
	if m.cache == nil && !r.NoCache {
		m.cache = cache.Open()
		m.cache.Trim()
	}
	ws, err := openWorkspace(m.env)
	if err != nil {
		return nil, err
	}
	l := newLoader(m.env, m.cache)
	l.memory, l.unsaved, l.inspectedFile = m, unsaved, inspectedFile
	defer l.background.Wait()
	if _, err := l.run(ctx, ws, ws.resolve(r.Patterns), r); err != nil {
		return nil, err
	}
	m.keepPackages(l.packages)
	m.headers.dropUnused()
	m.files.dropUnused()
	return l.result(), nil
}

func (m *Memory) keepPackages(packages []*pkg) {
	m.packages = make(map[string]keptPackage, len(packages))
	for _, p := range packages {
		kept := keptPackage{fixedKey: p.fixedKey}
		if p.isReusable {
			kept.summary, kept.summaryKey, kept.summarySum = p.summary, p.summaryKey, p.summarySum
		}
		m.packages[p.Dir] = kept
	}
}

// kept returns what the latest load knew of a package. A nil Memory knows nothing.
func (m *Memory) kept(p *pkg) keptPackage {
	if m == nil {
		return keptPackage{}
	}
	return m.packages[p.Dir]
}
