package orm

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/ir"
)

// ent generates its builders inside the application, under names of its own
// making. Their catalog entries are derived here from those names.

const entRuntime = "entgo.io/ent/dialect/sql/sqlgraph"

var entBuilders = []string{"Client", "CreateBulk", "Create", "UpdateOne", "Update", "DeleteOne", "Delete", "Query", "Select", "UpsertOne", "UpsertBulk", ""}

// IsEntSchema reports whether a type describes an ent table: it has the methods of ent.Interface.
func (m *Mapping) IsEntSchema(t ir.Type) bool { return m.program.Method(t, "Edges") != nil }

// IsEntInternal reports whether ent generated a function.
func (m *Mapping) IsEntInternal(fn *ir.Func) bool {
	return fn.Generated() && slices.Contains(fn.Package.Imports, entRuntime)
}

// EntFunction returns what a function that ent generated does, or nil.
func (m *Mapping) EntFunction(fn *ir.Func) *catalog.Function {
	if !m.IsEntInternal(fn) || fn.IsLiteral() {
		return nil
	}
	switch name := strings.TrimPrefix(fn.ID, fn.Package.Path+"."); name {
	case "IsNotFound":
		return &catalog.Function{Does: catalog.ErrorIs, Text: string(catalog.MissingError)}
	case "IsConstraintError":
		return &catalog.Function{Does: catalog.ErrorIs, Text: string(catalog.ConflictError)}
	case "Client.Tx", "Client.BeginTx":
		return &catalog.Function{Does: catalog.Begin}
	case "Tx.Commit":
		return &catalog.Function{Does: catalog.Commit}
	case "Tx.Rollback":
		return &catalog.Function{Does: catalog.Safe}
	case "Tx.Client":
		return &catalog.Function{Does: catalog.Same, Value: "recv"}
	default:
		receiver, method, _ := strings.Cut(name, ".")
		for _, builder := range entBuilders {
			entity, ok := strings.CutSuffix(receiver, builder)
			if ok && entity != "" && m.program.Decl(ir.Type(fn.Package.Path+"."+entity+"Client")) != nil {
				return m.entMethod(entity, builder, strings.TrimSuffix(method, "X"))
			}
		}
	}
	return nil
}

func (m *Mapping) entMethod(entity, builder, method string) *catalog.Function {
	f := &catalog.Function{Does: catalog.Query, Table: catalog.Ref("=" + m.conventionalTable(entity))}
	if builder == "" {
		if method != "Update" {
			return nil
		}
		f.Verb, f.Column, f.Where, f.Traits = catalog.Update, "=id", "recv.ID", []catalog.Trait{catalog.One}
		return f
	}
	if builder == "Client" {
		return entStart(f, method)
	}
	f.Traits = []catalog.Trait{catalog.Mutates}
	if builder == "Query" || builder == "Select" {
		f.Verb = catalog.Read // the start of the chain may be out of sight
	}
	column := func(prefix string) bool {
		name, ok := strings.CutPrefix(method, prefix)
		if ok {
			f.Column = catalog.Ref("=" + snake(name))
		}
		return ok
	}
	switch method {
	case "Save", "Exec", "All", "IDs", "ID", "Scan":
		f.Traits = []catalog.Trait{catalog.Runs}
	case "Only", "First", "OnlyID", "FirstID":
		f.Traits = []catalog.Trait{catalog.Runs, catalog.One}
	case "Count", "Exist":
		f.Verb, f.Traits = catalog.Count, []catalog.Trait{catalog.Runs}
	case "Where":
		f.Where = "arg1"
	case "ForUpdate":
		f.Traits = append(f.Traits, catalog.Locks)
	case "OnConflict":
		f.Traits = append(f.Traits, catalog.Ignores, catalog.UniqueIndex) // its options may name the column of an edge
	case "OnConflictColumns", "DoNothing", "Ignore":
		f.Traits = append(f.Traits, catalog.Ignores)
	case "UpdateNewValues", "Update":
		f.Traits = append(f.Traits, catalog.Overwrites)
	default:
		switch {
		case column("SetNillable") || column("Set"):
			f.Set = "arg1"
		case column("Clear"):
			f.Set = "=null"
		case !strings.HasSuffix(method, "IDs") && builder != "Create" && column("Add"):
			f.Verb = catalog.Increment
		}
	}
	return f
}

func entStart(f *catalog.Function, method string) *catalog.Function {
	one := []catalog.Trait{catalog.One}
	switch method {
	case "Create", "CreateBulk", "MapCreateBulk":
		f.Verb = catalog.Insert
	case "Update":
		f.Verb = catalog.Update
	case "UpdateOne":
		f.Verb, f.Column, f.Where, f.Traits = catalog.Update, "=id", "arg1.ID", one
	case "UpdateOneID":
		f.Verb, f.Column, f.Where, f.Traits = catalog.Update, "=id", "arg1", one
	case "Delete", "DeleteOne", "DeleteOneID":
		f.Verb = catalog.Delete
	case "Get":
		f.Verb, f.Column, f.Where, f.Traits = catalog.Read, "=id", "arg2", append(one, catalog.Runs)
	default:
		f.Verb = catalog.Read
	}
	return f
}
