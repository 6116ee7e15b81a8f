package idemtest_test

import (
	"fmt"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/idemlint/idemlint/idemtest"
)

// recorder collects the failures that a test would have had.
type recorder struct {
	idemtest.T
	mu       sync.Mutex
	messages []string
}

func (r *recorder) Errorf(format string, args ...any) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.messages = append(r.messages, fmt.Sprintf(format, args...))
}

func (r *recorder) Fatalf(format string, args ...any) {
	r.Errorf(format, args...)
	runtime.Goexit()
}

// wantFailure runs check and wants one failure that holds want, or none if want is empty.
func wantFailure(t *testing.T, want string, check func(idemtest.T)) {
	t.Helper()
	r := &recorder{T: t}
	<-inBackground(func() { check(r) })
	if want == "" && len(r.messages) == 0 {
		return
	}
	if want == "" || len(r.messages) != 1 || !strings.Contains(r.messages[0], want) {
		t.Errorf("got failures %q, want %q", r.messages, want)
	}
}

// inBackground returns a channel that closes when work has returned or exited.
func inBackground(work func()) <-chan struct{} {
	done := make(chan struct{})
	go func() {
		defer close(done)
		work()
	}()
	return done
}

// printer stands in for *testing.T in the examples, which have none.
type printer struct{ cleanups []func() }

func (*printer) Helper()                           {}
func (p *printer) Cleanup(f func())                { p.cleanups = append(p.cleanups, f) }
func (*printer) Errorf(format string, args ...any) { fmt.Printf(format+"\n", args...) }
func (*printer) Fatalf(format string, args ...any) { panic(fmt.Sprintf(format, args...)) }

func (p *printer) finish() {
	for _, cleanup := range p.cleanups {
		cleanup()
	}
}
