package suite

import (
	"flag"
	"testing"

	"github.com/idemlint/idemlint/internal/engine"
	"github.com/idemlint/idemlint/internal/load"
)

var module = flag.String("module", "../../examples", "the module that the benchmark analyses")

// BenchmarkRules times all that follows loading, which is what an edit repeats.
func BenchmarkRules(b *testing.B) {
	project, err := engine.Open(*module, Rules(), engine.Options{})
	if err != nil {
		b.Fatal(err)
	}
	loaded, err := load.Load(b.Context(), load.Request{Dir: *module, IsProviderSDK: project.IsProviderSDK, IsLibrary: project.Catalog().IsLibrary})
	if err != nil {
		b.Fatal(err)
	}
	b.ReportAllocs()
	for b.Loop() {
		if _, err := project.Check(loaded.Packages, engine.Scope{}); err != nil {
			b.Fatal(err)
		}
	}
}
