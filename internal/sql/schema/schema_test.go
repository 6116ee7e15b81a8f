package schema

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/idemlint/idemlint/internal/sql/sqltext"
)

// In the tables § is a hole and ´ a backquote.
var spell = strings.NewReplacer("§", sqltext.Hole, "´", "`").Replace

// show writes table t as its columns, keys and generated columns.
func show(s *Schema) string {
	t, ok := s.Table("t")
	if !ok {
		return "absent"
	}
	text := fmt.Sprint(t.Columns, t.Unique, slices.Sorted(maps.Keys(t.Generated)))
	if t.Incomplete {
		text += " incomplete"
	}
	return text
}

var scriptTests = []struct{ name, script, want string }{
	{"postgres", `CREATE TABLE IF NOT EXISTS public."T" (id bigserial PRIMARY KEY, a text NOT NULL UNIQUE, key varchar(9) DEFAULT 'unique',
		b uuid DEFAULT gen_random_uuid(), c int GENERATED ALWAYS AS IDENTITY, CONSTRAINT k UNIQUE NULLS NOT DISTINCT (b, c), CHECK (c > 0))`,
		"[id a key b c] [[id] [a] [b c]] [b c id]"},
	{"mysqldump", "/*!40101 SET x=1 */;\n# it's a dump\nDROP TABLE IF EXISTS ´t´; CREATE TABLE ´t´ (´id´ int AUTO_INCREMENT, ´a´ text COMMENT 'it\\'s', ´b´ int DEFAULT 0 ON UPDATE now()," +
		"PRIMARY KEY (´id´), UNIQUE KEY ´k´ (´a´(191), ´b´ DESC), KEY ´i´ (´b´)) ENGINE=InnoDB; INSERT INTO t VALUES ('a\\';b'); ALTER TABLE t ADD UNIQUE (b)",
		"[id a b] [[id] [a b] [b]] [id]"},
	{"pg_dump", "\\connect shop\nCREATE TABLE public.t (id integer NOT NULL, a text);\nALTER TABLE public.t OWNER TO x;\n" +
		"ALTER TABLE ONLY public.t ALTER COLUMN id SET DEFAULT nextval('s'::regclass);\nCOPY public.t (id, a) FROM stdin;\n1\tit's\n\\.\n" +
		"ALTER TABLE ONLY public.t ADD CONSTRAINT p PRIMARY KEY (id);\nCREATE UNIQUE INDEX i ON public.t USING btree (lower(a) text_ops) WHERE id > 0;",
		"[id a] [[id] [a]] [id]"},
	{"sqlite", `CREATE TABLE [t] (id INTEGER, a UNIQUE ON CONFLICT IGNORE, PRIMARY KEY (id))`, "[id a] [[a] [id]] [id]"},
	{"without rowid", `CREATE TABLE t (id INTEGER PRIMARY KEY) WITHOUT ROWID`, "[id] [[id]] []"},
	{"expression index", `CREATE TABLE t (a jsonb); CREATE UNIQUE INDEX ON t ((a->>'id')); CREATE INDEX i ON t (b)`, "[a] [[a]] []"},
	{"default names", `CREATE TABLE t (id int PRIMARY KEY, a int UNIQUE, b int, c int UNIQUE, UNIQUE (a, b)); CREATE UNIQUE INDEX ON t (b);
		ALTER TABLE t DROP CONSTRAINT t_pkey, DROP CONSTRAINT IF EXISTS t_a_b_key, DROP INDEX c, DROP CONSTRAINT other; DROP INDEX t_b_idx`,
		"[id a b c] [[a]] []"},
	{"shortened default name", "CREATE TABLE t (" + strings.Repeat("c", 60) + " int UNIQUE); ALTER TABLE t DROP CONSTRAINT t_" + strings.Repeat("c", 57) + "_key",
		"[" + strings.Repeat("c", 60) + "] [] []"},
	{"names outlive a rename", `CREATE TABLE old (a int UNIQUE, b serial UNIQUE); ALTER TABLE old RENAME TO t; ALTER TABLE t RENAME b TO c; ALTER TABLE t DROP CONSTRAINT old_a_key`,
		"[a c] [[c]] [c]"},
	{"renamed index", `CREATE TABLE t (a int); CREATE UNIQUE INDEX i ON t (a); ALTER INDEX i RENAME TO j; DROP INDEX CONCURRENTLY IF EXISTS x, public.j`, "[a] [] []"},
	{"constraint using an index", `CREATE TABLE t (a int); CREATE UNIQUE INDEX i ON t (a); ALTER TABLE t ADD CONSTRAINT k UNIQUE USING INDEX i; ALTER TABLE t DROP CONSTRAINT k`, "[a] [] []"},
	{"dropped column", `CREATE TABLE t (a int, b serial, UNIQUE (a, b)); ALTER TABLE t DROP COLUMN b, ADD COLUMN IF NOT EXISTS a int UNIQUE, ADD c int UNIQUE`, "[a c] [[c]] []"},
	{"mysql alters", `CREATE TABLE u (id int PRIMARY KEY, a int); RENAME TABLE u TO t; ALTER TABLE t DROP PRIMARY KEY, CHANGE a b int UNIQUE, ADD c int AFTER id, MODIFY id int AUTO_INCREMENT`,
		"[id c b] [[b]] [id]"},
	{"rebuilt table", `CREATE TABLE t (a UNIQUE); CREATE TABLE n (a, b UNIQUE); DROP TABLE t; ALTER TABLE n RENAME TO t`, "[a b] [[b]] []"},
	{"dropped table", `CREATE TABLE t (a int); DROP TABLE IF EXISTS u, t CASCADE`, "absent"},
	{"second definition is skipped", `CREATE TABLE t (a int); CREATE TABLE IF NOT EXISTS t (a int UNIQUE)`, "[a] [] []"},
	{"do block", `CREATE TABLE t (a int, b int); DO $$ BEGIN IF NOT EXISTS (SELECT 1) THEN ALTER TABLE t ADD UNIQUE (a); END IF; EXECUTE 'CREATE UNIQUE INDEX i ON t (b)'; END $$`,
		"[a b] [[a] [b]] []"},
	{"dynamic drop", `CREATE TABLE t (a int UNIQUE); DO $$ BEGIN EXECUTE format('ALTER TABLE t DROP CONSTRAINT %I', n); END $$`, "[a] [] [] incomplete"},
	{"prepared statement", `CREATE TABLE t (a int); SET @s = IF(@n = 0, 'ALTER TABLE t ADD UNIQUE (a)', 'SELECT 1'); PREPARE s FROM @s`, "[a] [[a]] []"},
	{"function body", `CREATE TABLE t (a int); CREATE FUNCTION f() RETURNS void AS $b$ BEGIN DROP TABLE t; END $b$; ALTER TABLE t ADD UNIQUE (a)`, "[a] [[a]] []"},
	{"procedure body", "CREATE TABLE t (a int);\nDELIMITER $$\nCREATE PROCEDURE p() BEGIN IF x THEN SET y = 1; END IF; DROP TABLE t; END$$\nDELIMITER ;\nALTER TABLE t ADD UNIQUE (a);", "[a] [[a]] []"},
	{"goose", "-- +goose Up\n-- +goose StatementBegin\nCREATE TABLE t (a int)\n-- +goose StatementEnd\n-- +goose Down\nDROP TABLE t;", "[a] [] []"},
	{"sql-migrate, down first", "-- +migrate Down\nCREATE TABLE t (b int);\n-- +migrate Up notransaction\nCREATE TABLE t (a int);", "[a] [] []"},
	{"dbmate", "-- migrate:up\nCREATE TABLE t (a int);\n-- migrate:down\nDROP TABLE t;", "[a] [] []"},
	{"tern", "CREATE TABLE {{.schema}}.t (a int);\n---- create above / drop below ----\nDROP TABLE t;", "[a] [] []"},
	{"only alters", `ALTER TABLE t ADD UNIQUE (a)`, "[] [[a]] [] incomplete"},
	{"copied definition", `CREATE TABLE t (LIKE u INCLUDING ALL)`, "[] [] [] incomplete"},
	{"hole in a definition", `CREATE TABLE t (id §, a text UNIQUE)`, "[id a] [[a]] [] incomplete"},
	{"hole in a key", `CREATE TABLE t (a int); CREATE UNIQUE INDEX i ON t (a, §)`, "[a] [] [] incomplete"},
	{"unclosed string", `CREATE TABLE t (a int); INSERT INTO u VALUES ('x); ALTER TABLE t ADD UNIQUE (a);`, "[a] [] [] incomplete"},
	{"unclosed bracket", `CREATE TABLE t (a int`, "[a] [] [] incomplete"},
	{"temporary table", `CREATE TEMP TABLE t (a int) ON COMMIT DROP`, "absent"},
	{"clickhouse", `CREATE TABLE t (a UInt8) ENGINE = ReplacingMergeTree() ORDER BY a`, "absent"},
	{"key in another schema", `CREATE TABLE t (a int); CREATE TABLE old.t (a int); CREATE UNIQUE INDEX i ON old.t (a)`, "[a] [] []"},
	{"drops in another schema", `CREATE TABLE t (a int); CREATE UNIQUE INDEX i ON t (a); SET search_path TO old; CREATE TABLE t (a int);
		CREATE UNIQUE INDEX i ON t (a); DROP INDEX old.i; DROP TABLE t; DROP TABLE IF EXISTS old.t`, "[a] [[a]] []"},
	{"schema on the search path", `CREATE TABLE app.t (a int); ALTER TABLE t ADD UNIQUE (a)`, "[a] [[a]] []"},
	{"moved to another schema", `CREATE TABLE t (a int UNIQUE); ALTER TABLE t SET SCHEMA old; CREATE TABLE t (a int)`, "[a] [] []"},
	{"messages", `create table t: %w; alter table t failed; create unique index on t: %w`, "absent"},
}

