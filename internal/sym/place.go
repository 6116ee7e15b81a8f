package sym

import (
	"slices"

	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/logic"
)

// Frame is one activation of a function.
type Frame struct {
	Func *ir.Func
	// Caller is where it was called. Its Frame is nil for the outermost function.
	Caller Place
	Depth  int
	// Detached means that a library holds the function and may call it at any time.
	Detached bool
	// Middleware means that a router runs it, or a caller, on the way to a handler.
	Middleware bool
}

// Place is an instruction in a frame.
type Place struct {
	Frame *Frame
	Instr *ir.Instr
}

// Site forgets which activation it was.
func (p Place) Site() link.Site { return link.Site{Func: p.Frame.Func, Instr: p.Instr} }

// Path lists the calls from the outermost function down to the place itself.
func (p Place) Path() (path []Place) {
	if p.Frame != nil {
		path = make([]Place, 0, p.Frame.Depth+1)
	}
	for ; p.Frame != nil; p = p.Frame.Caller {
		path = append(path, p)
	}
	slices.Reverse(path)
	return path
}

// IsOtherCalleeThan reports whether two places lie in different implementations behind one call.
func (p Place) IsOtherCalleeThan(other Place) bool {
	path, otherPath := p.Path(), other.Path()
	for i := range min(len(path), len(otherPath)) {
		if path[i].Instr != otherPath[i].Instr {
			return path[i].Frame.Func != otherPath[i].Frame.Func
		}
	}
	return false
}

// Loop is one run of a loop, or of a retry helper.
type Loop struct {
	Outer *Loop
	// Helper marks a library's retry helper.
	Helper bool
	// Continues is the condition under which there is another iteration.
	Continues logic.Lit
	// Carries means that it changes text or memory from one iteration to the
	// next, which a single pass does not show.
	Carries bool
	// picks holds the values that its counter selected, and picked, as far as it was asked for, all that they are made of.
	picks  []*Value
	picked map[*Value]bool
	// Unrolled means that it ran once for each element of a known list. Filled
	// is the loop that appended them, if one did.
	Unrolled bool
	Filled   *Loop
	// Started is the time when it began, as in Cell.BornAt.
	Started int
}

// Within reports whether the loop is outer, or nested in it.
func (l *Loop) Within(outer *Loop) bool {
	for ; l != nil; l = l.Outer {
		if l == outer {
			return true
		}
	}
	return false
}

// Repeating is the loop that decides how often the body runs: the one that filled
// its list, if a round stands for any number of elements, and otherwise itself.
func (l *Loop) Repeating() *Loop {
	if l.Unrolled && l.Filled != nil && !l.Filled.Unrolled {
		return l.Filled
	}
	return l
}

// NotePick records that the loop's counter selected a value from a list.
func (l *Loop) NotePick(v *Value) { l.picks = append(l.picks, v) }

// hasPicked reports whether a symbol, which some loop made, is a part of what the counter selected.
// Few loops are ever asked, so the picks are walked only then.
func (l *Loop) hasPicked(symbol *Value) bool {
	if len(l.picks) > 0 {
		if l.picked == nil {
			l.picked = map[*Value]bool{}
		}
		for _, source := range Derive(l.picks...).Sources() {
			l.picked[source] = source.Loop != nil
		}
		l.picks = nil
	}
	return l.picked[symbol]
}
