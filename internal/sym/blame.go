package sym

import (
	"slices"

	"github.com/idemlint/idemlint/internal/ir"
)

// This file picks the line that a finding sits on.

// Blamed is the place on the way to p that a finding should sit on: the call in
// the outermost hand-written function that is not middleware, or in a literal inside it.
func (p Place) Blamed() Place {
	path := p.Path()
	first := max(0, slices.IndexFunc(path, func(p Place) bool { return !p.Frame.Middleware && !p.Frame.Func.Generated() }))
	// A literal that calls a function it was handed is a wrapper; the work is that function's.
	for first+1 < len(path) && path[first].Instr.Op == ir.CallValue && path[first].Frame.Func.IsLiteral() {
		first++
	}
	return Within(path[first:])
}

// Within is the last place of a path that lies in the declared function where it starts.
func Within(path []Place) Place {
	best := path[0]
	for _, p := range path {
		if ir.Declared(p.Frame.Func.ID) == ir.Declared(best.Frame.Func.ID) {
			best = p
		}
	}
	return best
}

// Meeting is the call towards p in the innermost hand-written function that also holds its cause.
func (p Place) Meeting(cause Place) Place {
	causes := map[*Frame]bool{}
	for _, step := range cause.Path() {
		causes[step.Frame] = true
	}
	path, best := p.Path(), 0
	for i, step := range path {
		if causes[step.Frame] && !step.Frame.Func.Generated() {
			best = i
		}
	}
	if path[best].Frame.Middleware {
		return p.Blamed()
	}
	return Within(path[best:])
}
