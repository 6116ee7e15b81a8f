package store

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/library/outcome"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/sym"
)

// query gathers what the steps of a chain say. Its Call is the step that runs it.
type query struct {
	*eval.Call
	*Models
	access sym.Access
	verb   catalog.Verb
	model  *sym.Value
	row    *sym.Value // the struct that is written
	ctx    *sym.Value
	into   []*sym.Value
	// columns are those of an insert whose values a later step gives.
	columns []string
	// offered holds the places in an upsert's conditions that wait for its row.
	offered []offeredValue
	// sql holds the text of a statement, and then its arguments.
	sql []*sym.Value
	// isBuilt means that the text of the statement is what a builder made of its steps.
	isBuilt bool
	// isUnreadable means that a step was given SQL that cannot be read.
	isUnreadable bool
	needsRow     bool
	returnsNew   bool
	unique       bool
	lifetime     time.Duration
}

func (s *Models) runQuery(c *eval.Call) *sym.Value { return outcome.Results(c, s.emitQuery(c)) }

func (s *Models) emitQuery(c *eval.Call) *sym.Op {
	q := &query{Call: c, Models: s}
	c.RunHook(c.At(c.Entry.Model))
	steps, root := c.Chain(builtAlternative(c.Machine, c.Receiver))
	// A pool may hand out a connection of its own for the later steps.
	onConnection := isOnConnection(append(steps, c)[0])
	if c.Entry.SQL == "" {
		for _, arg := range c.AllArgs() {
			steps = append(steps, stepsOf(c.Machine, arg)...)
		}
	}
	for _, step := range append(steps, c) {
		q.apply(step)
	}
	op := &sym.Op{Tx: TransactionOf(c), InMemory: c.Entry.Has(catalog.Memory), NeedsRow: q.needsRow, OnConnection: onConnection}
	switch {
	case q.sql != nil:
		op = q.runSQL(op)
	case c.Entry.Key != "":
		op = q.runKeyed(op, root)
	default:
		op = q.runBuilt(op, root)
	}
	if op.IsWrite() {
		s.settleMerges(op.Access)
	}
	if q.row != nil && op.IsInsert() {
		q.fillGeneratedKey(op)
	}
	if (op.IsDelete() || op.IsUpdate()) && q.ctx != nil && c.Mode.Delivers() {
		op.Canceller = c.Canceller(q.ctx)
	}
	if c.Entry.Has(catalog.Queued) {
		op.Queued = true
		queueError(c, op)
	}
	if isModel := len(q.into) == 1 && q.into[0] == q.model && c.Entry.Into == ""; isModel && op.IsWrite() {
		q.into = nil // a model that is written keeps its values
	}
	outcome.Fill(c.Machine, op, q.into)
	return op
}

// settleMerges tells a merge into a JSON object, which a repeat does not change, from an append.
func (s *Models) settleMerges(a *sym.Access) {
	for _, set := range [][]sym.Assignment{a.Set, a.ConflictSet} {
		for i := range set {
			if set[i].Joins {
				table := s.table(a.Table)
				set[i].Additive = set[i].Additive && !table.HoldsObject(set[i].Column)
			}
		}
	}
}

// builtAlternative prefers the alternative whose making is in view. A cache of
// prepared statements returns either a new one, or one that was made the same way.
func builtAlternative(m *eval.Machine, v *sym.Value) *sym.Value {
	if v == nil || v.Kind != sym.Choice {
		return v
	}
	leaves := m.Leaves(v)
	isBuilt := func(leaf *sym.Value) bool { return m.Concrete(leaf).Builder != nil }
	isUnbuilt := func(leaf *sym.Value) bool { return !isBuilt(leaf) }
	if i := slices.IndexFunc(leaves, isBuilt); i >= 0 && slices.ContainsFunc(leaves, isUnbuilt) {
		return leaves[i]
	}
	return v
}

// stepsOf lists the steps of a value that is itself a query, or a set of options for one.
func stepsOf(m *eval.Machine, v *sym.Value) []*eval.Call {
	if steps, _ := m.Chain(builtAlternative(m, v)); len(steps) > 0 && steps[0].Entry.Does == catalog.Query {
		return steps
	}
	return nil
}

