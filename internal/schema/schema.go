// Package schema knows the tables of a module and their unique keys.
package schema

type Schema struct{}

type Table struct {
	Columns    []string
	Unique     [][]string
	Generated  map[string]bool
	Incomplete bool
}

func Load(moduleDir string, paths []string) (*Schema, error) { return &Schema{}, nil }
func IsDDL(text string) bool                                 { return false }
func (s *Schema) Hash() string                               { return "" }
func (s *Schema) Clone() *Schema                             { return &Schema{} }
func (s *Schema) Apply(ddl string)                           {}
func (s *Schema) Declare(table string)                       {}
func (s *Schema) AddUnique(table string, columns []string)   {}
func (s *Schema) Table(name string) (Table, bool)            { return Table{}, false }
