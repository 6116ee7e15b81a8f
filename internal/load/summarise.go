package load

import (
	"cmp"
	"context"
	"crypto/sha256"
	"slices"
	"sync"

	"github.com/idemlint/idemlint/internal/ir"
)

// summariseAll summarises the pending packages, the largest first so that no
// core is left alone with one at the end.
func (l *loader) summariseAll(ctx context.Context, progress func(done, total int)) {
	pending := slices.DeleteFunc(slices.Clone(l.packages), func(p *pkg) bool { return !p.pending() })
	slices.SortStableFunc(pending, func(a, b *pkg) int { return cmp.Compare(b.sourceSize(), a.sourceSize()) })

	var group sync.WaitGroup
	var progressMu sync.Mutex
	done := 0
	for _, p := range pending {
		if ctx.Err() != nil {
			break
		}
		l.cores <- struct{}{}
		group.Go(func() {
			defer func() { <-l.cores }()
			l.summarise(p)
			progressMu.Lock()
			defer progressMu.Unlock()
			if done++; progress != nil {
				progress(done, len(pending))
			}
		})
	}
	group.Wait()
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