func TestScripts(t *testing.T) {
	for _, tt := range scriptTests {
		t.Run(tt.name, func(t *testing.T) {
			script := spell(tt.script)
			for _, variant := range []string{script, "\uFEFF" + strings.ReplaceAll(script, "\n", "\r\n\r\n"), strings.ToUpper(script)} {
				s := new(Schema)
				s.Apply(variant)
				if got := show(s); got != tt.want {
					t.Errorf("%q\n got %s\nwant %s", variant, got, tt.want)
				}
			}
		})
	}
}

func TestApplyIgnoresOrder(t *testing.T) {
	const table, index = `CREATE TABLE t (a int)`, `CREATE UNIQUE INDEX i ON t (a)`
	for _, tt := range []struct {
		texts []string
		want  string
	}{
		{[]string{table, index, `ALTER TABLE t ADD b int`}, "[a b] [[a]] []"},
		{[]string{table, `CREATE TABLE IF NOT EXISTS t (a int UNIQUE)`, `DROP TABLE t`}, "[a] [[a]] []"},
		{[]string{table, `DROP INDEX IF EXISTS i; ` + index}, "[a] [[a]] []"},
		{[]string{table, index, `DROP INDEX i`}, "[a] [] [] incomplete"},
	} {
		for range 2 {
			s := new(Schema)
			for _, text := range tt.texts {
				s.Apply(text)
			}
			if got := show(s); got != tt.want {
				t.Errorf("%q: got %s, want %s", tt.texts, got, tt.want)
			}
			slices.Reverse(tt.texts)
		}
	}
}

func TestCloneIsIndependent(t *testing.T) {
	var empty *Schema
	first := empty.Clone()
	first.AddUnique("public.T", []string{"A"})
	second := first.Clone()
	second.Declare("t")
	second.AddUnique("t", []string{"b"})
	got := []string{show(empty), show(first), show(second)}
	if want := []string{"absent", "[] [[a]] [] incomplete", "[] [[a] [b]] []"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestIsDDL(t *testing.T) {
	for text, want := range map[string]bool{
		"create\n\tUNIQUE index i on t (a)":      true,
		"CREATE GLOBAL TEMPORARY TABLE t(a int)": true,
		"SELECT created_at FROM table_index":     false,
		"create a customer":                      false,
	} {
		if IsDDL(text) != want {
			t.Errorf("IsDDL(%q) = %v", text, !want)
		}
	}
}

func FuzzApply(f *testing.F) {
	for _, tt := range scriptTests {
		f.Add(spell(tt.script))
	}
	f.Fuzz(func(t *testing.T, script string) {
		s := new(Schema)
		s.Apply(script)
		once := show(s)
		s.Apply(script)
		if twice := show(s); twice != once {
			t.Errorf("applied once: %s; twice: %s", once, twice)
		}
	})
}
