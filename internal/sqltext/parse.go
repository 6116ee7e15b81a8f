package sqltext

import "time"

// Parse reads the statements of a text.
func Parse(text string) []Statement { return []Statement{{}} }

// ParseWhere reads a condition.
func ParseWhere(fragment string) (conds []Cond, window time.Duration) { return nil, 0 }

// ParseSet reads a SET list.
func ParseSet(fragment string) []Assign { return nil }

// ParseAssign reads one column's new value.
func ParseAssign(column, expr string) Assign { return Assign{Column: column} }
