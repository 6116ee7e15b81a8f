package eval

import (
	"time"

	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/sym"
)

func (m *Machine) binary(operator string, typ ir.Type, a, b *sym.Value) *sym.Value {
	kind := Branch
	if m.IsInLoopHeader() {
		kind = Iterates
	}
	switch operator {
	case "==", "!=":
		return sym.NewBool(m.Equal(a, b).Is(operator == "=="), a, b)
	case "<", ">=":
		return sym.NewBool(m.less(a, b, kind).Is(operator == "<"), a, b)
	case ">", "<=":
		return sym.NewBool(m.less(b, a, kind).Is(operator == ">"), a, b)
	}
	if operator == "+" && (m.Program.Underlying(typ) == ir.StringType || a.Kind == sym.Text || b.Kind == sym.Text) {
		m.Work((len(a.Text) + len(b.Text)) / 64)
		return sym.Concatenate(a, b)
	}
	x, aKnown := a.Integer()
	y, bKnown := b.Integer()
	switch {
	case aKnown && bKnown && operator == "+":
		return sym.NewNumber(x + y)
	case aKnown && bKnown && operator == "-":
		difference := sym.NewNumber(x - y)
		difference.FromLength = a.FromLength
		return difference
	case aKnown && bKnown && operator == "*":
		return sym.NewNumber(x * y)
	case operator == "+" || operator == "-":
		return sym.Compose(sym.Sum, a, b)
	case operator == "/" && bKnown && isDaysInSeconds(y):
		return m.Coarsened(a)
	}
	return sym.Derive(a, b)
}

// isDaysInSeconds recognises the divisor that turns Unix time into days or weeks.
// A larger multiple of a day's seconds is as likely to be an hour in smaller units.
func isDaysInSeconds(n int64) bool {
	const day, week = int64(24 * time.Hour / time.Second), 7
	return n >= day && n%day == 0 && n <= week*day
}

// Coarsened is a time that was cut to a day or more.
func (m *Machine) Coarsened(v *sym.Value) *sym.Value {
	if !v.IsFresh() {
		return sym.Derive(v)
	}
	day := m.Fresh("the clock, cut to the day or coarser")
	day.Source.Coarse = true
	return day
}

// newCounter returns the counter of the current loop.
func (m *Machine) newCounter(typ ir.Type) *sym.Value {
	counter := m.Symbol(sym.FromLoop, typ)
	counter.Source.Counter = true
	return counter
}

// counted recognises n++ on a variable that outlives an iteration or a call,
// and otherwise returns v, the sum that is stored in it.
func (m *Machine) counted(variable *sym.Cell, v *sym.Value) *sym.Value {
	if v.Kind == sym.Number && m.IsRepeated(variable) {
		return m.newCounter(ir.IntType)
	}
	// A caller's row may be stored afterwards; a service or a package-level variable is not.
	owner := variable.Top().Value
	isStep := v.Kind == sym.Sum && v.Args[1].Text == "1"
	if isStep && owner.Kind == sym.Symbol && owner.OnlyFrom(sym.FromParam|sym.FromGlobal) && m.outlivesCalls(owner, map[*sym.Value]bool{}) {
		return m.Fresh("a process counter")
	}
	return v
}
