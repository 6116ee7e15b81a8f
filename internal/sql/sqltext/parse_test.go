package sqltext

import (
	"reflect"
	"strings"
	"testing"
	"time"
)

// In the tables § is a Hole and ´ a backquote.
var spell = strings.NewReplacer("§", Hole, "´", "`").Replace

var statementTests = map[string][][2]string{
	"placeholders": {
		{`UPDATE t SET a=$2,b=$1::text WHERE id=$3`, `update t set[a=#1 b=#0] where[id=#2]`},
		{`UPDATE t SET n=n+?,s=?||s WHERE id<?AND a!=?`, `update t set[n+=n,#0 s+=s,#1] where[id<#2 a!=#3]`},
		{`UPDATE t SET a=?2, b=? WHERE id=?1`, `update t set[a=#1 b=#2] where[id=#0]`},
		{`UPDATE t SET a=?1 WHERE id=?0`, `update t set[a=#1] where[id=#0]`},
		{`UPDATE t SET a=:Amount, b=@b, c=$c WHERE id=sqlc.arg(id)::uuid`, `update t set[a=:Amount b=:b c=:c] where[id=:id]`},
		{`DELETE FROM a WHERE id = ?; DELETE FROM b WHERE id IN (/*SLICE:ids*/?)`, `delete a where[id=#0]; delete b where[id=#1]`},
	},
	"spelling": {
		{"\uFEFF-- name: x\r\nupdate/**/Public.\"Users\" AS u\r\nSet \"Credits\"=u.\"Credits\"-1--it's\r\nwhere u.ID=$1;", `update users set[credits+=credits] where[id=#0]`},
		{"UPDATE ´db´.´t´ SET ´t´.´n´=´n´/2, s='it\\'s' # isn't read\nWHERE ´key´ = ?", `update t set[n+=n s='it\'s'] where[key=#0]`},
		{`UPDATE t SET dir = 'C:\', s = 'it''s' WHERE a = E'x\'y'`, `update t set[dir='C:\' s='it's'] where[a='x\'y']`},
		{`UPDATE [t] SET [a] = -1, s = "Paid" WHERE s = $$a;b$$`, `update t set[a='-1' s='Paid'] where[s='a;b']`},
		{`UPDATE "t" SET "a" = "b"`, `update t set[a=b]`},
		{`SELECT offset, interval FROM plans WHERE interval = ? AND lock > 0 LIMIT 1`, `select plans where[interval=#0 lock>'0'] out[offset interval]`},
	},
	"inserts": {
		{`INSERT INTO t (a, b, c) VALUES (?, now(), DEFAULT), (?, ?, ?) RETURNING id`, `insert t set[a=#0 b=FRESH] out[id]`},
		{`INSERT INTO t VALUES (gen_random_uuid(), CAST(? AS decimal(8, 2)), datetime('now'))`, `insert t set[=FRESH =#0 =FRESH]`},
		{`INSERT INTO t DEFAULT VALUES`, `insert t`},
		{`INSERT IGNORE t SET a = ?`, `insert t set[a=#0] ignore`},
		{`INSERT OR IGNORE INTO t(a) VALUES(?)`, `insert t set[a=#0] ignore`},
		{`INSERT OR REPLACE INTO t(a) VALUES(?)`, `insert t set[a=#0] overwrite`},
		{`REPLACE INTO t(a) VALUES(?)`, `insert t set[a=#0] overwrite`},
		{`INSERT INTO t(a) VALUES($1) ON CONFLICT ON CONSTRAINT k DO NOTHING`, `insert t set[a=#0] ignore`},
		{`INSERT INTO t(a) VALUES($1) ON CONFLICT (lower(a), b) WHERE c IS NULL DO NOTHING`, `insert t set[a=#0] ignore on[a b]`},
		{`INSERT INTO t AS x (id, n, v) VALUES ($1, $2, $3) ON CONFLICT (id) DO UPDATE SET n = x.n + EXCLUDED.n, v = excluded.v + 1 WHERE excluded.v > x.v`,
			`insert t set[id=#0 n=#1 v=#2] overwrite on[id] [n+=n,#1 v=#2] if[v<#2]`},
		{`INSERT INTO t(id) VALUES(?) ON DUPLICATE KEY UPDATE id = id`, `insert t set[id=#0] ignore`},
		{`INSERT INTO t(a) VALUES(?) ON DUPLICATE KEY UPDATE id = LAST_INSERT_ID(id)`, `insert t set[a=#0] ignore`},
		{`INSERT INTO t(id) VALUES($1) ON CONFLICT(id) DO UPDATE SET id = t.id`, `insert t set[id=#0] overwrite on[id] [id=id]`},
		{`INSERT INTO t(n, m) VALUES(?, ?) ON DUPLICATE KEY UPDATE n = n + VALUES(n), m = (VALUES(m) + 1)`, `insert t set[n=#0 m=#1] overwrite [n+=n,#0 m=#1]`},
		{`INSERT INTO t(n) VALUES(?) AS new ON DUPLICATE KEY UPDATE n = new.n + 1`, `insert t set[n=#0] overwrite [n=#0]`},
		{`INSERT INTO t (a, b) SELECT id, $2 AS b FROM u WHERE id = $1 ON CONFLICT DO NOTHING`, `insert t set[a=id b=#1] where[.id=#0] ignore`},
		{`INSERT INTO t (a) SELECT * FROM (SELECT ? AS a) AS tmp WHERE NOT EXISTS (SELECT 1 FROM t WHERE a = ?)`,
			`insert t set[a=#0] unless(select t where[a=#1] out[other])`},
	},
	"arrays": {
		{`UPDATE t SET a = array_append(a, $2) WHERE NOT ($2 = ANY(a))`, `update t set[a+=a,#1] where[a lacks #1]`},
		{`UPDATE t SET a = a || $1 WHERE a IS NULL OR $1 <> ALL(a)`, `update t set[a+=a,#0] where[a lacks #0]`},
		{`SELECT 1 FROM t WHERE a @> ARRAY[$1]::text[] AND NOT COALESCE(b, '{}') @> $2`, `select t where[a has #0 b lacks #1] out[other]`},
		{`SELECT 1 FROM t WHERE array_position(a, $1) IS NULL AND JSON_CONTAINS(b, $2)`, `select t where[a lacks #0 b has #1] out[other]`},
		{`SELECT 1 FROM t WHERE id = ANY($1) AND $2 <> ANY(a)`, `select t where[id=#0 a!=#1] out[other]`},
		{`UPDATE t SET a = CASE WHEN $1 = ANY(a) THEN a ELSE array_append(a, $1) END`, `update t set[a=a,#0,#0]`},
		{`UPDATE t SET a = CASE WHEN $1 = ANY(a) THEN array_append(a, $1) ELSE a END`, `update t set[a+=a,#0,#0]`},
	},
	"absent rows": {
		{`SELECT s.id FROM s LEFT JOIN g ON g.s = s.id LEFT JOIN h ON h.s = s.id WHERE g.id IS NULL`,
			`select s where[.id='null'] unless(select g where[s=id id!='null']) out[id]`},
		{`SELECT s.id FROM s LEFT JOIN g ON g.s = s.id WHERE g.id IS NULL OR s.a`, `select s where[|.id='null' |a='true'] out[id]`},
		{`SELECT id FROM s WHERE id NOT IN (SELECT s FROM g)`, `select s where[id!=s] unless(select g out[s]) out[id]`},
	},
	"additive": {
		{`UPDATE t SET a = COALESCE(a, 0) - ?, b = GREATEST(b - 1, 0), c = NOT c, d = array_append(d, ?)`, `update t set[a+=a,#0 b+=b c+=c d+=d,#1]`},
		{`UPDATE t SET a = COALESCE(?, a), b = GREATEST(b, ?), c = d + 1, e = e | 4`, `update t set[a=a,#0 b=b,#1 c=d e=e]`},
		{`UPDATE t SET a = CASE WHEN b THEN a + 1 ELSE a END, c = CASE WHEN c + 1 > 5 THEN 0 ELSE c END`, `update t set[a+=b,a c=c]`},
		{`UPDATE t SET a = DATE_ADD(a, INTERVAL ? DAY), b = GREATEST(b, now()) + interval '1 month', c = datetime(c, '+1 day')`, `update t set[a+=a,#0 b+=b,FRESH c+=c]`},
		{`UPDATE t SET a = jsonb_set(a, '{n}', $1), b = jsonb_set(b, '{n}', to_jsonb((b->>'n')::int + 1)), c = c || jsonb_build_object('k', $2)`, `update t set[a=a,#0 b+=b c=c,#1]`},
		{`UPDATE t SET n = (SELECT SUM(n) + 1 FROM u), m = (SELECT x.m + 1 FROM t x WHERE id = ?)`, `update t set[n=n m+=m,#0]`},
		{`UPDATE t SET (a, b) = (a + 1, ?)`, `update t set[a+=a b=#0]`},
		{`UPDATE t SET n = u.n + 1 FROM u WHERE u.id = t.id AND u.s = 'new'`, `update t set[n=n] where[id=id .s='new']`},
		{`UPDATE a JOIN b ON a.id = b.id SET b.n = b.n + a.n WHERE a.id = ?`, `update b set[n+=n] where[.id=#0]`},
	},
	"conditions": {
		{`DELETE FROM t WHERE a IN ('x', 'y') AND b NOT IN (?) AND c IS NULL AND d IS NOT NULL AND e AND NOT f`, `delete t where[a=['x' 'y'] b!=#0 c='null' d!='null' e='true' f='false']`},
		{`DELETE FROM t WHERE a IS DISTINCT FROM $1 AND b = ANY($2) AND c <> ALL(ARRAY['x']) AND $3 > d`, `delete t where[a!=#0 b=#1 c!='x' d<#2]`},
		{`DELETE FROM t WHERE a BETWEEN ? AND ? AND NOT (b < 1 OR c = 2)`, `delete t where[a>=#0 a<=#1 b>='1' c!='2']`},
		{`DELETE FROM t WHERE a = 1 AND b = 2 OR c = 3`, `delete t where[|a='1' |b='2' |c='3']`},
		{`DELETE FROM t WHERE (a = 1 OR a = 2) AND (b IS NULL OR b <> 'paid')`, `delete t where[a=['1' '2'] b!='paid']`},
		{`DELETE FROM t WHERE (a, b) = (?, ?) AND lower(c) = ? AND d->>'id' = ? AND e LIKE ? AND f - ? >= 0`, `delete t where[a=#0 b=#1 c=#2 d=#3 e~#4 f~f,#5]`},
		{`UPDATE t SET s = 'run' WHERE id = (SELECT id FROM t WHERE s = 'new' FOR UPDATE SKIP LOCKED)`, `update t set[s='run'] where[s='new' id=id] rowlock`},
		{`UPDATE t SET n = 1 WHERE a OR NOT EXISTS (SELECT 1 FROM u)`, `update t set[n='1'] where[|a='true']`},
	},
	"selects": {
		{`SELECT t.*, a::text, COALESCE(b, 0) c, a + 1 FROM t LEFT JOIN u ON u.id = t.id FOR NO KEY UPDATE`, `select t out[* a b other:a] rowlock`},
		{`SELECT a FROM t FOR SHARE`, `select t out[a]`},
		{`SELECT COUNT(*), COALESCE(SUM(n), 0), count(*) > 0, count(1) = 0 FROM t`, `select t out[count aggregate:n exists notexists]`},
		{`SELECT count(*) FROM t GROUP BY a`, `select t out[other]`},
		{`SELECT NOT EXISTS (SELECT 1 FROM t WHERE id = ?) AS fresh`, `select t where[id=#0] out[notexists]`},
		{`SELECT CASE WHEN EXISTS (SELECT 1 FROM t WHERE id = ?) THEN 1 ELSE 0 END`, `select t where[id=#0] out[exists]`},
		{`SELECT (SELECT count(*) FROM t WHERE id = ?)`, `select t where[id=#0] out[count]`},
		{`SELECT pg_advisory_xact_lock(hashtext($1))`, `select out[other] txlock`},
		{`SELECT GET_LOCK(?, 10); SELECT GET_LOCK(?, -1); DO RELEASE_LOCK(?)`, `select out[other] trylock; select out[other] lock; select out[other] unlock`},
		{`SELECT pg_advisory_lock_shared(1)`, `select out[other]`},
	},
	"with": {
		{`BEGIN; WITH c AS (INSERT INTO e (id) VALUES ($1) ON CONFLICT DO NOTHING RETURNING id) UPDATE t SET n = n + 1 WHERE EXISTS (SELECT 1 FROM c); COMMIT`,
			`begin; insert e set[id=#0] ignore out[id]; update t set[n+=n] after2; commit`},
		{`WITH a AS (DELETE FROM e RETURNING id), b AS (SELECT id FROM a) INSERT INTO t (id) SELECT id FROM b`, `delete e out[id]; insert t set[id=id] after1`},
		{`WITH a AS (DELETE FROM e RETURNING id) SELECT count(*) FROM a`, `delete e out[id]; select e after1 out[count]`},
		{`WITH a AS (DELETE FROM e RETURNING id) UPDATE t SET n = n + 1`, `delete e out[id]; update t set[n+=n]`},
		{`WITH a AS (DELETE FROM e RETURNING id) INSERT INTO t (n) SELECT count(*) FROM a`, `delete e out[id]; insert t set[n=]`},
		{`WITH a AS (DELETE FROM e RETURNING id) SELECT id FROM a UNION ALL SELECT id FROM e`, `delete e out[id]; select e out[id]`},
		{`WITH a AS (DELETE FROM e RETURNING id) SELECT 1 FROM t LEFT JOIN a ON true`, `delete e out[id]; select t out[other]`},
	},
	"holes": {
		{`UPDATE § SET n = n + §, s = '§' WHERE id = $§`, `update set[n+=n,HIDDEN s=HIDDEN] where[id=HIDDEN]`},
		{`UPDATE t_§ SET a = ?, § WHERE id = ? §`, `update set[a=#0] set... where[id=#1] where...`},
		{`UPDATE §.t SET a = 1§`, `update t set[a='1'] set... where...`},
		{`SELECT § FROM t§`, `select t where... out[other]`},
		{`INSERT INTO t (a, b) VALUES § ON CONFLICT DO NOTHING`, `insert t set[a=HIDDEN b=HIDDEN] set... ignore`},
		{`INSERT INTO t (a, b) VALUES §`, `insert t set[a=HIDDEN b=HIDDEN] set...`},
		{`INSERT INTO t (a, §) VALUES (?, §)`, `insert t set[a=#0] set...`},
	},
	"others": {
		{`START TRANSACTION; SET LOCAL x = 1; PRAGMA foreign_keys = ON; CREATE TABLE t (a int); ROLLBACK`, `begin; other; other; other; rollback`},
		{`CREATE TRIGGER x AFTER INSERT ON t BEGIN UPDATE u SET n = n + 1; END; TRUNCATE TABLE t`, `other; delete t`},
		{" -- nothing\n;", ``},
	},
}

