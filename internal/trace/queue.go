package trace

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/logic"
)

func (c *libraryCall) publish() *Value {
	op := c.attempt(&Op{Kind: Publish, Text: c.f.Text, Value: compose(derived, c.data()...), Tx: c.transactionOf(), Exists: c.Atom()})
	op.Lifetime = c.duration(c.at(c.f.Expiry))
	key := c.at(c.f.Key)
	settings := c.flat(c.args)
	if job := c.at(c.f.Value); c.f.Value != "" {
		op.Job = c.jobName(job)
		settings = append(slices.Clone(settings), c.runHook(job)...)
	}
	for _, setting := range settings {
		for part := range c.snapshot(setting).Walk(0) {
			if carried := c.applyOption(op, part); carried != nil {
				key = carried
			}
		}
	}
	if c.setKey(op, key); op.NoKey == logic.True {
		op.Exists = logic.False
	}
	// Only some queues refuse a duplicate; the others drop it in silence.
	if !slices.Contains(c.f.Traits, catalog.One) {
		exists := op.Exists
		op.Exists = logic.False
		defer func() { op.Exists = exists }()
	}
	return c.resultsOf(op)
}

// jobName names a job by its function, its type or its text.
func (m *machine) jobName(job *Value) string {
	switch v := m.likeliest(job); v.unboxed().kind {
	case function:
		return v.unboxed().member.ID()
	case textKind:
		return v.unboxed().text
	}
	return strings.TrimPrefix(m.typeOf(job), "*")
}

// runHook calls the method of a job or a row that the catalog names, if it has one.
func (c *libraryCall) runHook(v *Value) []*Value {
	name, _ := c.f.Method.Literal()
	v = c.likeliest(v)
	if method := c.program.Method(v.typ, name); method != nil && v.kind == box {
		return []*Value{c.callMethod(v, method, nil, signature{results: "any"})}
	}
	return nil
}

// applyOption reads one part of a publish's arguments, and returns a key if it is one.
func (c *libraryCall) applyOption(op *Op, part *Value) (key *Value) {
	if step := part.call; step != nil && step.f.Does == catalog.Option {
		f := step.f
		op.Lifetime = max(op.Lifetime, c.duration(step.at(f.Expiry)))
		if f.Table != "" {
			op.Job = c.spell(step.at(f.Table))
		}
		if retries, ok := step.at(f.Value).integer(); ok && f.Value != "" {
			op.Attempts = int(retries) + 1
		}
		if _, isContent := f.Key.Literal(); isContent {
			return op.Value
		} else if f.Key != "" {
			return step.at(f.Key)
		}
	}
	if part.kind != record {
		return nil
	}
	for _, name := range part.fieldNames() {
		switch f := c.program.Library(link.Member{Owner: part.typ, Name: name}); {
		case f == nil:
		case f.Does == catalog.Attempts:
			n, _ := part.fields[name].integer()
			op.Attempts = int(n)
		case f.Does == catalog.Option && f.Table != "":
			op.Job = c.jobName(part.fields[name])
		case f.Does == catalog.Option && !part.fields[name].IsEmpty():
			key = c.at(c.f.Value)
		}
	}
	return key
}

// consume takes messages from a queue, in a loop of the application's own.
func (c *libraryCall) consume() *Value {
	if c.truth(c.at(c.f.Value)) != logic.True {
		c.emit(&Op{Kind: Receive, Text: c.f.Text})
	}
	return c.make(func(typ string) *Value {
		if typ == errorType {
			return c.unknownError(nil)
		}
		return c.symbol(FromEvent|FromPayload, typ)
	})
}

func (c *libraryCall) register() {
	job := c.at(c.f.Value)
	if c.f.Value == "" {
		if job = c.callback(); job == nil {
			return
		}
	}
	var route *Route
	if c.f.Key != "" && c.Mode == Setup {
		c.addRoute(c.routerOf(c.receiver), "", []*Value{job})
		route = c.Routes[len(c.Routes)-1]
	}
	for _, id := range c.entryPoints(job, c.f.Key == "") {
		c.emit(&Op{Kind: Register, Text: c.f.Text, Job: id, Key: c.at(c.f.Key), Route: route})
	}
}

// entryPoints lists the functions behind a registered value: itself, or its type's exported methods.
func (m *machine) entryPoints(v *Value, allMethods bool) (ids []string) {
	for _, alt := range m.callable(v) {
		types := m.wired(alt.Value).Types
		if alt.Value.kind == box {
			types = []string{alt.Value.typ}
		}
		if inner := m.likeliest(alt.Value.unboxed()); inner.kind == function {
			ids = append(ids, inner.member.ID())
			continue
		} else if inner != alt.Value && inner.kind == symbol && m.program.Type(alt.Value.typ) == nil {
			ids = append(ids, m.entryPoints(inner, allMethods)...)
		}
		for _, typ := range types {
			if t := m.program.Type(typ); t != nil {
				for _, method := range t.Methods {
					fn := m.program.Func(method.Target)
					if fn != nil && method.Name[0] <= 'Z' && (allMethods || m.program.ParamMeaning(fn, catalog.Message) != nil) {
						ids = append(ids, fn.ID)
					}
				}
			}
		}
	}
	return ids
}
