package vettool

import (
	"errors"
	"go/ast"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
)

func TestInvoked(t *testing.T) {
	for args, want := range map[string]bool{
		"-V=full":                           true,
		"-flags":                            true,
		"-json /tmp/go-build1/b001/vet.cfg": true,
		"":                                  false,
		"-version":                          false,
		"-strict ./...":                     false,
		"-baseline old.cfg":                 false,
	} {
		if got := Invoked(strings.Fields(args)); got != want {
			t.Errorf("%q: got %v", args, got)
		}
	}
}

func TestErrorsAsDiagnostics(t *testing.T) {
	a := errorsAsDiagnostics(&analysis.Analyzer{Run: func(pass *analysis.Pass) (any, error) {
		pass.Reportf(1, "a finding")
		return nil, errors.Join(errors.New("F failed"), errors.New("G failed"))
	}})
	var got []string
	_, err := a.Run(&analysis.Pass{
		Files:  []*ast.File{{Package: 1}},
		Report: func(d analysis.Diagnostic) { got = append(got, d.Message) },
	})
	const prefix = "idemlint could not analyse this package: "
	if want := []string{"a finding", prefix + "F failed", prefix + "G failed"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestLaterGoCommandIsToldHowToRebuild(t *testing.T) {
	t.Setenv("GOVERSION", "go1.999.2")
	if err := printIdentity(nil); err == nil || !strings.Contains(err.Error(), "GOTOOLCHAIN=go1.999.2 go install") {
		t.Errorf("got %v", err)
	}
}
