package schema

import (
	"regexp"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/sql/sqltoken"
)

type tokens = sqltoken.List

// maxBlockDepth bounds DO blocks and EXECUTE strings inside one another.
const maxBlockDepth = 4

var formatVerb = regexp.MustCompile(`%(\d+\$)?[Is]`)

// replay runs scripts in order on an empty database.
func replay(scripts ...string) *database {
	d := newDatabase()
	for _, script := range scripts {
		d.run(upPart(script), 0)
	}
	return d
}

func (d *database) run(script string, depth int) {
	if depth > maxBlockDepth {
		d.loseSight(script)
		return
	}
	for l := range sqltoken.Statements(script, "insert", "update", "delete", "select", "comment", "grant", "revoke") {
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
		if t := d.tables[word]; t != nil {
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
		if from := l.Next().Name(); l.Take("rename", "to") && d.indexes[from] != nil {
			d.renameKey(d.indexes[from], from, l.At(0).Name())
		}
	case l.Take("drop", "table"):
		l.Take("if", "exists")
		for _, item := range l.Split(",") {
			delete(d.tables, item.At(0).Name())
		}
	case l.Take("drop", "index"):
		d.dropIndex(l)
	case l.Take("rename", "table"):
		for _, item := range l.Split(",") {
			if item.At(1).Is("to") {
				d.renameTable(item[0].Name(), item.At(2).Name())
			}
		}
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
	name := l.Next().Name()
	body := l.At(0)
	isDefinition := body.Kind == sqltoken.Parens || body.Kind == sqltoken.Hole || body.Is("as", "like", "partition", "using", "of")
	if name == "" || !isDefinition { // such as the message "create table users: %w"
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
	e := editor{database: d, table: t, name: name, rowID: l.Index("without", "rowid") < 0}
	added := t.columns
	if !t.created {
		t.columns = nil
	}
	t.created = true
	for _, item := range body.Items.Split(",") {
		e.add(item)
	}
	for _, column := range added {
		t.addColumn(column)
	}
	if body.Kind != sqltoken.Parens || l.Has(sqltoken.Bad) {
		t.unreadable = true
	}
}

func (d *database) createUniqueIndex(l tokens) {
	l.Take("concurrently")
	ifAbsent := l.Take("if", "not", "exists")
	head, l, _ := l.Cut("on")
	l.Take("only")
	name := l.Next().Name()
	if l.Take("using") {
		l.Next()
	}
	if name == "" || l.At(0).Kind != sqltoken.Parens && l.At(0).Kind != sqltoken.Hole {
		return
	}
	e := editor{database: d, table: d.table(name), name: name}
	if index := head.At(0).Name(); !ifAbsent || e.findKey(index) < 0 {
		e.addUnique(index, "idx", l[0])
	}
}

func (d *database) dropIndex(l tokens) {
	l.Take("concurrently")
	l.Take("if", "exists")
	l, on, _ := l.Cut("on")
	tableName := on.At(0).Name()
	for _, item := range l.Split(",") {
		name := item.At(0).Name()
		t := d.indexes[name]
		if tableName != "" {
			t = d.tables[tableName]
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
		d.indexes[to] = t
	}
}

func (d *database) renameTable(from, to string) {
	if from == "" || to == "" {
		return
	}
	t := d.table(from)
	t.unreadable = t.unreadable || !t.created
	delete(d.tables, from)
	d.tables[to] = t
}
