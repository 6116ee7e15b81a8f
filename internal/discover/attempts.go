package discover

import (
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/effect"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/sym"
)

// runsOnce reports whether a job is limited to one attempt, wherever it is
// enqueued or else on its type.
func (m *Model) runsOnce(j *Job) bool {
	onType, enqueued := m.isLimitedByType(j) || m.isLimitedByConsumer(j), false
	for _, op := range m.enqueues.Get(j.queue, func() []*sym.Op { return m.findEnqueues(j.queue) }) {
		if op.Text == j.queue && slices.Contains(j.names, op.Job) {
			if op.Attempts > 1 || op.Attempts == 0 && !onType {
				return false
			}
			enqueued = true
		}
	}
	return enqueued || onType
}

// snoozes reports whether a job may ask to be run again, which uses up no attempt.
func (m *Model) snoozes(t *effect.Trace) bool {
	return slices.ContainsFunc(m.Users(func(f *catalog.Function) bool { return f.Has(catalog.Snoozes) }), t.Entered)
}

// isLimitedByType looks for a method of the job's arguments that returns options with one attempt.
func (m *Model) isLimitedByType(j *Job) bool {
	for _, arg := range j.root.TypeArgs {
		decl := m.Decl(j.root.Type(arg))
		if decl == nil {
			continue
		}
		for _, method := range decl.Methods {
			if fn := m.Func(method.Target); fn != nil && len(fn.Params) == 1 {
				t := m.traceIf(newLane(m.forCallers), fn, isKind(sym.Limit))
				if t != nil && t.First(func(op *sym.Op) bool { return op.Kind == sym.Limit && op.Attempts == 1 }) != nil {
					return true
				}
			}
		}
	}
	return false
}

// isLimitedByConsumer reports whether the function that starts a job gives its consumer one delivery.
func (m *Model) isLimitedByConsumer(j *Job) bool {
	limitsConsumer := func(f *catalog.Function) bool { return f.Does == catalog.Attempts && f.Text == j.queue }
	return slices.ContainsFunc(m.Users(limitsConsumer), func(fn *ir.Func) bool {
		if fn != j.root && !slices.Contains(m.Takers(j.root), fn) {
			return false
		}
		t := m.traceIf(newLane(m.forCallers), fn, isKind(sym.Limit))
		return t != nil && t.First(func(op *sym.Op) bool { return op.Kind == sym.Limit && op.Text == j.queue && op.Attempts != 1 }) == nil
	})
}

// findEnqueues lists the publishes to a queue whose job is known, if any can be limited.
func (m *Model) findEnqueues(queue string) (enqueues []*sym.Op) {
	limitsAttempts := func(f *catalog.Function) bool {
		return f.Does == catalog.Attempts && f.Text == "" || f.Does == catalog.Option && f.Value != ""
	}
	if len(m.Users(limitsAttempts)) == 0 {
		return nil
	}
	publishers := m.Users(func(f *catalog.Function) bool { return f.Does == catalog.Publish && f.Text == queue })
	m.climbWith(isKind(sym.Publish), publishers, func(t *effect.Trace) (isLeftToCallers bool) {
		for _, op := range t.Ops {
			if op.Job != "" && !m.IsInterface(ir.Type(op.Job)) {
				enqueues = append(enqueues, op.Outline())
			} else {
				isLeftToCallers = isLeftToCallers || op.Value.Contains(sym.FromParam, isCallersJob)
			}
		}
		return isLeftToCallers
	})
	return enqueues
}

// isCallersJob recognises a parameter that may name a job. Text inside a row does not.
func isCallersJob(v *sym.Value) bool {
	return v.Kind == sym.Symbol && v.Source.Parent == nil && v.Source.LeftToCallers && !v.Source.Lasting
}
