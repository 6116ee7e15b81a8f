package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// TestImportsRunOneWay checks that no package imports one from a layer above its own.
func TestImportsRunOneWay(t *testing.T) {
	const module = "github.com/idemlint/idemlint/"
	layers := []string{"cmd", "golangci", "analyzers", "passes", "internal", "idemtest"}
	layerOf := func(path string) int {
		top, _, _ := strings.Cut(strings.TrimPrefix(path, module), "/")
		return slices.Index(layers, top)
	}

	out, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(out)) {
		importer, imports, _ := strings.Cut(line, " ")
		if layerOf(importer) < 0 {
			t.Errorf("%s is in none of the layers %v", importer, layers)
		}
		for imported := range strings.FieldsSeq(imports) {
			if strings.HasPrefix(imported, module) && layerOf(imported) < layerOf(importer) {
				t.Errorf("%s imports %s, which lies above it", importer, imported)
			}
		}
	}
}
