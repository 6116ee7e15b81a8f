// Package library models the code that is not in view. The catalog gives each
// known function a role, and the packages below this one play the roles: values,
// store, client, queue and server. Evaluation sees them all through eval.Library.
package library

import (
	"maps"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/effect"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/library/client"
	"github.com/idemlint/idemlint/internal/library/queue"
	"github.com/idemlint/idemlint/internal/library/server"
	"github.com/idemlint/idemlint/internal/library/store"
	"github.com/idemlint/idemlint/internal/library/values"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/sym"
)

// Models implements eval.Library. Without a Setup it is safe for concurrent use.
type Models struct {
	roles map[catalog.Role]eval.Model
	store *store.Models
	setup *server.Setup
}

// New returns the models for a program.
func New(p *link.Program) *Models {
	m := &Models{roles: map[catalog.Role]eval.Model{}, store: store.New(p)}
	for _, roles := range []map[catalog.Role]eval.Model{values.Roles, controlRoles, m.store.Roles(), client.Roles, queue.Roles, server.Roles} {
		maps.Copy(m.roles, roles)
	}
	return m
}

// Store returns the models of stores, which also know the schema.
func (m *Models) Store() *store.Models { return m.store }

// For returns models that record routes and jobs in a Setup.
func (m *Models) For(setup *server.Setup) *Models { return &Models{m.roles, m.store, setup} }

// Call implements eval.Library.
func (m *Models) Call(c *eval.Call) (results *sym.Value) {
	if c.Entry == nil {
		c.Entry = client.PromotedEntry(c)
	}
	if c.Entry != nil && c.Entry.Has(catalog.TakesContext) {
		supplyContext(c)
	}
	switch {
	case c.ID == "":
		results = callMadeFunction(c)
	case c.Entry == nil:
		results = store.RunUnlisted(c)
	case c.Mode == eval.Setup && server.Registers(c.Entry):
		if m.setup == nil {
			c.Boundary.NeedCaller()
		}
		results = m.setup.Register(c)
	case m.roles[c.Entry.Does] != nil:
		results = m.roles[c.Entry.Does](c)
	}
	if results == nil {
		return unknown(c)
	}
	return results
}

// supplyContext gives a context to a call that has none, so that one entry numbers the arguments of both forms.
func supplyContext(c *eval.Call) {
	first := c.Representative(c.Arg(0))
	isFrameworksContext := first.Kind == sym.Box && (c.Program.Meaning(first.Type) != nil || c.Program.Method(first.Type, "Deadline") != nil)
	if !c.IsContext(c.Arg(0)) && !isFrameworksContext {
		c.Args = append([]*sym.Value{sym.NewScope(sym.Nil, sym.Nil, sym.Nil)}, c.Args...)
	}
}

// callMadeFunction calls a function that a library made: an iterator, or a handler.
func callMadeFunction(c *eval.Call) *sym.Value {
	if c.Receiver.MadeBy(catalog.Each) {
		return iterate(c)
	}
	return server.CallHandler(c)
}

// Field implements eval.Library.
func (m *Models) Field(machine *eval.Machine, part *sym.Value) *sym.Value {
	source := part.Source
	if f := machine.Program.Library(source.Member); f != nil && (f.Does == catalog.Fresh || f.Does == catalog.Schedule) {
		return machine.FreshFrom(f)
	} else if f != nil && f.Does == catalog.Stable {
		part.NonEmpty = true
	} else if v := store.OutcomeField(machine, part, f); v != nil {
		return v
	} else if v := store.ReferenceField(machine, part, f); v != nil {
		return v
	}
	if v := server.InputField(machine, part); v != nil {
		return v
	}
	if shape := source.Parent.Shape(); shape != nil && shape.Fields[source.Member.Name] != nil {
		return server.Thaw(machine, shape.Fields[source.Member.Name], part.Type, source.Node)
	}
	if !part.From(sym.FromStore | sym.FromEvent) {
		return part
	}
	declared := machine.Program.Field(source.Member)
	if declared.Embedded || part.From(sym.FromEvent) && server.IsEmbedded(machine.Program.Program, part) || machine.Program.Means(part.Type, catalog.ModelBase) {
		return part
	}
	store.NameColumn(part, declared)
	return server.EventField(machine, part, declared)
}

// Assign implements eval.Library.
func (m *Models) Assign(machine *eval.Machine, field *sym.Cell, v *sym.Value) {
	store.AssignInMemory(machine, field, v)
	switch f := machine.Program.Library(field.Field); {
	case f == nil:
	case f.Does == catalog.CardData:
		provider := machine.Program.Catalog.ProviderOf(string(field.Field.Owner))
		machine.Emit(&sym.Op{Kind: sym.CardData, Text: f.Text, Value: machine.Snapshot(v), Provider: provider})
	case f.Does == catalog.Attempts:
		n, _ := v.Integer()
		machine.Emit(&sym.Op{Kind: sym.Limit, Text: f.Text, Attempts: int(n)})
	case f.Does == catalog.Route && machine.Mode == eval.Setup:
		if m.setup == nil {
			machine.Boundary.NeedCaller()
		}
		m.setup.Mount(v)
	}
}

// Map implements eval.Library.
func (m *Models) Map(machine *eval.Machine, use eval.MapUse) *sym.Value {
	server.NoteFieldInMap(machine, use)
	if header := server.HeaderInMap(machine, use); header != nil {
		return header
	}
	if field := store.FieldOfDocument(machine, use); field != nil {
		return field
	}
	return store.UseMemory(machine, use)
}

// Instantiate implements eval.Library.
func (m *Models) Instantiate(machine *eval.Machine, typeArg ir.Type, args []*sym.Value) {
	server.ReceiveAs(machine, typeArg, args)
}

// Arguments makes the arguments of a root.
func Arguments(m *eval.Machine, fn *ir.Func) (args []*sym.Value) {
	isJob := m.Mode == eval.Delivery && !m.Program.TakesRequest(fn)
	for i := range fn.Inputs() {
		v := eval.Parameter(fn, i)
		isReceiver := i == 0 && fn.Method
		v.Source.Lasting, v.Source.LeftToCallers = isReceiver, m.Mode == eval.Caller
		switch {
		case i >= len(fn.Params):
		case server.IsIncoming(m, fn, v.Type):
			v = server.Request(m, v.Type)
		case v.Type == eval.ContextType:
			v.Origins |= sym.FromContext
		case isJob && !isReceiver && server.FillRequestField(m, v):
		case isJob && !isReceiver && carriesData(m.Program.Program, v.Type):
			v.Origins = sym.FromEvent | sym.FromPayload
		}
		args = append(args, v)
	}
	return args
}

// carriesData tells a job's arguments from the services that it is handed.
func carriesData(p *link.Program, typ ir.Type) bool {
	return typ != ir.FuncType && !p.IsInterface(typ) || p.Means(typ, catalog.Message)
}

// Conclude works out what needs a whole trace: which writes add to a stored
// value, how long records last, which calls move money, and how the delivery is answered.
func Conclude(t *effect.Trace) {
	store.Conclude(t)
	client.Conclude(t)
	if t.Mode.Delivers() {
		server.Conclude(t)
	}
}
