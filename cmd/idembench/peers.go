package main

import (
	"os"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/passes/buildssa"
	"golang.org/x/tools/go/analysis/singlechecker"
)

// peerVar makes idembench act as one of the two peers that no one publishes.
const peerVar = "IDEMBENCH_PEER"

type emptyFact struct{}

func (*emptyFact) AFact() {}

// runAsPeer does not return if peerVar names a peer.
func runAsPeer() {
	idle := &analysis.Analyzer{
		Name: "idle",
		Doc:  "has no rules",
		Run:  func(*analysis.Pass) (any, error) { return nil, nil },
	}
	switch os.Getenv(peerVar) {
	case "ssa":
		idle.Requires = []*analysis.Analyzer{buildssa.Analyzer}
		idle.FactTypes = []analysis.Fact{new(emptyFact)}
		singlechecker.Main(idle)
	case "idle":
		singlechecker.Main(idle)
	}
}