var unknownTests = []string{
	`CALL credit(?)`, `SELECT credit($1)`, `SELECT * FROM credit($1)`, `SELECT coalesce(credit($1), 0)`, `SELECT §`, `SELECT §(?)`,
	`SELECT credit(id) FROM unnest($1) id`, `SELECT a INTO b FROM t`, `MERGE INTO t USING u ON a = b WHEN MATCHED THEN DELETE`,
	`DO $$ BEGIN UPDATE t SET n = n + 1; END $$`, `EXECUTE credit(1)`, `§`, `§ WHERE id = ?`, `INSERT § INTO t VALUES (1)`,
	`INSERT INTO t (a) VALUES (?) §`, `INSERT INTO t (a) VALUES (?) ON CONFLICT §`, `INSERT INTO t (a, b) VALUES (?)`,
	`UPDATE t SET`, `UPDATE t SET a = 'open`, `UPDATE t SET a = (1`, `DELETE FROM t WHERE`, `DELETE FROM t WHERE a =`, `SELECT 1)`,
	`WITH a AS (DELETE FROM t) oops`, `hello`,
	"SELECT " + strings.Repeat("(", 1000) + "1" + strings.Repeat(")", 1000),
	strings.Repeat("INSERT INTO t ", 1000),
}

func showAll(text string) string {
	var shown []string
	for _, s := range Parse(text) {
		shown = append(shown, show(s))
	}
	return strings.Join(shown, "; ")
}

