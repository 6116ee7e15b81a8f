// Package variant rewrites a small program in ways that must not change its
// findings. It serves the tests of the rules.
//
// A rewrite edits text, guided by types. Every byte remembers where it came
// from, so a finding in a variant can be traced to a line of the original.
package variant

import (
	"fmt"
	"math/rand/v2"
)

// Kind is one way of rewriting.
type Kind struct {
	Name   string
	passes []pass
}

// A pass records its edits in the program's files, and may add or move files.
type pass func(*checked, *rand.Rand)

// Kinds lists each rewrite alone, and then all of them together.
var Kinds = []Kind{
	{"reads", []pass{addReads}},
	{"arithmetic", []pass{addArithmetic}},
	{"callers", []pass{addCallers}},
	{"layers", []pass{addLayers}},
	{"events", []pass{addEvents}},
	{"order", []pass{reorder}},
	{"names", []pass{rename}},
	{"all", []pass{addCallers, addLayers, addEvents, addReads, addArithmetic, reorder, rename}},
}

// Apply returns the rewritten program. It may be called concurrently.
func (k Kind) Apply(p *Program, libs *Libraries, random *rand.Rand) (*Program, error) {
	for i, rewrite := range k.passes {
		c, err := check(p, libs)
		if err != nil {
			return nil, fmt.Errorf("after %d of the passes of %s: %w", i, k.Name, err)
		}
		rewrite(c, random)
		p = c.edited()
	}
	return p, nil
}
