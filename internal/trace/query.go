package trace

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
)

const hole = sqltext.Hole

// useStore plays the roles that touch a store. It returns nil for others.
func (c *libraryCall) useStore() *Value {
	switch f := c.f; f.Does {
	case catalog.Query:
		if f.Has(catalog.Runs) {
			return c.runQuery()
		}
		return c.step()
	case catalog.Expression, catalog.Filter:
		return c.step()
	case catalog.Unique:
		c.declareUnique()
		return c.step()
	case catalog.Outcome:
		return c.readOutcome()
	case catalog.Begin:
		tx := c.begin()
		return c.make(func(typ string) *Value {
			if typ == errorType {
				return c.errorOf(tx.tx)
			}
			return tx
		})
	case catalog.Commit:
		return c.resultsOf(c.attempt(&Op{Kind: Commit, Tx: c.receiver.tx, Text: "commit"}))
	case catalog.Transaction:
		return c.transaction()
	case catalog.Lock:
		return c.resultsOf(c.attempt(&Op{Kind: Lock, Exists: c.Atom(), InMemory: f.Has(catalog.Memory)}))
	case catalog.Unlock:
		c.emit(&Op{Kind: Unlock})
		return c.unknownResults(c.signature, FromUnknown, nil)
	case catalog.Claim:
		return c.resultsOf(c.access(c.keyed(link.Short(c.id), sqltext.Insert, c.claimAction(), c.at(f.Key), zero), &Op{Lifetime: c.duration(c.at(f.Expiry))}))
	case catalog.Unreadable:
		op := c.attempt(&Op{Kind: Unreadable, Text: link.Short(c.id), Value: compose(derived, c.data()...)})
		c.fillEmptyTargets([]*Value{c.opaqueRow(op, "")})
		return c.resultsOf(op)
	}
	return nil
}

// claimAction says how a team's own guard reports a duplicate: by its boolean, or else by its error.
func (c *libraryCall) claimAction() sqltext.Action {
	if strings.Contains(c.results, "bool") {
		return sqltext.Ignore
	}
	return sqltext.Fail
}

// step returns a builder that remembers this call, for the query that ends the chain.
func (c *libraryCall) step() *Value {
	v := c.derive(strings.Split(c.results, ",")[0], c.data())
	v.call, v.loop = c, nil
	if builder := c.receiver; builder != nil && c.f.Has(catalog.Mutates) {
		if builder = c.likeliest(builder).unboxed(); builder.kind == derived {
			builder.later = append(builder.later, c)
			v = builder
		}
	}
	return c.make(func(typ string) *Value {
		if typ == errorType {
			return c.unknownError(nil)
		}
		return v
	})
}

// chain lists the steps that built a value, first to last, and what they started from.
func (m *machine) chain(v *Value) (steps []*libraryCall, root *Value) {
	for v != nil {
		if v = m.likeliest(v).unboxed(); v.kind == pointer && v.cell.parent != nil {
			v = v.cell.top().value // an embedded part of the handle
		}
		if v.kind == symbol && v.Source.parent != nil && v.Source.parent.call != nil {
			v = v.Source.parent
		}
		if v.call == nil {
			return steps, v
		}
		steps = slices.Concat([]*libraryCall{v.call}, v.later, steps)
		v = v.call.receiver
	}
	return steps, zero
}

// query gathers what the steps of a chain say.
type query struct {
	*libraryCall
	Access
	verb     catalog.Verb
	model    *Value
	row      *Value // the struct that is written
	into     []*Value
	sql      *libraryCall
	one      bool
	lifetime time.Duration
}

func (c *libraryCall) runQuery() *Value {
	q := &query{libraryCall: c}
	c.runHook(c.at(c.f.Model))
	steps, root := c.chain(c.receiver)
	for _, arg := range c.flat(c.args) {
		if options, _ := c.chain(arg); len(options) > 0 && options[0].f.Does == catalog.Query {
			steps = append(steps, options...)
		}
	}
	for _, step := range append(steps, c) {
		q.apply(step)
	}
	op := &Op{Tx: c.transactionOf(), InMemory: c.f.Has(catalog.Memory), one: q.one}
	switch {
	case q.sql != nil:
		op = q.runSQL(op)
	case c.f.Key != "":
		op = q.runKeyed(op, root)
	default:
		op = q.runBuilt(op, root)
	}
	if q.row != nil && op.Access != nil && op.Access.Verb == sqltext.Insert {
		c.fillGeneratedID(q.row, op)
	}
	if c.f.Has(catalog.Queued) {
		op.Fails = logic.False // whatever sends the queue returns the error
	}
	c.fill(op, q.into)
	return c.resultsOf(op)
}

