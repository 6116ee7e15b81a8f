package guard

import (
	"testing"
	"time"

	"github.com/idemlint/idemlint/internal/sql/schema"
	"github.com/idemlint/idemlint/internal/sym"
)

func TestUniquenessOf(t *testing.T) {
	const (
		table = `CREATE TABLE t (event text, kind text, who text, tenant uuid, status text DEFAULT 'new', live bool NOT NULL DEFAULT true, gone timestamptz);`
		index = table + `CREATE UNIQUE INDEX i ON t `
	)
	for _, test := range []struct {
		namespace string
		ddl       []string
		want      Uniqueness
	}{
		{"", []string{index + `(event) WHERE gone IS NULL AND event IS NOT NULL AND live`}, Conflicts},
		{"", []string{index + `(event) WHERE status = 'done'`}, NeverConflicts},
		{"", []string{index + `(event) WHERE status = 'done'; ALTER TABLE t ALTER status SET DEFAULT 'done'`}, Conflicts},
		{"", []string{index + `(event) WHERE ((status)::text <> 'new'::text)`}, NeverConflicts},
		{"", []string{index + `(event) WHERE (kind = ANY (ARRAY['sale'::text, 'gift'::text]))`}, Conflicts},
		{"", []string{index + `(event) WHERE kind IN ('refund', 'gift')`}, NeverConflicts},
		{"", []string{index + `(event) WHERE who = 'me'`}, ExpectsConflict},
		{"", []string{index + `(event) WHERE who IS NULL`}, ExpectsConflict},
		{"", []string{index + `(event) WHERE upper(kind) = 'SALE'`}, ExpectsConflict},
		{"", []string{index + `(event) WHERE status = 'done' OR live`}, ExpectsConflict},
		{"", []string{index + `(event, status)`}, Conflicts},
		{"", []string{index + `(event, tenant)`}, Conflicts},
		{"", []string{index + `(event, gone)`}, NeverConflicts},
		{"", []string{index + `(event, gone) NULLS NOT DISTINCT`}, Conflicts},
		{"", []string{index + `(event, COALESCE(gone, 'epoch'))`}, Conflicts},
		{"", []string{index + `(event)`, table}, ExpectsConflict},
		{"", []string{table, table, `CREATE UNIQUE INDEX i ON t (event)`}, Conflicts},
		{"old", []string{index + `(event); CREATE TABLE old.t (event text)`}, NeverConflicts},
		{"app", []string{index + `(event)`}, Conflicts},
	} {
		declared := new(schema.Schema)
		for _, ddl := range test.ddl {
			declared.Apply(ddl)
		}
		tables := &Tables{Declared: func() (*schema.Schema, map[string]time.Duration) { return declared, nil }}
		computed := &sym.Value{Kind: sym.Symbol, Origins: sym.FromDelivery}
		insert := &sym.Op{Access: &sym.Access{Table: "t", Namespace: test.namespace, Set: []sym.Assignment{
			{Column: "event", Value: computed}, {Column: "who", Value: computed}, {Column: "kind", Value: sym.NewText("sale")},
			{Column: "tenant", Value: sym.Nil},
		}}}
		if got := tables.UniquenessOf(insert); got != test.want {
			t.Errorf("%q: got %d, want %d", test.ddl, got, test.want)
		}
	}
}
