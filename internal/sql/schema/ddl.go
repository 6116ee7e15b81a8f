package schema

import (
	"regexp"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/sql/sqltoken"
)

type tokens = sqltoken.List

// maxBlockDepth bounds DO blocks and EXECUTE strings inside one another.
const maxBlockDepth = 4

var formatVerb = regexp.MustCompile(`%(\d+\$)?[Is]`)

// dataVerbs start the statements that change no definition.
var dataVerbs = []string{"insert", "update", "delete", "select", "comment", "grant", "revoke"}

// replay runs scripts in order on an empty database.
func replay(scripts ...string) *database {
	d := newDatabase()
	for _, script := range scripts {
		d.namespace = ""
		d.run(upPart(script), 0)
	}
	return d
}

func (d *database) run(script string, depth int) {
	if depth > maxBlockDepth {
		d.loseSight(script)
		return
	}
	for l := range sqltoken.Statements(script, dataVerbs...) {
		for _, statement := range splitDDL(l) {
			d.statement(statement, depth)
		}
		if last := l.At(len(l) - 1); last.Kind == sqltoken.Bad {
			d.loseSight(last.Text)
		}
	}
}

// loseSight notes that text could not be read, so that any table it names may
// have changed.
func (d *database) loseSight(text string) {
	if !IsDDL(text) {
		return
	}
	isSeparator := func(r rune) bool { return r <= ' ' || strings.ContainsRune("\"`'.,;()[]", r) }
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), isSeparator) {
		for _, t := range d.tables[word] {
			t.unreadable = true
		}
	}
}

// splitDDL finds the statements in l: they may follow BEGIN or THEN in a block,
// or one another where a tool needs no semicolon.
func splitDDL(l tokens) []tokens {
	var parts []tokens
	start := 0
	for i := 1; i < len(l); i++ {
		opensBlock := l[i-1].Is("begin", "then", "else", "loop") || i == 1 && l[0].Kind == sqltoken.Hole
		inBlock := opensBlock && l[i].Is("create", "alter", "drop", "execute")
		endsPrevious := l[0].Is("create", "alter", "drop") && (l[i].Is("create") || l[i:].Starts("alter", "table"))
		if inBlock || endsPrevious {
			parts, start = append(parts, l[start:i]), i
		}
	}
	return append(parts, l[start:])
}

func (d *database) statement(l tokens, depth int) {
	switch {
	case l.Take("create"):
		l.Skip("or", "replace", "global", "local", "unlogged", "virtual") // a temporary table is no part of the schema
		if l.Take("table") {
			d.createTable(l)
		} else if l.Take("unique", "index") {
			d.createUniqueIndex(l)
		}
	case l.Take("alter", "table"):
		d.alterTable(l)
	case l.Take("alter", "index"):
		l.Take("if", "exists")
		if owner := d.indexOwner(l.At(0)); owner != nil && l.From(1).Starts("rename", "to") {
			d.renameKey(owner, l[0].Name(), l.At(3).Name())
		}
	case l.Take("drop", "table"):
		d.dropTables(l)
	case l.Take("drop", "index"):
		d.dropIndex(l)
	case l.Take("rename", "table"):
		for _, item := range l.Split(",") {
			if item.At(1).Is("to") {
				d.renameTable(d.resolve(item[0]), item.At(2))
			}
		}
	case l.Take("use"):
		d.namespace = normalNamespace(l.At(0).Name())
	case l.Take("set", "search_path"), l.Take("set", "local", "search_path"):
		l.Skip("to", "=")
		d.namespace = firstOnSearchPath(l)
	case l.Take("do"):
		if l.Take("language") {
			l.Next()
		}
		d.run(l.At(0).Text, depth+1)
	case l.Take("execute"):
		d.run(dynamicText(l), depth+1)
	case l.Take("set") && l.At(0).Kind == sqltoken.Placeholder:
		// MySQL has no ADD KEY IF NOT EXISTS, so migrations choose a statement
		// into a variable and then prepare it.
		l.Walk(func(rest tokens) {
			if rest[0].Kind == sqltoken.String && IsDDL(rest[0].Text) {
				d.run(rest[0].Text, depth+1)
			}
		})
	}
}

func firstOnSearchPath(l tokens) string {
	for _, item := range l.Split(",") {
		if first := item.At(0); first.Text != "$user" && !first.Is("default") {
			return normalNamespace(first.Text)
		}
	}
	return ""
}

