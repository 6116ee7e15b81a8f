package model

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/trace"
)

// statement is one table as one instruction writes to it.
type statement struct {
	instr *ir.Instr
	table string
}

func statementOf(op *trace.Op) statement {
	if op.Access == nil {
		return statement{}
	}
	return statement{op.Place.Instr, op.Access.Table}
}

// logStatements finds the inserts that keep a log: remarks, and those that some line runs only to report a failure.
func (e *Entry) logStatements() map[statement]bool {
	type use struct {
		statement
		from *ir.Instr
	}
	logs := map[statement]bool{}
	onFailureOnly := map[use]bool{}
	for _, op := range e.Ops {
		if isInsert(op) && !op.Access.Keyed {
			if logs[statementOf(op)] = logs[statementOf(op)] || e.isRemark(op); logs[statementOf(op)] {
				continue
			}
			key := use{statementOf(op), Blamed(op).Instr}
			if only, seen := onFailureOnly[key]; e.possible(nil, op.When) {
				onFailureOnly[key] = false
			} else if only || !seen && e.Possible(op.When, nil) {
				onFailureOnly[key] = true
			}
		}
	}
	for key, only := range onFailureOnly {
		logs[key.statement] = logs[key.statement] || only
	}
	return logs
}

// logCallers is how many functions share a best-effort insert before it counts as their log.
const logCallers = 4

// isRemark recognises a log line: its failure changes nothing, and it is either
// a sentence with no amount or written from all over the program.
func (e *Entry) isRemark(op *trace.Op) bool {
	values := valuesOf(op)
	isSentence := slices.ContainsFunc(values, func(v *trace.Value) bool { return strings.Contains(strings.TrimSpace(v.Pattern()), " ") }) &&
		!slices.ContainsFunc(values, (*trace.Value).IsAmount)
	writer := op.Place.Frame
	for writer.Func.Generated() && writer.Depth > 0 {
		writer = writer.Caller.Frame
	}
	return len(writer.Func.Results) == 0 && writer.Func != e.Root && (isSentence || len(e.model.Callers(writer.Func)) >= logCallers) && !e.possible(op, op.When, e.Refused)
}
