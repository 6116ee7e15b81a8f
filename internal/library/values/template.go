package values

import (
	"slices"
	"text/template/parse"

	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
	"github.com/idemlint/idemlint/internal/sym"
)

// fillTemplate writes a template whose text is in view. Plain fields and tests
// of them are filled in, and any other action is some function of the data.
func fillTemplate(c *eval.Call) *sym.Value {
	text, tree := c.Spell(c.Receiver), parse.New("")
	if text == "" || text == sqltext.Hole {
		return nil
	}
	tree.Mode = parse.SkipFuncCheck
	if _, err := tree.Parse(text, "", "", map[string]*parse.Tree{}); err != nil {
		return nil
	}
	data := c.At(c.Entry.Value)
	t := &template{Call: c, data: data, computed: sym.Derive(c.Snapshot(data), c.Symbol(sym.FromUnknown, ""))}
	return output(c, t.fill(tree.Root))
}

type template struct {
	*eval.Call
	data *sym.Value
	// computed stands for the output of an action that is not followed.
	computed *sym.Value
}

func (t *template) fill(list *parse.ListNode) *sym.Value {
	if list == nil {
		return sym.NewText("")
	}
	var parts []*sym.Value
	for _, node := range list.Nodes {
		parts = append(parts, t.outputOf(node))
	}
	return sym.Concatenate(parts...)
}

func (t *template) outputOf(node parse.Node) *sym.Value {
	switch node := node.(type) {
	case *parse.TextNode:
		return sym.NewText(string(node.Text))
	case *parse.ActionNode:
		if v := t.field(node.Pipe); v != nil {
			return t.AsText(v)
		}
	case *parse.IfNode:
		if v := t.field(node.Pipe); v != nil {
			return t.branch(t.Truth(v.Unboxed()), node)
		}
	}
	return t.computed
}

func (t *template) branch(taken logic.Lit, node *parse.IfNode) *sym.Value {
	switch taken {
	case logic.True:
		return t.fill(node.List)
	case logic.False:
		return t.fill(node.ElseList)
	}
	return t.computed
}

// field returns the value of a pipeline that is one field or key of the data, or nil.
func (t *template) field(pipe *parse.PipeNode) *sym.Value {
	if len(pipe.Decl) > 0 || len(pipe.Cmds) != 1 || len(pipe.Cmds[0].Args) != 1 {
		return nil
	}
	field, ok := pipe.Cmds[0].Args[0].(*parse.FieldNode)
	if !ok || len(field.Ident) != 1 {
		return nil
	}
	name, typ := field.Ident[0], t.TypeOf(t.data)
	if t.Program.Underlying(typ).IsMap() {
		return t.LookUp(t.data, sym.NewText(name)).Result(0)
	}
	fields := t.Program.Fields(typ)
	i := slices.IndexFunc(fields, func(f ir.Field) bool { return f.Name == name })
	if i < 0 {
		return nil
	}
	return t.Field(t.data, ir.Member{Owner: typ.Deref(), Name: name}, fields[i].Type)
}
