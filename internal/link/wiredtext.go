package link

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
)

// This file follows the wiring through text and through library calls.

// text is the one constant that reaches an operand, or a hole.
func (s search) text(fn *ir.Func, o ir.Operand, via *entered) string {
	whole := s.out
	s.out = &Wired{}
	s.node(Node{Func: fn, Operand: o}, via)
	whole.Fresh = cmp.Or(whole.Fresh, s.out.Fresh)
	if len(s.out.Texts) != 1 {
		return sqltext.Hole
	}
	return s.out.Texts[0]
}

// product is the one duration that a multiplication gives, or zero.
func (s search) product(at Site, via *entered) int64 {
	if s.purpose != forData || at.Func.Type(at.Instr.Type) != ir.DurationType || at.Func.Text(at.Instr.Name) != "*" {
		return 0
	}
	product := int64(1)
	for _, factor := range at.Args() {
		s.out = &Wired{}
		if s.node(Node{Func: at.Func, Operand: factor}, via); len(s.out.Texts) != 1 || s.out.Varies {
			return 0
		}
		n, _ := strconv.ParseInt(s.out.Texts[0], 10, 64)
		product *= n
	}
	return product
}

// libraryResult passes on what names a library's handle or builds a text: a
// collection's name, a prepared statement's SQL, a formatted URL.
func (s search) libraryResult(call Site, via *entered) {
	fn, args := call.Func, call.Args()
	f := s.Library(call.Member())
	if f == nil && call.Instr.Op == ir.Invoke {
		f = s.BySignature(call.Member())
	}
	if f == nil || call.Instr.Op == ir.CallValue {
		s.derivedFrom(fn, args, via)
		return
	}
	at := func(ref catalog.Ref) []ir.Operand {
		index, _ := ref.Split()
		if call.Instr.Op == ir.Call && call.Instr.Flags&ir.Receiver == 0 {
			index--
		}
		if ref == "" || index < 0 || index >= len(args) {
			return nil
		}
		return args[index : index+1]
	}
	switch f.Does {
	case catalog.Fresh:
		s.out.Fresh = f.Text
	case catalog.Same, catalog.Pointer, catalog.Deref:
		s.each(fn, at(f.Value), via)
	case catalog.FirstSet:
		s.each(fn, args, via)
	case catalog.Query:
		s.each(fn, slices.Concat(at(f.Table), at(f.SQL)), via)
	case catalog.Format:
		if format := at(f.Value); format != nil && s.purpose > forMakers {
			s.addText(strings.Join(SplitFormat(s.text(fn, format[0], via)), sqltext.Hole))
			s.noteFresh(fn, args, via)
		}
	default:
		s.derivedFrom(fn, args, via)
	}
}

// derivedFrom notes a value that a library computes from operands.
func (s search) derivedFrom(fn *ir.Func, operands []ir.Operand, via *entered) {
	s.out.Varies = true
	s.noteFresh(fn, operands, via)
}

// noteFresh follows operands only for the fresh values in them.
func (s search) noteFresh(fn *ir.Func, operands []ir.Operand, via *entered) {
	if s.purpose >= forFreshness {
		s.each(fn, operands, via)
	}
}

// SplitFormat returns the literal text around a format's verbs.
func SplitFormat(format string) (literals []string) {
	literal := ""
	for {
		before, verb, found := strings.Cut(format, "%")
		literal += before
		if !found {
			return append(literals, literal)
		}
		verb = strings.TrimLeft(verb, "+-# .*[]0123456789")
		if strings.HasPrefix(verb, "%") {
			literal += "%"
		} else {
			literals, literal = append(literals, literal), ""
		}
		format = verb[min(1, len(verb)):]
	}
}