func TestParse(t *testing.T) {
	for group, tests := range statementTests {
		t.Run(group, func(t *testing.T) {
			for _, tt := range tests {
				if got := showAll(spell(tt[0])); got != tt[1] {
					t.Errorf("%s\n got %s\nwant %s", tt[0], got, tt[1])
				}
			}
		})
	}
}

func TestUnreadableIsUnknown(t *testing.T) {
	for _, text := range unknownTests {
		if got := showAll(spell(text)); got != "unknown" {
			t.Errorf("%.80s: got %s", text, got)
		}
	}
}

func TestWindow(t *testing.T) {
	const day = 24 * time.Hour
	for condition, want := range map[string]time.Duration{
		`at > now() - interval '24 hours'`:                         day,
		`at >= CURRENT_TIMESTAMP - '1 day 12:00:00'::interval`:     36 * time.Hour,
		`at > (now() AT TIME ZONE 'utc') - 3 * interval '1 day'`:   3 * day,
		`at > now() - make_interval(mins => 5)`:                    5 * time.Minute,
		`now() - at < INTERVAL '2' DAY`:                            2 * day,
		`at + interval '1h' > now()`:                               time.Hour,
		`at > CURRENT_DATE - 7`:                                    7 * day,
		`at > NOW() - INTERVAL 90 MINUTE`:                          90 * time.Minute,
		`at > DATE_SUB(UTC_TIMESTAMP(), INTERVAL 1 WEEK)`:          7 * day,
		`at > DATE_ADD(NOW(), INTERVAL -1 DAY)`:                    day,
		`datetime(at) > datetime('now', 'localtime', '-30 hours')`: 30 * time.Hour,
		`at > strftime('%s', 'now') - 60 * 60`:                     time.Hour,
		`at > unixepoch() - 600`:                                   10 * time.Minute,
		`at > now()`:                                               0,
		`at > now() + interval '1 day'`:                            0,
		`at < now() - interval '1 day'`:                            0,
		`at > now() - $1 * interval '1 day'`:                       0,
		`at > now() - interval '§ 1 day'`:                          0,
		`at > other - interval '1 day'`:                            0,
		`done OR at > now() - interval '1 day'`:                    0,
	} {
		if got := Parse("SELECT 1 FROM t WHERE " + spell(condition))[0]; got.Verb != Select || got.Window != want {
			t.Errorf("%s: got %s, want %v", condition, show(got), want)
		}
	}
	if got := Parse(`DELETE FROM t WHERE at < now() - interval '1 day'`)[0].Window; got != day {
		t.Errorf("retention: got %v", got)
	}
}

