package cli

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/idemlint/idemlint/cmd/idemlint/internal/display"
)

// A run that ends within progressDelay shows no progress at all.
const (
	progressDelay    = time.Second
	progressInterval = 100 * time.Millisecond
)

// progress keeps one line of a terminal up to date, and erases it at the end.
type progress struct {
	text atomic.Pointer[string]
	done chan struct{}
	wg   sync.WaitGroup
}

func startProgress(w io.Writer, prefix string) *progress {
	p := &progress{done: make(chan struct{})}
	p.set("listing packages")
	if screen := display.ScreenOf(w); screen.Terminal {
		p.wg.Go(func() { p.show(w, prefix, screen.Width) })
	}
	return p
}

func (p *progress) set(text string) { p.text.Store(&text) }

func (p *progress) stop() {
	close(p.done)
	p.wg.Wait()
}

// show uses no escape sequence, so that it suits any terminal. A failed write
// is not worth ending the run for.
func (p *progress) show(w io.Writer, prefix string, width int) {
	start, widest := time.Now(), 0
	for wait := progressDelay; ; wait = progressInterval {
		select {
		case <-p.done:
			if widest > 0 {
				_, _ = fmt.Fprintf(w, "\r%s\r", strings.Repeat(" ", widest))
			}
			return
		case <-time.After(wait):
			line := fmt.Sprintf("%s%s (%s)", prefix, *p.text.Load(), time.Since(start).Truncate(time.Second))
			if width > 0 {
				line = line[:min(len(line), width-1)]
			}
			widest = max(widest, len(line))
			_, _ = fmt.Fprintf(w, "\r%-*s", widest, line)
		}
	}
}
