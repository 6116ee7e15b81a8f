// Package store models SQL drivers, query builders and ORMs, document and
// key-value stores, and maps that outlive a delivery. Each use of one becomes a sym.Access.
package store

import (
	"slices"
	"sync"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/library/orm"
	"github.com/idemlint/idemlint/internal/library/outcome"
	"github.com/idemlint/idemlint/internal/library/values"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/memo"
	"github.com/idemlint/idemlint/internal/sql/schema"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/sym"
)

// Models is safe for concurrent use.
type Models struct {
	// Schema returns the tables of the SQL files, with what the Go code declares in strings and tags.
	Schema     func() *schema.Schema
	statements memo.Map[string, []sqltext.Statement]
	tables     memo.Map[string, schema.Table]
}

// New returns the models for a program.
func New(p *link.Program) *Models {
	return &Models{Schema: sync.OnceValue(func() *schema.Schema { return declaredSchema(p) })}
}

func declaredSchema(p *link.Program) *schema.Schema {
	tables := p.Schema.Clone()
	for _, text := range p.Texts(schema.IsDDL) {
		tables.Apply(text)
	}
	declaresTable := func(f ir.Field) bool { return orm.IsTagged(f) || f.Embedded && p.Means(f.Type, catalog.ModelBase) }
	for _, pkg := range p.Packages {
		for _, t := range pkg.Types {
			if slices.ContainsFunc(t.Fields, declaresTable) {
				p.ORM.Declare(tables, t.Name)
			}
		}
	}
	return tables
}

// Statements classifies SQL, once for all that run it.
func (s *Models) Statements(sql string) []sqltext.Statement {
	return s.statements.Get(sql, func() []sqltext.Statement { return sqltext.Parse(sql) })
}

func (s *Models) table(name string) schema.Table {
	return s.tables.Get(name, func() schema.Table {
		table, _ := s.Schema().Table(name)
		return table
	})
}

// Roles returns the models by role.
func (s *Models) Roles() map[catalog.Role]eval.Model {
	return map[catalog.Role]eval.Model{
		catalog.Query: func(c *eval.Call) *sym.Value {
			if c.Entry.Has(catalog.Memory) && c.At("recv").From(sym.FromContext) {
				return nil // a map in a context lasts for one request
			}
			if c.Entry.Has(catalog.Batch) {
				return s.runBatch(c)
			}
			if c.Entry.Has(catalog.Runs) {
				return s.runQuery(c)
			}
			return extendQuery(c)
		},
		catalog.Expression: (*eval.Call).Builder,
		catalog.Filter:     (*eval.Call).Builder,
		catalog.Unique: func(c *eval.Call) *sym.Value {
			s.declareUnique(c)
			return c.Builder()
		},
		catalog.Outcome:     readOutcome,
		catalog.Begin:       begin,
		catalog.Commit:      commit,
		catalog.Rollback:    (*eval.Call).AnyResults,
		catalog.Transaction: transaction,
		catalog.Session:     enterSession,
		catalog.Lock:        lock,
		catalog.Unlock:      unlock,
		catalog.Claim:       claim,
		catalog.Unreadable:  unreadable,
		catalog.Item:        sendItemRequest,
		catalog.ItemText:    (*eval.Call).Builder,
		catalog.Command:     s.runCommand,
		catalog.Script:      s.runScript,
		catalog.CommandWord: (*eval.Call).Builder,
		catalog.Reply:       convertReply,
	}
}

// emit records a store operation.
func emit(m *eval.Machine, a *sym.Access, op *sym.Op) *sym.Op {
	op.Kind, op.Access, op.Exists = sym.StoreAccess, a, m.NewOutcome(op)
	if op.InMemory {
		m.Emit(op).Returned = logic.True
	} else {
		m.Attempt(op)
	}
	switch {
	case a.Verb != sqltext.Insert:
		op.Returned = op.Exists
	case a.Conflict == sqltext.Ignore || len(a.ConflictWhere) > 0:
		op.Returned = op.Exists.Not()
	}
	return op
}

// execResult is what database/sql, and each library on top of it, returns for a statement that changes rows.
const execResult ir.Type = "database/sql.Result"

// RunUnlisted models a statement that a library outside the catalog runs. It returns nil for any other call.
func RunUnlisted(c *eval.Call) *sym.Value {
	if c.Results.First() != execResult {
		return nil
	}
	c.Entry = &catalog.Function{}
	return unreadable(c)
}

func unreadable(c *eval.Call) *sym.Value {
	op := c.Attempt(&sym.Op{Kind: sym.Unreadable, Text: link.Short(c.ID), Value: sym.Derive(c.Data()...)})
	values.FillTargets(c, []*sym.Value{outcome.Row(c.Machine, op, "")})
	return outcome.Results(c, op)
}