// dynamicText spells out what PL/pgSQL's EXECUTE runs, with holes.
func dynamicText(l tokens) string {
	if l.Take("format") {
		return formatVerb.ReplaceAllLiteralString(l.At(0).Items.At(0).Text, sqltoken.Gap)
	}
	var text strings.Builder
	for _, part := range l.Split("||") {
		if part.At(0).Kind == sqltoken.String {
			text.WriteString(part[0].Text)
		} else {
			text.WriteString(sqltoken.Gap)
		}
	}
	return text.String()
}

func (d *database) createTable(l tokens) {
	ifAbsent := l.Take("if", "not", "exists")
	name := d.spelled(l.Next())
	body := l.At(0)
	isDefinition := body.Kind == sqltoken.Parens || body.Kind == sqltoken.Hole || body.Is("as", "like", "partition", "using", "of")
	if name.name == "" || !isDefinition { // such as the message "create table users: %w"
		return
	}
	// ClickHouse has no unique keys, and its tables often mirror the main database's by name.
	if _, engine, _ := l.Cut("engine"); engine.Take("=") && strings.HasSuffix(engine.At(0).Name(), "mergetree") {
		return
	}
	t := d.table(name)
	if t.created && ifAbsent {
		return
	}
	e := editor{database: d, table: t, name: name.name, rowID: l.Index("without", "rowid") < 0}
	added := t.columns
	if !t.created {
		t.columns = nil
	}
	t.created, t.forMySQL = true, l.Index("engine") >= 0
	for _, item := range body.Items.Split(",") {
		e.add(item)
	}
	t.addColumns(added)
	if body.Kind != sqltoken.Parens || l.Has(sqltoken.Bad) {
		t.unreadable = true
	}
}

func (d *database) createUniqueIndex(l tokens) {
	l.Take("concurrently")
	ifAbsent := l.Take("if", "not", "exists")
	head, l, _ := l.Cut("on")
	l.Take("only")
	name := d.resolve(l.Next())
	if l.Take("using") {
		l.Next()
	}
	if name.name == "" || l.At(0).Kind != sqltoken.Parens && l.At(0).Kind != sqltoken.Hole {
		return
	}
	e := editor{database: d, table: d.table(name), name: name.name}
	if index := head.At(0).Name(); !ifAbsent || e.findKey(index) < 0 {
		options, predicate, _ := l[1:].Cut("where")
		e.addUnique(index, "idx", l[0], Key{Where: sqltext.Predicate(predicate), NullsConflict: saysNullsConflict(options)})
	}
}

func (d *database) dropTables(l tokens) {
	mayBeAbsent := l.Take("if", "exists")
	for _, item := range l.Split(",") {
		if target := item.At(0); mayBeAbsent && target.Qualifier != "" {
			d.remove(d.spelled(target))
		} else {
			d.remove(d.resolve(target))
		}
	}
}

func (d *database) dropIndex(l tokens) {
	l.Take("concurrently")
	l.Take("if", "exists")
	l, on, _ := l.Cut("on")
	tableName := on.At(0).Name()
	for _, item := range l.Split(",") {
		name := item.At(0).Name()
		t := d.indexOwner(item.At(0))
		if tableName != "" {
			t = d.find(d.resolve(on[0]))
		}
		d.dropKey(t, removal{table: tableName, key: name})
	}
}

// dropKey removes a key from t, which may be nil.
func (d *database) dropKey(t *table, r removal) {
	if t != nil {
		if i := t.findKey(r.key); i >= 0 {
			t.keys = slices.Delete(t.keys, i, i+1)
			return
		}
	}
	if t == nil || !t.created {
		d.removals[r] = true
	}
}

func (d *database) renameKey(t *table, from, to string) {
	if i := t.findKey(from); i >= 0 {
		t.keys[i].names = []string{to}
		d.noteIndex(to, t)
	}
}

// renameTable returns the new name. A table stays in its namespace unless that names another.
func (d *database) renameTable(from qualified, to sqltoken.Token) qualified {
	name := d.spelled(to)
	if to.Qualifier == "" {
		name.namespace = from.namespace
	}
	d.moveTable(from, name)
	return name
}

func (d *database) moveTable(from, to qualified) {
	if from.name == "" || to.name == "" {
		return
	}
	t := d.table(from)
	t.unreadable = t.unreadable || !t.created
	d.remove(from)
	d.put(to, t)
}
