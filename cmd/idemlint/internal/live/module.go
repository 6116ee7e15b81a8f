// Package live analyses a module again and again while it is edited. It knows
// nothing of the protocol by which an editor asks.
package live

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/idemlint/idemlint/analyzers/suite"
	"github.com/idemlint/idemlint/cmd/idemlint/internal/baseline"
	"github.com/idemlint/idemlint/internal/engine"
	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/load"
)

// Settings are the command's flags, which hold for every module.
type Settings struct {
	engine.Options
	Tags    []string
	NoCache bool
	// Baseline is the file of findings to hide, or "".
	Baseline string
}

// Edits is the state of the editor for one analysis.
type Edits struct {
	Unsaved load.Overlay
	// DiskChanged asks for the configuration, the schema and the go command's
	// settings to be read again. Go files are looked at in any case.
	DiskChanged bool
	// IsOutdated reports whether later edits have made the analysis useless.
	IsOutdated func() bool
}

// ErrOutdated means that work was given up because the code changed meanwhile.
var ErrOutdated = errors.New("the code has changed")

// Module is one module under analysis. It is safe for concurrent use.
type Module struct {
	dir      string
	settings Settings

	mu          sync.Mutex
	memory      load.Memory
	project     *engine.Project // nil when it has to be read
	projectHash string
	latest      *Analysis
}

// NewModule returns the module whose go.mod is in dir. It reads nothing yet.
func NewModule(dir string, s Settings) *Module { return &Module{dir: dir, settings: s} }

// Analyse fails only if it is cancelled or outdated. Other trouble is in Analysis.Err.
func (m *Module) Analyse(ctx context.Context, e Edits) (*Analysis, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if e.DiskChanged {
		m.memory.Refresh()
		m.project = nil
	}
	a := &Analysis{module: m, edits: e, texts: newTexts(e.Unsaved)}
	a.run, a.Err = m.check(ctx, e)
	var fresh []finding.Finding
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case errors.Is(a.Err, ErrOutdated):
		return nil, a.Err
	case errors.Is(a.Err, load.ErrNoPackages):
		a.Err = nil // the module has no code yet
	case a.Err == nil:
		fresh, a.Err = m.withoutAccepted(a.run)
	}
	a.show(fresh, m.latest)
	m.latest = a
	return a, nil
}

// check loads the code and runs the rules, unless those would see what they saw last time.
func (m *Module) check(ctx context.Context, e Edits) (*run, error) {
	if err := m.openProject(); err != nil {
		return nil, err
	}
	// A load is not cut short for a later edit, which will find most of its work done.
	loaded, err := m.memory.Load(ctx, m.request(), e.Unsaved)
	if err != nil {
		return nil, err
	}
	if e.IsOutdated() {
		return nil, ErrOutdated
	}
	inputs := fmt.Sprintf("%x %s", loaded.Key, m.projectHash)
	if m.latest != nil && m.latest.run != nil && m.latest.run.inputs == inputs {
		same := *m.latest.run
		same.loaded = loaded
		return &same, nil
	}
	r, err := newRun(m.project, loaded, inputs, func() bool { return ctx.Err() != nil || e.IsOutdated() })
	if errors.Is(err, engine.ErrAbandoned) {
		return nil, cmp.Or(ctx.Err(), ErrOutdated)
	}
	return r, err
}

func (m *Module) openProject() error {
	if m.project != nil {
		return nil
	}
	project, err := engine.Open(m.dir, suite.Rules(), m.settings.Options)
	if err == nil {
		m.project, m.projectHash = project, project.Hash()
	}
	return err
}

// request needs the project to be open.
func (m *Module) request() load.Request {
	return load.Request{
		Dir: m.dir, Tags: m.settings.Tags, NoCache: m.settings.NoCache,
		IsProviderSDK: m.project.IsProviderSDK, IsLibrary: m.project.Catalog().IsLibrary,
	}
}

// withoutAccepted hides nothing if the baseline cannot be read.
func (m *Module) withoutAccepted(r *run) (shown []finding.Finding, err error) {
	if m.settings.Baseline == "" {
		return r.Findings, nil
	}
	accepted, err := baseline.ReadAs(m.settings.Baseline, m.settings.Baseline)
	if err != nil {
		return r.Findings, err
	}
	for i, isKnown := range accepted.Compare(baseline.RunOf(m.dir, r.loaded, r.Result)).Known {
		if !isKnown {
			shown = append(shown, r.Findings[i])
		}
	}
	return shown, nil
}