func (q *query) apply(step *eval.Call) {
	f := step.Entry
	// A step with a Text counts only if its Value holds that text.
	if f.Text != "" && !strings.Contains(strings.ToLower(q.Spell(step.At(f.Value))), strings.ToLower(f.Text)) {
		if f.Key != "" {
			q.verb, q.access.Conflict = f.Verb, sqltext.Overwrite
		}
		return
	}
	q.applyTraits(f)
	if f.Has(catalog.Ignores) && f.Key == "" && strings.Contains(strings.ToUpper(q.Spell(step.At(f.Value))), "DO UPDATE") {
		q.access.Conflict = sqltext.Overwrite // with no assignments of its own, it sets every column
	}
	q.ctx = cmp.Or(step.Context(), q.ctx)
	q.lifetime = max(q.lifetime, lifetimeOf(step))
	if f.Verb == catalog.Increment && f.Column != "" {
		q.access.Set = append(q.access.Set, sym.Assignment{Column: q.Spell(step.At(f.Column)), Value: operandsOf(step), Additive: true})
	} else if f.Verb != "" && (f.Verb != catalog.Read || q.verb == "") {
		q.verb = f.Verb
	}
	q.applySQL(step)
	q.applyTable(step)
	if into := step.From(f.Into); len(into) > 0 {
		// Variadic arguments are further targets only where they are neither conditions nor parameters.
		if q.into = into[:1]; step.Variadic && f.Where == "" && f.SQL == "" {
			q.into = into
		}
	}
	if f.Key == "" && f.Verb == catalog.Insert && f.Value != "" {
		q.applyConflictText(step.From(f.Value))
	} else if f.Key == "" && f.Text == "" {
		for _, clause := range step.From(f.Value) {
			q.applyClause(clause)
		}
	}
	known := len(q.access.Where)
	q.applyWhere(step)
	for i := known; step.IsOptional && i < len(q.access.Where); i++ {
		// Code leaves out a filter on an ID only where the ID is empty, and a delivery's is not.
		c := &q.access.Where[i]
		c.Loose = c.Loose || !sym.Derive(c.Values...).From(sym.FromDelivery)
	}
	q.applyColumns(step)
	q.applySet(step)
}

func (q *query) applyTraits(f *catalog.Function) {
	a := &q.access
	q.needsRow, q.unique = q.needsRow || f.Has(catalog.One), q.unique || f.Has(catalog.UniqueIndex)
	q.returnsNew = q.returnsNew || f.Has(catalog.ReturnsNew)
	a.NamedByJSON = a.NamedByJSON || f.Has(catalog.JSONNames)
	a.Locks, a.FakeLock = a.Locks || f.Has(catalog.Locks), a.FakeLock || f.Has(catalog.FakeLock)
	if f.Has(catalog.Ignores) {
		a.Conflict = sqltext.Ignore
	} else if f.Has(catalog.Overwrites) {
		a.Conflict = sqltext.Overwrite
	}
}

func (q *query) applySQL(step *eval.Call) {
	args := step.From(step.Entry.SQL)
	if len(args) == 0 {
		return
	}
	if start, _ := step.Entry.SQL.Split(); start == catalog.AtReceiver {
		q.runPrepared(step, args[0], args[1:])
		return
	}
	earlier := stepsOf(q.Machine, args[0])
	for _, part := range earlier {
		q.apply(part)
	}
	if earlier == nil {
		q.sql = args
	} else if q.sql == nil {
		q.isBuilt = true
	}
}

// runPrepared gives a prepared statement its parameters. Its text is that of the
// step that made it or, if that ran at start-up, what the wiring shows.
func (q *query) runPrepared(step *eval.Call, statement *sym.Value, args []*sym.Value) {
	if q.isBuilt {
		return
	}
	if q.sql != nil {
		statement = q.sql[0]
	}
	target := step.At(step.Entry.Into)
	isNoParameter := func(v *sym.Value) bool { return q.IsContext(v) || step.Entry.Into != "" && v == target }
	q.sql = append([]*sym.Value{q.outermost(statement)}, slices.DeleteFunc(args, isNoParameter)...)
}

// outermost returns the library's wrapper that a statement is embedded in, which is what the program keeps.
func (q *query) outermost(statement *sym.Value) *sym.Value {
	v := q.Concrete(statement)
	if v.Kind != sym.Symbol || v.Source.Parent == nil || v.Source.Member.Owner == "" || q.Program.Own(v.Source.Member.Owner) {
		return statement
	}
	return v.Source.Parent
}

func (q *query) applyTable(step *eval.Call) {
	f, a := step.Entry, &q.access
	if tables := step.From(f.Table); len(tables) > 0 {
		names := operands(q.Machine, tables[0])
		a.Table = cmp.Or(tableName(q.Spell(names[len(names)-1])), a.Table)
	}
	if start, _ := f.Model.Split(); start == catalog.AtResult {
		a.Table = cmp.Or(a.Table, q.Program.ORM.Table(step.Results.First()))
	} else if models := step.From(f.Model); len(models) > 0 && q.model == nil && q.TypeOf(models[0]) != "" {
		q.model = models[0]
	}
}

func tableName(s string) string {
	s, _, _ = strings.Cut(strings.TrimSpace(s), " ")
	return strings.ToLower(strings.Trim(s[strings.LastIndexByte(s, '.')+1:], "\"`"+sqltext.Hole))
}

// unless runs an insert when a lookup found nothing.
func (q *query) unless(lookup *sym.Op, insert *sym.Access, op *sym.Op) *sym.Op {
	emit(q.Machine, insert, op)
	op.When, op.Returned = q.And(op.When, lookup.Exists.Not()), q.And(op.Returned, lookup.Exists.Not())
	op.Skipped = lookup.Exists
	lookup.Fails = logic.False // the caller sees one error, the insert's
	return op
}
