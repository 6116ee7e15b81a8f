package client

import (
	"strings"

	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/library/orm"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file reads the params that lie inside lists.

// eachItem stands between the name of a list and that of a field of its items.
const eachItem = "[]."

// paramOfItems joins one field of all the items of a list. It is empty where any item lacks it.
func paramOfItems(m *eval.Machine, params *sym.Value, throughSDK bool, list, field string) *sym.Value {
	if !throughSDK {
		if values := NestedParams(m.Open(params), field); len(values) > 0 {
			return sym.Concatenate(values...)
		}
		return nil
	}
	items, _ := m.Items(m.FieldPath(params, list))
	var values []*sym.Value
	isLacking := logic.False
	for _, item := range items {
		v := m.Snapshot(m.FieldPath(item.Value, field))
		values, isLacking = append(values, v), m.Or(isLacking, m.And(item.When, m.Empty(v)))
	}
	if len(values) == 0 {
		return nil
	}
	return sym.Choose(isLacking, sym.Nil, sym.Concatenate(values...))
}

// NestedParams lists the fields and form values with a name, at any depth of a snapshot.
func NestedParams(params *sym.Value, name string) (values []*sym.Value) {
	isNamed := func(path string) bool {
		path = formSpelling.Replace(path)
		return orm.SameColumn(path[strings.LastIndexByte(path, '.')+1:], name)
	}
	for part := range params.Walk(0) {
		for _, field := range part.FieldNames() {
			if isNamed(field) {
				values = append(values, part.Fields[field])
			}
		}
		for i := 0; part.Kind == sym.Collection && i+1 < len(part.Args); i += 2 {
			if isNamed(part.Args[i].Pattern()) {
				values = append(values, part.Args[i+1])
			}
		}
	}
	return values
}
