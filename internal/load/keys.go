package load

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"

	"github.com/idemlint/idemlint/internal/cache"
	"github.com/idemlint/idemlint/internal/ir"
)

// consultCache computes every package's keys and takes the summaries that the
// cache holds. A summary depends on its package's files and on the declarations
// of all packages below it, so editing a function body redoes one package.
func (l *loader) consultCache(ctx context.Context) {
	if l.cache == nil {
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
		p.summaryKey = summaryKey(p, common)
		if data, ok := l.cache.Get(p.summaryKey); ok && p.err == nil {
			if decoded, err := ir.Decode(data); err == nil {
				p.summary, p.summarySum, p.cached = decoded, sha256.Sum256(data), true
			}
		}
	})
}

func (l *loader) apiKey(p *pkg, common []byte) cache.Key {
	digest := sha256.New()
	digest.Write(common)
	var buffer []byte
	if l.env.isFixed(p) {
		// Reading all these files would take longer than the rest of a cached run.
		for _, name := range p.fileNames() {
			path := filepath.Join(p.Dir, name)
			if info, err := os.Stat(path); err == nil {
				buffer = fmt.Appendf(buffer, "%q %d %d\n", path, info.Size(), info.ModTime().UnixNano())
			}
		}
		digest.Write(append(buffer, l.env.GOVERSION...))
		return cache.Key(digest.Sum(nil))
	}
	p.read()
	for _, file := range p.files {
		buffer = file.outline.AppendDeclarations(append(buffer[:0], 0))
		digest.Write(buffer)
	}
	if !p.analysed {
		p.files = nil // most vendored code is never needed again
	}
	return cache.Key(digest.Sum(nil))
}

func summaryKey(p *pkg, common []byte) cache.Key {
	digest := sha256.New()
	digest.Write(common)
	p.read()
	for _, file := range p.files {
		digest.Write(fmt.Appendf(nil, "%q %d\n", file.path, len(file.text)))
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