func TestFragments(t *testing.T) {
	conds, window := ParseWhere(`t.a = ? AND status IN ? AND at > NOW() - INTERVAL 1 HOUR`)
	for _, tt := range [][2]string{
		{showEach(conds, showCond) + window.String(), `[a=#0 status=#1 at>FRESH]1h0m0s`},
		{showEach(ParseSet(`credits = credits + ?, plan = 'pro'`), showAssign), `[credits+=credits,#0 plan='pro']`},
		{showEach(ParseSet(`credits = (`), showAssign), `[]`},
		{showAssign(ParseAssign("Credits", "users.credits + ?")), `credits+=credits,#0`},
		{showAssign(ParseAssign("credits", "excluded.credits + ?")), `credits=#0`},
		{showAssign(ParseAssign("credits", "credits + (")), `credits=HIDDEN`},
	} {
		if tt[0] != tt[1] {
			t.Errorf("got %s, want %s", tt[0], tt[1])
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, tests := range statementTests {
		for _, tt := range tests {
			f.Add(spell(tt[0]))
		}
	}
	for _, text := range unknownTests {
		f.Add(spell(text))
	}
	f.Add(`at > date_sub(now(), interval 1 day) - make_interval(days => 1) AND strftime('%s', at) < 2 * 3`)
	f.Fuzz(func(t *testing.T, text string) {
		statements := Parse(text)
		for i, s := range statements {
			if s.After > i {
				t.Errorf("statement %d waits for part %d", i, s.After-1)
			}
			if s.Verb == Unknown && !reflect.DeepEqual(s, Statement{}) {
				t.Errorf("an unknown statement has details: %s", show(s))
			}
		}
		ParseWhere(text)
		ParseSet(text)
		ParseAssign("n", text)
	})
}

// BenchmarkParse shows that time per byte stays level as a statement grows.
func BenchmarkParse(b *testing.B) {
	for name, n := range map[string]int{"small": 100, "large": 10000} {
		text := "UPDATE t SET " + strings.Repeat("a=t.a+?,", n) + "b=1 WHERE " + strings.Repeat("c!=? AND ", n) + "d"
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				Parse(text)
			}
		})
	}
}
