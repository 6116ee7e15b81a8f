package load

import (
	"errors"
	"testing"

	"github.com/idemlint/idemlint/internal/cache"
)

func TestRemember(t *testing.T) {
	t.Setenv(cache.EnvVar, t.TempDir())
	program := &Result{Cache: cache.Open()}
	runs := 0
	want := func(situation string, r *Result, inputs string, fromRun int) {
		t.Helper()
		got, err := Remember(r, inputs, func() (int, error) { runs++; return runs, nil })
		if got != fromRun || err != nil {
			t.Errorf("%s: got the result of run %d (%v), want that of run %d", situation, got, err, fromRun)
		}
	}
	if _, err := Remember(program, "", func() (int, error) { return -1, errors.ErrUnsupported }); err == nil {
		t.Error("the error was lost")
	}
	want("after an error", program, "", 1)
	want("unchanged", program, "", 1)
	want("other inputs", program, "strict", 2)
	want("another program", &Result{Cache: program.Cache, Key: cache.Key{1}}, "", 3)
	want("no cache", &Result{}, "", 4)
}