// readOutcome is a method of a query's result, such as Scan or RowsAffected.
func readOutcome(c *eval.Call) *sym.Value {
	handle := c.Receiver
	if c.Entry.Value != "" || handle == nil {
		handle = c.At(c.Entry.Value)
	}
	if c.Entry.Has(catalog.Sends) {
		sendBatch(c, handle)
	}
	return c.ForEach(c.Alternatives(handle), func(handle *sym.Value) *sym.Value {
		if results := resultsOfBatch(c, handle); results != nil {
			return results
		}
		op := opBehind(c.Machine, handle)
		if op == nil && eval.IsRemote(c.Concrete(handle)) {
			return outcome.ReadLater(c, c.Concrete(handle))
		}
		if fetched := c.Concrete(handle); op == nil && fetched.Kind == sym.Symbol && fetched.From(sym.FromEvent) {
			return c.Unknown(c.Signature, fetched.Origins, nil) // the messages that a consumer's command took
		}
		if op == nil {
			// Rows of a query that was not seen are stored data all the same.
			for _, into := range c.From(c.Entry.Into) {
				c.Store(into, c.Symbol(sym.FromStore, ""))
			}
			return c.AnyResults()
		}
		if c.Callback() != nil && c.Entry.Into != "" {
			return forEachRow(c, op)
		}
		op.NeedsRow = op.NeedsRow || c.Entry.Has(catalog.One)
		outcome.Fill(c.Machine, op, c.From(c.Entry.Into))
		return whileReading(c, op, c.Concrete(handle).Owner(), outcome.Results(c, op))
	})
}

// readingError is the part of a handle that holds the error with which its rows may break off.
const readingError = "?reading"

// whileReading lets a loop over a query's rows end early, with an error that only a later call returns.
func whileReading(c *eval.Call, read *sym.Op, handle, result *sym.Value) *sym.Value {
	if !read.IsRead() || !c.Mode.Delivers() || !handle.IsHandle() {
		return result
	}
	switch {
	case c.Results == ir.BoolType && c.IsInLoopHeader():
		reading := c.Attempt(&sym.Op{Kind: sym.NoChange, Text: "reading of the rows of " + read.Access.Table})
		if reading.Loop = c.Loop.Outer; handle.Parts == nil {
			handle.Parts = map[string]*sym.Value{}
		}
		handle.Parts[readingError] = outcome.Error(reading)
		return sym.NewBool(c.And(c.Truth(result), reading.Fails.Not()))
	case c.Results == ir.ErrorType && c.Entry.Into == "" && handle.Parts[readingError] != nil:
		return sym.Choose(c.Empty(result), handle.Parts[readingError], result)
	}
	return result
}

// opBehind returns the operation that a handle, or a part embedded in it, came from.
func opBehind(m *eval.Machine, handle *sym.Value) *sym.Op {
	if handle = m.Concrete(handle); handle.Kind == sym.Pointer {
		handle = m.Concrete(handle.Cell.Top().Value)
	}
	if op := outcome.OpOf(m, handle.Owner()); op != nil {
		return op
	}
	if handle.Kind != sym.Symbol {
		return nil
	}
	return handle.Source.Op
}

// OutcomeField returns the value of a field in which a builder keeps its query's outcome, or nil for any other field.
func OutcomeField(m *eval.Machine, part *sym.Value, f *catalog.Function) *sym.Value {
	if f == nil || f.Does != catalog.Outcome {
		return nil
	}
	// A builder's step after the query keeps its outcome.
	_, ran := m.Chain(part.Source.Parent)
	if op := outcome.OpOf(m, ran); op != nil {
		return outcome.As(m, op, part.Type, f)
	}
	return nil
}

// NameColumn says which column a field of a stored row is.
func NameColumn(part *sym.Value, declared ir.Field) {
	if source := part.Source; part.From(sym.FromStore) && source.Column == "" {
		if source.Column = orm.ColumnName(declared); source.Op != nil && source.Op.Access != nil && source.Op.Access.NamedByJSON {
			source.Column = orm.JSONName(declared)
		}
		part.NonEmpty = source.Op != nil && source.Op.Access != nil && source.Op.Access.IsKey(source.Column)
	}
}

// forEachRow scans each row into a list of targets and then calls a function, whose error ends the loop.
func forEachRow(c *eval.Call, read *sym.Op) *sym.Value {
	targets, _ := c.Elements(c.At(c.Entry.Into))
	hasRows, err := c.And(read.Fails.Not(), read.Returned), sym.Nil
	c.Under(hasRows, func() {
		c.InLoop(&sym.Loop{}, func() {
			outcome.Fill(c.Machine, read, targets)
			err = c.RunCallback(c.PassContext).Result(1)
			c.Loop.Continues = c.And(c.Path, c.Empty(err))
		})
	})
	return sym.Gather(outcome.As(c.Machine, read, c.Results.First(), c.Entry), sym.Choose(hasRows, err, outcome.Error(read)))
}