func (q *query) apply(step *libraryCall) {
	f := step.f
	if f.Text != "" && !strings.Contains(strings.ToLower(q.spell(step.at(f.Value))), strings.ToLower(f.Text)) {
		if f.Key != "" {
			q.verb, q.Conflict = f.Verb, sqltext.Overwrite
		}
		return
	}
	q.lifetime = max(q.lifetime, q.duration(step.at(f.Expiry)))
	q.one = q.one || f.Has(catalog.One)
	q.Locks = q.Locks || f.Has(catalog.Locks)
	q.FakeLock = q.FakeLock || f.Has(catalog.FakeLock)
	if f.Has(catalog.Ignores) {
		q.Conflict = sqltext.Ignore
	} else if f.Has(catalog.Overwrites) {
		q.Conflict = sqltext.Overwrite
	}
	if f.Verb == catalog.Increment && f.Column != "" {
		q.Set = append(q.Set, Assignment{Column: q.spell(step.at(f.Column)), Value: compose(derived, step.data()[1:]...), Additive: true})
	} else if f.Verb != "" && (f.Verb != catalog.Read || q.verb == "") {
		q.verb = f.Verb
	}
	if f.SQL != "" && step.at(f.SQL).call == nil {
		q.sql = step
	} else if f.SQL == "recv" {
		q.sql = &libraryCall{q.machine, step.id, f, step.at(f.SQL).call.at(step.at(f.SQL).call.f.SQL), step.args, step.signature}
	}
	if f.Table != "" && len(step.from(f.Table)) > 0 {
		names := q.operands(step.from(f.Table)[0])
		q.Table = cmp.Or(tableName(q.spell(names[len(names)-1])), q.Table)
	}
	if start, _ := f.Model.Split(); start == catalog.AtResult {
		q.Table = cmp.Or(q.Table, q.program.ModelTable(strings.Split(step.results, ",")[0]))
	} else if models := step.from(f.Model); len(models) > 0 && q.model == nil {
		q.model = models[0]
	}
	if into := step.from(f.Into); len(into) > 0 {
		if q.into = into[:1]; f.Into == "arg2" && step.variadic && f.Where == "" && f.SQL == "" {
			q.into = into
		}
	}
	if f.Key == "" && f.Text == "" {
		for _, clause := range step.from(f.Value) {
			q.applyClause(clause)
		}
	}
	q.applyWhere(step)
	q.applySet(step)
}

func tableName(s string) string {
	s, _, _ = strings.Cut(strings.TrimSpace(s), " ")
	return strings.ToLower(strings.Trim(s[strings.LastIndexByte(s, '.')+1:], "\"`"+hole))
}

func (q *query) applyClause(clause *Value) {
	switch typ := q.typeOf(clause); {
	case q.program.Means(typ, catalog.RowLock):
		q.Locks = !strings.Contains(strings.ToUpper(q.spell(q.fieldPath(clause, "Strength"))), "SHARE")
	case q.program.Means(typ, catalog.OnConflict):
		if q.Conflict = sqltext.Overwrite; q.truth(q.fieldPath(clause, "DoNothing")) == logic.True {
			q.Conflict = sqltext.Ignore
		}
		columns, _ := q.elements(q.fieldPath(clause, "Columns"))
		for _, column := range columns {
			q.ConflictColumns = append(q.ConflictColumns, q.spell(q.fieldPath(column, "Name")))
		}
		updates, _ := q.pairs(q.fieldPath(clause, "DoUpdates"))
		for _, p := range updates {
			q.ConflictSet = append(q.ConflictSet, q.assignment(p.name, p.value))
		}
	}
}

// runBuilt runs a query that an ORM or a builder put together.
func (q *query) runBuilt(op *Op, root *Value) *Op {
	if q.model != nil {
		q.Table = cmp.Or(q.Table, q.program.ModelTable(q.typeOf(q.model)))
	}
	if q.Table == "" && q.f.Has(catalog.Document) {
		q.Table = q.storeName(root)
	}
	stored := q.model != nil && !q.isNew(q.model)
	if q.verb == catalog.Save {
		if q.verb = catalog.Update; !stored {
			q.verb = catalog.Insert
			if id := q.fieldPath(q.model, "ID"); !id.IsEmpty() {
				q.Conflict = sqltext.Overwrite
			}
		}
	}
	if q.Table == "" && slices.ContainsFunc(q.Set, func(a Assignment) bool { return a.Additive }) {
		q.Table = "a table" // which one is not known, but what a repeat does is
	}
	if q.Verb = verbs[q.verb]; q.Verb == sqltext.Unknown || q.Table == "" {
		op.Kind, op.Text, op.Value = Unreadable, link.Short(q.id), compose(derived, q.data()...)
		return q.attempt(op)
	}
	if q.verb == catalog.Count {
		q.outputs = []sqltext.Output{{Kind: sqltext.Count}}
	}
	if q.row != nil {
		q.setRow(q.row)
	} else if q.Verb == sqltext.Insert && len(q.Set) == 0 {
		q.SetsMore = true
	}
	switch {
	case q.Verb == sqltext.Update && q.Conflict == sqltext.Overwrite:
		q.upsert()
	case q.Verb == sqltext.Insert && len(q.Where) > 0 && q.Conflict == sqltext.Ignore:
		// Find or create: a lookup, and an insert only if it finds nothing.
		lookup := q.access(&Access{Verb: sqltext.Select, Table: q.Table, Where: q.Where}, &Op{Tx: op.Tx})
		for _, c := range q.Where {
			q.Set = append(q.Set, Assignment{Column: c.Column, Value: compose(derived, c.Values...)})
		}
		q.Conflict, q.Where = sqltext.Fail, nil
		return q.unless(lookup, op)
	}
	op.Lifetime = q.lifetime
	return q.access(&q.Access, op)
}

