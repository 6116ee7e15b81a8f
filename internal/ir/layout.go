package ir

import (
	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/ignore"
)

// This file lists the fields that are encoded, in order.

func (c *codec) pkg(p *Package) {
	c.str(&p.Path)
	c.flag(&p.Main)
	list(c, &p.Imports, (*codec).str)
	list(c, &p.Strings, (*codec).str)
	list(c, &p.Files, func(c *codec, f *File) {
		c.str(&f.Path)
		c.flag(&f.Generated)
	})
	list(c, &p.Ignores, func(c *codec, d *ignore.Directive) {
		c.position(&d.Position)
		number(c, &d.FromLine)
		number(c, &d.ToLine)
		c.strs(&d.Rule, &d.Reason)
		c.flag(&d.Nolint)
	})
	list(c, &p.Failures, func(c *codec, f *Failure) {
		c.position(&f.Position)
		c.strs(&f.Function, &f.Reason)
	})
	list(c, &p.Types, func(c *codec, t **Decl) {
		if c.reading {
			*t = &Decl{}
		}
		c.typ(*t)
	})
	list(c, &p.Named, func(c *codec, n *Named) { c.types(&n.Type, &n.Underlying) })
	list(c, &p.Funcs, func(c *codec, f **Func) {
		if c.reading {
			*f = &Func{Package: p}
		}
		c.function(*f)
	})
}

func (c *codec) position(p *finding.Position) {
	c.str(&p.File)
	number(c, &p.Line)
	number(c, &p.Column)
}

func (c *codec) typ(t *Decl) {
	c.types(&t.Name)
	c.flag(&t.Interface)
	list(c, &t.Fields, func(c *codec, f *Field) {
		c.strs(&f.Name, &f.Tag)
		c.types(&f.Type)
		c.flag(&f.Embedded)
	})
	list(c, &t.Methods, func(c *codec, m *Method) {
		c.strs(&m.Name, &m.Target)
		c.types(&m.Params, &m.Results)
		c.flag(&m.Abstract)
		list(c, &m.Via, func(c *codec, h *Hop) {
			c.str(&h.Field.Name)
			c.types(&h.Field.Owner, &h.Type)
			c.flag(&h.Indirect)
		})
	})
}

func (c *codec) function(f *Func) {
	c.str(&f.ID)
	c.place(&f.Place)
	c.flag(&f.Method)
	for _, texts := range []*[]Text{&f.Params, &f.Captured, &f.Results, &f.TypeArgs} {
		list(c, texts, number)
	}
	list(c, &f.Consts, func(c *codec, k *Const) {
		number(c, &k.Kind)
		number(c, &k.Text)
		number(c, &k.Type)
	})
	list(c, &f.Blocks, func(c *codec, b *Block) {
		number(c, &b.Start)
		number(c, &b.End)
		list(c, &b.Preds, number)
		list(c, &b.Succs, number)
	})
	list(c, &f.Operands, number)
	list(c, &f.Code, func(c *codec, in *Instr) {
		number(c, &in.Op)
		number(c, &in.Flags)
		number(c, &in.Name)
		number(c, &in.Owner)
		number(c, &in.Type)
		number(c, &in.FirstArg)
		number(c, &in.ArgCount)
		c.place(&in.Place)
	})
}

func (c *codec) place(p *Place) {
	number(c, &p.File)
	number(c, &p.Line)
	number(c, &p.Column)
}
