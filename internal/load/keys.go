package load

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/idemlint/idemlint/internal/cache"
)

// consultCache computes every package's keys and takes the summaries that the
// cache holds. A summary depends on its package's files and on the declarations
// of all packages below it, so editing a function body redoes one package.
func (l *loader) consultCache(ctx context.Context) {
	if !l.keepsSummaries() {
		return
	}
	l.walk(ctx, importsOf, func(p *pkg) {
		common := fmt.Appendf(nil, "%q %q %q %q %t\n", p.ImportPath, p.Name, p.goVersion(), l.env.GOARCH, p.err == nil)
		for _, imported := range p.imports {
			common = append(common, imported.apiKey[:]...)
		}
		p.apiKey = l.apiKey(p, common)
		if !p.pending() {
			return
		}
		p.summaryKey = l.summaryKey(p, common)
		if p.err == nil && !l.inspects(p) {
			l.recallSummary(p)
		}
	})
}

func (l *loader) keepsSummaries() bool { return l.cache != nil || l.memory != nil }

// inspects reports whether the caller wants the package's syntax and types.
func (l *loader) inspects(p *pkg) bool {
	return p.Dir == filepath.Dir(l.inspectedFile) && slices.Contains(p.paths(), l.inspectedFile)
}

func (l *loader) recallSummary(p *pkg) {
	if kept := l.memory.kept(p); kept.summary != nil && kept.summaryKey == p.summaryKey {
		p.summary, p.summarySum, p.cached = kept.summary, kept.summarySum, true
	} else if data, ok := l.cache.Get(p.summaryKey); ok {
		p.encoded, p.cached = data, true
	}
	p.isReusable = p.cached
}

// fixedKey goes by sizes and times, since reading all the files of the standard
// library and the module cache would take longer than the rest of a cached run.
func (l *loader) fixedKey(p *pkg) *cache.Key {
	if kept := l.memory.kept(p).fixedKey; kept != nil {
		return kept
	}
	state := []byte(l.env.GOVERSION)
	for _, path := range p.paths() {
		if info, err := os.Stat(path); err == nil {
			state = fmt.Appendf(state, "%q %d %d\n", path, info.Size(), info.ModTime().UnixNano())
		}
	}
	return new(cache.Key(sha256.Sum256(state)))
}

func (l *loader) apiKey(p *pkg, common []byte) cache.Key {
	digest := sha256.New()
	digest.Write(common)
	if l.env.isFixed(p) {
		p.fixedKey = l.fixedKey(p)
		digest.Write(p.fixedKey[:])
		return cache.Key(digest.Sum(nil))
	}
	l.read(p)
	var buffer []byte
	for _, file := range p.files {
		buffer = file.appendDeclarations(append(buffer[:0], 0))
		digest.Write(buffer)
	}
	if !p.analysed {
		p.files = nil // most vendored code is never needed again
	}
	return cache.Key(digest.Sum(nil))
}

func (l *loader) summaryKey(p *pkg, common []byte) cache.Key {
	digest := sha256.New()
	digest.Write(common)
	l.read(p)
	for _, file := range p.files {
		digest.Write(fmt.Appendf(nil, "%q %d %t\n", file.path, len(file.text), file.syntaxErr != nil))
		digest.Write(file.text)
	}
	return cache.Key(digest.Sum(nil))
}

// programKey covers the summaries, which of them are reported on, and what was skipped.
func (l *loader) programKey() cache.Key {
	var state []byte
	for _, p := range l.packages {
		if p.analysed || p.failure() != nil {
			state = fmt.Appendf(state, "%q %x %t %t\n", p.ImportPath, p.summarySum, p.requested, p.failure() != nil)
		}
	}
	return sha256.Sum256(state)
}
