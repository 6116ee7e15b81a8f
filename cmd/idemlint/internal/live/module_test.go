package live

import (
	"cmp"
	"errors"
	"flag"
	"path/filepath"
	"reflect"
	"sync/atomic"
	"testing"
)

var moduleDir = flag.String("module", "", "a module to analyse instead of the examples")

// TestAnalysisThatIsGivenUpLeavesNoTrace gives up at ever later moments, until an analysis gets to its end.
func TestAnalysisThatIsGivenUpLeavesNoTrace(t *testing.T) {
	dir, err := filepath.Abs(cmp.Or(*moduleDir, filepath.Join("..", "..", "..", "..", "examples")))
	if err != nil {
		t.Fatal(err)
	}
	settings := Settings{NoCache: true}
	want, err := NewModule(dir, settings).Analyse(t.Context(), Edits{IsOutdated: func() bool { return false }})
	if err != nil || want.Err != nil || len(want.run.Checked) == 0 {
		t.Fatalf("got %+v, %v", want, err)
	}

	m := NewModule(dir, settings)
	for patience := int64(0); ; patience += 1 + patience/4 {
		var asked atomic.Int64
		got, err := m.Analyse(t.Context(), Edits{IsOutdated: func() bool { return asked.Add(1) > patience }})
		if errors.Is(err, ErrOutdated) {
			continue
		}
		if err != nil || !reflect.DeepEqual(got.run.Result, want.run.Result) {
			t.Errorf("got %+v, %v; want %+v", got, err, want.run.Result)
		}
		if patience < 10 {
			t.Errorf("the rules asked only %d times whether to go on", patience)
		}
		return
	}
}
