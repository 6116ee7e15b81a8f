package schema

import (
	"strings"

	"github.com/idemlint/idemlint/internal/sql/sqltoken"
)

// qualified is the name of a table or an index. A namespace is what PostgreSQL
// calls a schema and MySQL a database; the default one is "".
type qualified struct{ namespace, name string }

// anyNamespace stands for whichever namespace last had an index of some name.
const anyNamespace = "*"

func normalNamespace(written string) string {
	if namespace := strings.ToLower(written); namespace != "public" && namespace != "main" {
		return namespace
	}
	return ""
}

// parseName reads a name that an ORM or a query builder was given.
func parseName(text string) qualified {
	parts := strings.Split(strings.ToLower(text), ".")
	name := qualified{name: strings.Trim(parts[len(parts)-1], "\"`")}
	if len(parts) > 1 {
		name.namespace = normalNamespace(strings.Trim(parts[len(parts)-2], "\"`"))
	}
	return name
}

// spelled returns the name as it is written, which is where CREATE puts a table.
func (d *database) spelled(t sqltoken.Token) qualified {
	if t.Qualifier == "" {
		return qualified{d.namespace, t.Name()}
	}
	return qualified{normalNamespace(t.Qualifier), t.Name()}
}

// resolve finds the table that a statement means. The connection's search path
// is not in view, so "events" and "app.events" are one unless both are there.
func (d *database) resolve(t sqltoken.Token) qualified {
	name := d.spelled(t)
	namesakes := d.tables[name.name]
	if len(namesakes) != 1 {
		return name
	}
	for namespace := range namesakes {
		if namespace == "" || t.Qualifier == "" {
			name.namespace = namespace
		}
	}
	return name
}

// indexOwner returns the table that has an index, or nil.
func (d *database) indexOwner(index sqltoken.Token) *table {
	if t := d.indexes[d.spelled(index)]; t != nil {
		return t
	}
	return d.indexes[qualified{anyNamespace, index.Name()}]
}

func (d *database) noteIndex(name string, owner *table) {
	d.indexes[qualified{owner.namespace, name}] = owner
	d.indexes[qualified{anyNamespace, name}] = owner
}
