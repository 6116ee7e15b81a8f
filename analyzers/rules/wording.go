package rules

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/delivery"
	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file names operations and their harm.

var prepositions = map[sqltext.Verb]string{sqltext.Select: " of ", sqltext.Insert: " into ", sqltext.Update: " of ", sqltext.Delete: " from "}

// subjectOf identifies an operation in baselines, so it must not be reworded.
func subjectOf(op *sym.Op) string {
	switch {
	case op.Kind == sym.StoreAccess:
		return op.Access.VerbName() + " " + op.Access.Table
	case op.Request != nil:
		return op.Request.Call
	case op.Kind == sym.Publish:
		return "publish"
	case op.Kind == sym.Mail || op.Kind == sym.Post:
		return "send"
	case op.Kind == sym.CardData:
		return "card"
	}
	return "call"
}

// named is an operation as a noun phrase.
func named(op *sym.Op) string {
	switch op.Kind {
	case sym.StoreAccess:
		return "the " + op.Access.VerbName() + prepositions[op.Access.Verb] + op.Access.Table
	case sym.ProviderCall:
		return op.Provider.Name + "'s " + op.Request.Call
	case sym.Publish:
		return "the hand-off to " + op.Text
	case sym.Begin:
		return "the start of the transaction"
	case sym.Opaque:
		return "the call to " + op.Text
	case sym.Unreadable:
		return op.Text
	}
	return "the " + op.Text
}

// does is an effect as a verb phrase.
func does(e *delivery.Effect) string {
	switch e.Kind {
	case delivery.Increment:
		for _, a := range slices.Concat(e.Access.Set, e.Access.ConflictSet) {
			if isNamed := a.Column != sym.SomeColumn && (!e.Access.Keyed || a.Column != sym.ValueColumn); a.Additive && isNamed {
				return "adds to " + e.Access.Table + "." + a.Column
			}
		}
		return "adds to " + e.Access.Table
	case delivery.HandOff:
		return "publishes to " + e.Text
	}
	if e.IsInsert() {
		return "inserts into " + e.Access.Table
	}
	if e.Op.Kind == sym.Mail || e.Op.Kind == sym.Post {
		return "sends the " + e.Text
	}
	return "runs " + named(e.Op)
}

// doesNamed is does for a sentence that has named the effect already.
func doesNamed(e *delivery.Effect) string {
	if e.Op.Kind == sym.Mail || e.Op.Kind == sym.Post {
		return "sends it"
	}
	return does(e)
}

// repeat completes "a retry ..." for a provider call.
func repeat(c *sym.Request) string {
	switch {
	case c.Reduced:
		return c.Otherwise
	case c.Repeat != "":
		return c.Repeat
	case c.Class == catalog.Money:
		return "moves the money again"
	case c.Class == catalog.Harmless:
		return "runs it again"
	}
	return "creates another"
}

func levelOf(class catalog.Class) finding.Level {
	switch class {
	case catalog.Money:
		return finding.Error
	case catalog.Duplicate:
		return finding.Warning
	}
	return finding.Note
}

// span writes a duration without its zero units.
func span(d time.Duration) string {
	s := d.Round(time.Second).String()
	if strings.HasSuffix(s, "m0s") {
		s = strings.TrimSuffix(s, "0s")
	}
	if strings.HasSuffix(s, "h0m") {
		s = strings.TrimSuffix(s, "0m")
	}
	return s
}

// worded gives a finding its level and its two sentences.
func worded(f finding.Finding, level finding.Level, remedy, problem string, args ...any) *finding.Finding {
	f.Level, f.Problem, f.Remedy = level, fmt.Sprintf(problem, args...), remedy
	return &f
}

// called names a line by the program's function that it calls, or else by its operation.
func called(line sym.Place, op *sym.Op) string {
	for _, p := range op.Place.Path() {
		if p.Frame.Caller.Instr == line.Instr && !p.Frame.Func.IsLiteral() {
			return link.Short(p.Frame.Func.ID)
		}
	}
	return named(op)
}
