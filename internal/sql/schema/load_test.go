package schema

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const (
	create  = "CREATE TABLE t (a int);"
	addKey  = "CREATE UNIQUE INDEX i ON t (a);"
	dropKey = "DROP INDEX i;"
	keyed   = "[a] [[a]] []"
	unkeyed = "[a] [] []"
)

type files map[string]string

func (f files) write(t *testing.T) string {
	t.Helper()
	root := filepath.Join(t.TempDir(), "[shop]")
	for name, text := range f {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

func load(t *testing.T, dir string, paths ...string) *Schema {
	t.Helper()
	s, err := Load(dir, paths)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestLoad(t *testing.T) {
	tests := []struct {
		name   string
		files  files
		module string
		paths  []string
		want   string
	}{
		{name: "golang-migrate", want: unkeyed, files: files{
			"db/1_t.up.sql": create, "db/9_i.up.sql": addKey, "db/10_x.UP.SQL": dropKey, "db/10_x.down.sql": addKey}},
		{name: "flyway", want: unkeyed, files: files{
			"V1__t.sql": create, "V1_2__i.sql": addKey, "V1.10__x.sql": dropKey, "U2__x.sql": addKey}},
		{name: "folder per version", want: unkeyed, files: files{
			"m/20240101_t/migration.sql": create + addKey, "m/20240102_x/migration.sql": dropKey, "m/20240102_x/down.sql": addKey}},
		{name: "baseline first", want: unkeyed, files: files{"schema.sql": create + addKey, "001_x.sql": dropKey}},
		{name: "down suffix", want: keyed, files: files{
			"1_t_up.sql": create, "1_t_down.sql": "ALTER TABLE t ADD b int;", "2_cool_down.sql": addKey, "down/3_x.sql": dropKey}},
		{name: "loose scripts drop no table", want: keyed, files: files{"add.sql": addKey, "init.sql": create, "reset.sql": "DROP TABLE t;"}},
		{name: "drop in another folder", want: unkeyed + " incomplete", files: files{"init.sql": create + addKey, "m/1_x.sql": dropKey}},
		{name: "folder per dialect", want: keyed, files: files{
			"pg/1_t.sql": create + addKey, "sqlite/1_t.sql": "DROP TABLE IF EXISTS t;" + create}},
		{name: "file per dialect", want: keyed, files: files{
			"1_t.postgres.up.sql": create + addKey, "1_t.sqlite.up.sql": "DROP TABLE IF EXISTS t;" + create}},
		{name: "skipped folders", want: unkeyed, files: files{
			"init.sql": create, "vendor/a.sql": addKey, "x/testdata/a.sql": addKey, ".cache/a.sql": addKey,
			"node_modules/a.sql": addKey, "tool/go.mod": "", "tool/a.sql": addKey}},
		{name: "tests and docs", want: unkeyed, files: files{
			"init.sql": create, "test/fixtures/a.sql": addKey, "Docs/a.sql": addKey, "x/testutil/a.sql": addKey, "schema_test.sql": addKey}},
		{name: "migration about tests", want: keyed, files: files{"1_t.sql": create, "2_ab_test.sql": addKey}},
		{name: "other extensions", want: unkeyed, files: files{"1_t.up.psql": create + addKey, "2_x.up.sql.tmpl": dropKey, "2_x.down.sql.tmpl": addKey}},
		{name: "hidden folder", want: keyed, files: files{".docker/pg/init.sql": create + addKey, ".cache/a.sql": dropKey}},
		{name: "named like a down file", want: unkeyed, files: files{"rollback_log.sql": create, "rollback_keys.sql": addKey}},
		{name: "replaced module", want: keyed, files: files{
			"go.mod": "module m\nreplace m/db => ./db\n", "init.sql": create, "db/go.mod": "module m/db", "db/1_i.sql": addKey}},
		{name: "utf-16", want: unkeyed, files: files{"init.sql": "\xff\xfe" + strings.Join(strings.Split(create, ""), "\x00") + "\x00"}},
		{name: "beside the module", module: "services/api", want: keyed, files: files{
			".git/HEAD": "", "services/api/query.sql": "SELECT 1;", "db/migrations/1_t.sql": create + addKey}},
		{name: "own files come first", module: "api", want: unkeyed, files: files{".git/HEAD": "", "api/init.sql": create, "db/1_t.sql": addKey}},
		{name: "not above the repository", module: "api", want: "absent", files: files{"api/.git": "", "db/1_t.sql": create}},
		{name: "configured", module: "api", paths: []string{"../testdata", "ddl/*.sql", "../testdata/1_t.sql"}, want: keyed, files: files{
			"testdata/1_t.sql": create, "api/ddl/i.sql": addKey, "api/other.sql": dropKey}},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			s := load(t, filepath.Join(tt.files.write(t), tt.module), tt.paths...)
			if got := show(s.Clone()); got != tt.want {
				t.Errorf("got %s, want %s", got, tt.want)
			}
		})
	}
}

func TestLoadErrors(t *testing.T) {
	dir := files{"dump.sql": "", "docs/notes.txt": "", "schema.hcl": "// create table t\ntable \"t\" {}"}.write(t)
	if err := os.Truncate(filepath.Join(dir, "dump.sql"), MaxFileSize+1); err != nil {
		t.Fatal(err)
	}
	for want, paths := range map[string][]string{
		"dump.sql is larger than the limit of 32 MiB": nil,
		`"missing" matches no .sql file`:              {"missing"},
		`"docs" matches no .sql file`:                 {"docs"},
		`"schema.hcl": no SQL there defines a table`:  {"schema.hcl"},
		`"[": syntax error`:                           {"["},
	} {
		if _, err := Load(dir, paths); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestLinks(t *testing.T) {
	root := files{"shared/1_t.sql": create + addKey, "api/go.mod": ""}.write(t)
	for link, target := range map[string]string{"api/migrations": "../shared", "api/latest.sql": "gone.sql", "shared/db": "."} {
		if err := os.Symlink(target, filepath.Join(root, link)); err != nil {
			t.Skip(err)
		}
	}
	s := load(t, filepath.Join(root, "api"))
	if want := filepath.Join(root, "api", "migrations", "1_t.sql"); show(s) != keyed || !slices.Equal(s.Files(), []string{want}) {
		t.Errorf("got %s from %q", show(s), s.Files())
	}
}

func TestHashFollowsDDL(t *testing.T) {
	hash := func(f files) string { return load(t, f.write(t)).Hash() }
	base := hash(files{"1.sql": create + addKey, "2.sql": dropKey})
	if hash(files{"1.sql": create + addKey, "2.sql": dropKey, "query.sql": "SELECT 1;"}) != base {
		t.Error("a query or the module's place changed the hash")
	}
	if hash(files{"1.sql": create, "2.sql": dropKey}) == base || hash(files{"3.sql": create + addKey, "2.sql": dropKey}) == base {
		t.Error("an edit or a new order kept the hash")
	}
}