// unless runs the query's insert when a lookup found nothing.
func (q *query) unless(lookup, op *Op) *Op {
	q.access(&q.Access, op)
	op.When, op.returned = q.And(op.When, lookup.Exists.Not()), q.And(op.returned, lookup.Exists.Not())
	lookup.Fails = logic.False // the caller sees one error, the insert's
	return op
}

var verbs = map[catalog.Verb]sqltext.Verb{
	catalog.Read: sqltext.Select, catalog.Count: sqltext.Select, catalog.Insert: sqltext.Insert,
	catalog.Update: sqltext.Update, catalog.Increment: sqltext.Update, catalog.Delete: sqltext.Delete,
}

// isNew reports whether a row was made by this code and not read from the store.
func (m *machine) isNew(row *Value) bool {
	for v := m.likeliest(m.snapshot(row)).unboxed(); ; v = m.likeliest(v.args[0]).unboxed() {
		if v.kind != record {
			return v.kind == zeroKind || v.kind == collection
		}
	}
}

// upsert turns a document store's update-or-insert into an insert on its filter.
func (q *query) upsert() {
	q.Verb, q.Keyed, q.ConflictSet = sqltext.Insert, true, q.Set
	for _, c := range q.Where {
		if c.Operator == sqltext.Equal && len(c.Values) == 1 {
			q.Set = append(q.Set, Assignment{Column: c.Column, Value: c.Values[0]})
			q.ConflictColumns = append(q.ConflictColumns, c.Column)
		} else {
			q.ConflictWhere = append(q.ConflictWhere, c)
		}
	}
	if q.Where = nil; len(q.ConflictSet) == 0 {
		q.Conflict = sqltext.Ignore
	}
}

// access emits a store operation.
func (m *machine) access(a *Access, op *Op) *Op {
	op.Kind, op.Access, op.Exists = StoreAccess, a, m.Atom()
	if op.InMemory {
		m.emit(op).returned = logic.True
	} else {
		m.attempt(op)
	}
	switch {
	case a.Verb == sqltext.Insert && (a.Conflict == sqltext.Ignore || len(a.ConflictWhere) > 0):
		op.returned = op.Exists.Not()
	case a.Verb != sqltext.Insert:
		op.returned = op.Exists
	}
	return op
}

// declareUnique records a unique key of an ent schema or a Mongo index.
func (c *libraryCall) declareUnique() {
	q := &query{libraryCall: c}
	steps, root := c.chain(c.receiver)
	var columns []string
	for _, step := range steps {
		q.apply(step)
		for _, name := range step.from(step.f.Column) {
			if column, ok := name.Constant(); ok && column != "" {
				columns = append(columns, column)
			}
		}
	}
	if c.f.Value == "" {
		c.emit(&Op{Kind: Declare, Access: &Access{ConflictColumns: columns}})
		return
	}
	models := []*Value{c.at(c.f.Value)}
	if c.likeliest(models[0]).kind == pointer {
		models, _ = c.elements(models[0])
	}
	for _, model := range models {
		index := &query{libraryCall: c}
		options, _ := c.chain(c.fieldPath(model, "Options"))
		for _, option := range options {
			index.apply(option)
		}
		declared := &Access{Table: cmp.Or(q.Table, c.storeName(root))}
		if keys, _ := c.pairs(c.fieldPath(model, "Keys")); index.Locks {
			for _, key := range keys {
				declared.ConflictColumns = append(declared.ConflictColumns, key.name)
			}
		}
		c.emit(&Op{Kind: Declare, Access: declared, Lifetime: index.lifetime * time.Second})
	}
}
