package load

import (
	"cmp"
	"context"
	"crypto/sha256"
	"sync"

	"github.com/idemlint/idemlint/internal/ir"
)

// summariseAll gives each analysed package its summary. The declarations form long
// chains, so this work runs beside them, on the cores that they leave idle.
func (l *loader) summariseAll(ctx context.Context, progress func(done, total int)) {
	ready := make(chan task, len(l.packages))
	done, total := 0, 0
	for _, p := range l.packages {
		if p.pending() {
			total++
		}
	}
	var progressMu sync.Mutex
	summarise := func(p *pkg) {
		l.summarise(p)
		progressMu.Lock()
		defer progressMu.Unlock()
		if done++; progress != nil {
			progress(done, total)
		}
	}
	go func() {
		defer close(ready)
		l.declareImports(ctx, func(p *pkg) {
			if p.pending() {
				ready <- task{p.sourceSize(), func() { summarise(p) }}
			}
		})
	}()
	go func() {
		for _, p := range l.packages {
			p.decodeSummary()
		}
	}()
	l.runLargestFirst(ctx, ready)
	l.walk(ctx, noPackages, (*pkg).decodeSummary)
}

// decodeSummary meets no damaged entry, since the cache takes that for a miss.
func (p *pkg) decodeSummary() {
	p.decodeOnce.Do(func() {
		if p.encoded != nil {
			p.summarySum = sha256.Sum256(p.encoded)
			p.summary, p.decodeErr = ir.Decode(p.encoded)
			p.encoded = nil
		}
	})
}

func (p *pkg) sourceSize() int {
	size := 0
	for _, file := range p.files {
		size += len(file.text)
	}
	return size
}

func (l *loader) summarise(p *pkg) {
	isUnsaved := false
	for _, file := range p.files {
		p.err, p.lost = cmp.Or(p.err, file.syntaxErr), append(p.lost, file.lost...)
		isUnsaved = isUnsaved || l.unsaved[file.path] != nil
	}
	source, err := l.check(p)
	p.err = cmp.Or(p.err, err)
	if source == nil {
		return
	}
	p.summary = ir.Build(*source)
	if p.err != nil {
		p.summary.Failures = nil // the error is their cause, and is reported
	} else if l.inspects(p) {
		l.inspected = source
	}
	if !l.keepsSummaries() {
		return
	}
	data := p.summary.Encode()
	p.summarySum = sha256.Sum256(data)
	// An error in or below a package comes to light only while that package is pending.
	p.isReusable = !p.suspect && p.err == nil
	// Each keystroke would otherwise leave an entry on disk.
	if p.isReusable && !isUnsaved {
		l.cache.Put(p.summaryKey, data)
	}
}
