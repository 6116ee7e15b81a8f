package model

import (
	"strings"
	"time"

	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/trace"
)

// retention is how long the program keeps the row that a write makes; zero if
// nothing is seen to remove it by age.
func (m *Model) retention(record *trace.Op) time.Duration {
	if record.Access == nil || record.Access.Verb != sqltext.Insert {
		return 0
	}
	kept := m.expiring[record.Access.Table]
	for _, prune := range m.prunes() {
		if prune.Table != record.Access.Table || len(prune.Where) != 1 || prune.Where[0].Operator != sqltext.Less {
			continue
		}
		age := prune.Window
		if set := assigned(record.Access.Set, prune.Where[0].Column); set != nil && age == 0 {
			age = set.Value.Offset() // the row holds its own expiry
		}
		if age > 0 && (kept == 0 || age < kept) {
			kept = age
		}
	}
	return kept
}

// prunes lists the program's DELETE statements.
func (m *Model) prunes() []sqltext.Statement {
	if m.deletes != nil {
		return m.deletes
	}
	m.deletes = []sqltext.Statement{}
	isDelete := func(text string) bool {
		return strings.Contains(text, "DELETE") || strings.Contains(text, "delete from")
	}
	for _, fn := range m.Mentioning(isDelete) {
		for _, c := range fn.Consts {
			if text := fn.Text(c.Text); c.Kind == ir.String && isDelete(text) {
				for _, s := range m.Statements(text) {
					if s.Verb == sqltext.Delete {
						m.deletes = append(m.deletes, s)
					}
				}
			}
		}
	}
	return m.deletes
}
