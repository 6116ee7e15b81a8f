package eval

import (
	"cmp"
	"fmt"

	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// Printer returns a printer for the values and operations of a record. An atom
// is named after what it stands for, and an operation after its number in Ops.
func (r *Record) Printer() *sym.Printer {
	numbers := map[*sym.Op]int{}
	for i, op := range r.Ops {
		numbers[op] = i
	}
	branches := map[logic.Lit]int{}
	name := func(atom logic.Lit) string {
		switch described := r.Describe(atom); described.Kind {
		case Failure:
			return fmt.Sprintf("fails%d", numbers[described.Op])
		case Outcome:
			return fmt.Sprintf("finds%d", numbers[described.Op])
		default:
			branches[atom] = cmp.Or(branches[atom], len(branches)+1)
			return fmt.Sprintf("%s%d", map[AtomKind]string{Branch: "if", Typed: "if", Chosen: "uses", BadInput: "bad", ErrorTest: "is", Iterates: "loops", Empty: "empty"}[described.Kind], branches[atom])
		}
	}
	return &sym.Printer{Condition: func(l logic.Lit) string { return r.Format(l, name) }}
}
