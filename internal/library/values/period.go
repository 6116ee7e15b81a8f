package values

import (
	"time"

	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file follows times that are cut to a period, such as the hour or the day.

// periodMark is the Text of a time that was cut to less than a day.
const periodMark = "a period"

// IsPeriod reports whether a value is a time that was cut to a period. It is the same throughout that period.
func IsPeriod(v *sym.Value) bool {
	return v.Kind == sym.Derived && v.Text == periodMark || v.Kind == sym.Symbol && v.Source.Coarse
}

func coarsen(c *eval.Call) *sym.Value {
	const day = 24 * time.Hour
	moment, unit := c.Snapshot(c.At("recv")), c.At(c.Entry.Value)
	switch {
	case c.Entry.Value == "" || hides(unit, day):
		return c.Make(func(typ ir.Type) *sym.Value { return cutToDay(c.Machine, moment, typ) })
	case hides(unit, time.Minute):
		period := sym.Derive(moment, unit)
		period.Text, period.Type = periodMark, c.Results
		return period
	}
	return nil
}

// cutToDay waits for the trace where another function holds the time, which may be the clock.
func cutToDay(m *eval.Machine, moment *sym.Value, typ ir.Type) *sym.Value {
	if moment.IsFresh() || !moment.Contains(0, eval.IsRemote) {
		return m.Coarsened(moment)
	}
	return m.Postpone(moment.Origins, typ, func(m *eval.Machine, operands []*sym.Value) *sym.Value {
		return m.Coarsened(operands[0])
	}, moment)
}

// hides reports whether a duration or a time layout drops all that is finer than a span.
func hides(unit *sym.Value, span time.Duration) bool {
	if n, ok := unit.Integer(); ok {
		return time.Duration(n) >= span
	}
	layout, ok := unit.Constant()
	start := time.Date(2001, time.February, 3, 0, 0, 0, 0, time.UTC)
	return ok && start.Format(layout) == start.Add(span-time.Nanosecond).Format(layout)
}
