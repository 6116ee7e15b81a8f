package sym

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
)

// This file writes values and operations as text, for tests and debugging.

var originNames = strings.Fields("param global request header event payload store provider fresh context loop error mac opaque unknown")

func (o Origin) String() string {
	var names []string
	for bit, name := range originNames {
		if o&(1<<bit) != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, "+")
}

var opNames = strings.Fields("call store mail post publish opaque unreadable receive verify answer begin commit no-change lock unlock expire wait card limit doomed send-batch session declare")

func (k OpKind) String() string { return opNames[k] }

var verbNames = map[sqltext.Verb]string{sqltext.Select: "read", sqltext.Insert: "insert", sqltext.Update: "update", sqltext.Delete: "delete"}

// VerbName says in a word what the access does.
func (a *Access) VerbName() string { return verbNames[a.Verb] }

// Printer writes the values and operations of one circuit.
type Printer struct {
	// Condition writes a condition.
	Condition func(logic.Lit) string
	printed   map[*Value]bool
}

// Value writes a value. A part that it holds twice is written once.
func (p *Printer) Value(v *Value) string {
	p.printed = map[*Value]bool{}
	return p.value(v)
}

func (p *Printer) list(values []*Value, separator string) string {
	var texts []string
	for _, v := range values {
		texts = append(texts, p.value(v))
	}
	return strings.Join(texts, separator)
}

func (p *Printer) value(v *Value) string {
	if p.printed[v] && len(v.Args) > 0 && v.Kind != Symbol {
		return "…"
	}
	p.printed[v] = true
	switch v.Kind {
	case Zero:
		return "nil"
	case Text:
		return fmt.Sprintf("%q", v.Text)
	case Number:
		return v.Text
	case Bool:
		return p.Condition(v.Cond)
	case Choice:
		return fmt.Sprintf("(%s ? %s)", p.Condition(v.Cond), p.list(v.Args, " : "))
	case Symbol:
		return p.symbol(v)
	case Pointer:
		return "&" + link.Short(string(v.Cell.Type))
	case Record:
		var fields []string
		for _, name := range v.FieldNames() {
			fields = append(fields, name+": "+p.value(v.Fields[name]))
		}
		return fmt.Sprintf("%s{%s}", p.value(v.Args[0]), strings.Join(fields, ", "))
	case Box:
		return p.value(v.Args[0])
	case Function:
		return link.Short(v.Member().ID())
	case Concat:
		return p.list(v.Args, " ~ ")
	case Fault:
		return fmt.Sprintf("error(%s)", strings.TrimSpace(v.Text+" "+p.list(v.Args, ", ")))
	}
	name := map[Kind]string{Collection: "items", Sum: "sum", Length: "len", Derived: "f", Scope: "context"}[v.Kind]
	return fmt.Sprintf("%s(%s)", name, p.list(v.Args, ", "))
}

func (p *Printer) symbol(v *Value) string {
	switch s := v.Source; {
	case s.Parent != nil:
		return p.value(s.Parent) + "." + link.Short(s.Member.Name)
	case v.IsInput():
		return fmt.Sprintf("in%d", s.Foreign.Slot)
	case s.Foreign != nil:
		return fmt.Sprintf("out%d.%d", s.Foreign.Call, s.Foreign.Slot)
	default:
		return "<" + strings.TrimSpace(v.Origins.String()+" "+s.Text+s.Column) + ">"
	}
}

// Op writes what an operation does, and with which data.
func (p *Printer) Op(op *Op) string {
	words := []string{op.Kind.String()}
	add := func(when bool, format string, args ...any) {
		if when {
			words = append(words, fmt.Sprintf(format, args...))
		}
	}
	if a := op.Access; op.Kind == StoreAccess {
		words = []string{a.VerbName(), a.Table}
		for _, set := range a.Set {
			add(set.Additive, "%s+=%s", set.Column, p.Value(set.Value))
			add(!set.Additive, "%s=%s", set.Column, p.Value(set.Value))
		}
		for _, c := range a.Where {
			add(true, "where %s%s%s", c.Column, []string{"?", "=", "!=", "<", ">", " has ", " lacks "}[c.Operator], p.Value(Gather(c.Values...)))
		}
		add(a.Conflict != sqltext.Fail, "%s", []string{"", "or-ignore", "or-overwrite"}[a.Conflict])
		add(a.Locks, "locking")
	}
	add(op.Text != "", "%q", op.Text)
	if op.Provider != nil {
		add(true, "of %s", op.Provider.Name)
	}
	if op.Key != nil {
		add(true, "key=%s", p.Value(op.Key))
	}
	if op.Kind == Answer {
		add(true, "%s", p.Value(op.Value))
	}
	add(op.Lifetime > 0, "for %v", op.Lifetime)
	add(op.Tx != nil, "in-transaction")
	add(op.InMemory, "in-memory")
	add(op.Async, "async")
	return strings.Join(words, " ")
}

// Lines writes the line of each call on the way to a place.
func (p Place) Lines() string {
	var lines []string
	for _, step := range p.Path() {
		lines = append(lines, strconv.Itoa(step.Site().Position().Line))
	}
	return strings.Join(lines, ">")
}
