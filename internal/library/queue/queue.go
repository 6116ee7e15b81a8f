// Package queue models publishing to a queue, and taking messages from one.
package queue

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/library/outcome"
	"github.com/idemlint/idemlint/internal/library/store"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/sym"
)

// Roles holds the models by role.
var Roles = map[catalog.Role]eval.Model{
	catalog.Publish: publish,
	catalog.Consume: consume,
	catalog.Option: func(c *eval.Call) *sym.Value {
		if c.Entry.Has(catalog.Runs) {
			store.Expire(c)
			return nil
		}
		return c.Builder()
	},
}

// message is a publish while its options are read.
type message struct {
	*eval.Call
	op  *sym.Op
	key *sym.Value
}

func publish(c *eval.Call) *sym.Value {
	f := c.Entry
	op := c.Attempt(&sym.Op{Kind: sym.Publish, Text: f.Text, Value: sym.Derive(c.Data()...), Tx: store.TransactionOf(c), Lifetime: c.Duration(c.At(f.Expiry))})
	m := &message{c, op, c.At(f.Key)}
	settings := c.AllArgs()
	if job := c.At(f.Value); f.Value != "" {
		op.Job = jobName(c.Machine, job)
		if options := c.RunHook(job); options != nil {
			settings = append(settings, options)
		}
	}
	for _, setting := range settings {
		m.applyOptions(setting)
	}
	if c.SetKey(op, m.key); op.NoKey == logic.True {
		return outcome.Results(c, op)
	}
	// Only some queues refuse a duplicate; the others drop it in silence.
	exists := c.NewOutcome(op)
	if f.Has(catalog.Refuses) {
		op.Exists = exists
	}
	results := outcome.Results(c, op)
	op.Exists = exists
	return results
}

// jobName names a job by its function, its type or its text.
func jobName(m *eval.Machine, job *sym.Value) string {
	switch v := m.Concrete(job); v.Kind {
	case sym.Function:
		return v.Member().ID()
	case sym.Text:
		return v.Text
	case sym.Symbol:
		if m.Program.Underlying(v.Type) != ir.StringType {
			break
		}
		if text := m.WiredText(v); text != sqltext.Hole {
			return text
		}
	}
	return string(m.TypeOf(job).Deref())
}

// applyOptions reads the options and the option structs in one argument.
func (m *message) applyOptions(setting *sym.Value) {
	// The program's own structs are the job's data, and hold no options.
	if m.Program.Own(m.TypeOf(setting)) {
		return
	}
	for part := range m.Open(setting).Walk(0) {
		if part.MadeBy(catalog.Option) {
			m.applyOption(m.Recall(part.Step()))
		} else if part.Kind == sym.Record {
			m.applyFields(part)
		} else if part.Kind == sym.Symbol && part.OnlyFrom(sym.FromGlobal|sym.FromParam) {
			m.applyKeptOptions(m.NodeOf(part).Member)
		}
	}
}

// applyKeptOptions reads a list of options that was made earlier, as far as their arguments are constant.
func (m *message) applyKeptOptions(home ir.Member) {
	for _, call := range m.Program.LiteralCalls(home) {
		step := &sym.Step{Entry: m.Program.Library(call.Member())}
		for _, arg := range call.Args() {
			if arg >= 0 {
				break
			}
			step.Args = append(step.Args, sym.NewLiteral(call.Func.Text(call.Func.Consts[^arg].Text)))
		}
		if step.Entry != nil && step.Entry.Does == catalog.Option && len(step.Args) == len(call.Args()) {
			m.applyOption(m.Recall(step))
		}
	}
}

func (m *message) applyOption(option *eval.Call) {
	f, op := option.Entry, m.op
	if f.Expiry != "" {
		op.Lifetime = m.Duration(option.At(f.Expiry))
	}
	if f.Table != "" {
		op.Job = m.Spell(option.At(f.Table))
	}
	if retries, ok := option.At(f.Value).Integer(); ok && f.Value != "" {
		op.Attempts = int(retries) + 1
	}
	if _, isContent := f.Key.Literal(); isContent {
		m.key = op.Value
	} else if f.Key != "" {
		m.key = option.At(f.Key)
	}
}

func (m *message) applyFields(options *sym.Value) {
	for _, name := range options.FieldNames() {
		value := options.Fields[name]
		switch f := m.Program.Library(ir.Member{Owner: options.Type, Name: name}); {
		case f == nil:
		case f.Does == catalog.Attempts:
			n, _ := value.Integer()
			m.op.Attempts = int(n)
		case f.Has(catalog.Keeps):
			if setting, ok := value.Constant(); !ok || !slices.Contains(strings.Fields(f.Text), setting) {
				m.op.Lifetime = 0
			}
		case f.Does == catalog.Option && f.Table != "":
			m.op.Job = jobName(m.Machine, value)
		case f.Does == catalog.Option && !value.IsEmpty():
			m.key = m.At(m.Entry.Value)
		}
	}
}

// consume takes messages from a queue, in a loop of the application's own.
func consume(c *eval.Call) *sym.Value {
	if acknowledgesAtOnce := c.Truth(c.At(c.Entry.Value)) == logic.True; !acknowledgesAtOnce {
		c.Emit(&sym.Op{Kind: sym.Receive, Text: c.Entry.Text})
	}
	return c.Make(func(typ ir.Type) *sym.Value {
		if typ == ir.ErrorType {
			return c.UnknownError()
		}
		return c.Symbol(sym.FromEvent|sym.FromPayload, typ)
	})
}
