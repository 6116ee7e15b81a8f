// Package outline cuts Go source down to the declarations that other code
// mentions, without parsing it.
//
// An application names a small part of what its dependencies declare and needs
// none of their function bodies, so nearly all of their text can be dropped
// before the parser and the type checker see it. Names are matched as text,
// which can only keep too much.
package outline

import (
	"bytes"
	"strconv"
)

// File is a source file divided into its top-level declarations.
type File struct {
	src     []byte
	header  []byte // up to the end of the package clause
	name    string // the package's
	imports []importSpec
	decls   []decl
}

type importSpec struct {
	name string // empty unless the import gives one
	path string
}

// decl is one declaration, or a parenthesised group of them.
type decl struct {
	text []byte
	// names are those that make the declaration needed: the ones it declares
	// or, for a method, its receiver's.
	names  [][]byte
	method bool
	alias  bool
}

// Scan finds the imports and declarations of src, which it keeps.
func Scan(src []byte) *File {
	f := &File{src: bytes.TrimPrefix(src, []byte("\uFEFF"))}
	l := &lexer{src: f.src}
	for l.next(); l.kind != end; {
		start := l.start()
		var d decl
		switch string(l.text) {
		case "package":
			l.next()
			f.header, f.name = f.src[:l.pos], string(l.text)
			l.next()
			continue
		case "import":
			f.scanImports(l)
			continue
		case "func":
			d.scanFunc(l)
		case "const", "type", "var":
			d.scanSpecs(l)
		default:
			l.next()
			continue
		}
		d.text = f.src[start:l.start()]
		f.decls = append(f.decls, d)
	}
	return f
}

// PackageName returns the name in the file's package clause.
func (f *File) PackageName() string { return f.name }

func (f *File) scanImports(l *lexer) {
	name := ""
	scanToNextDecl(l, func(int) {
		switch l.kind {
		case word, '.':
			name = string(l.text)
		case quoted:
			if path, err := strconv.Unquote(string(l.text)); err == nil {
				f.imports = append(f.imports, importSpec{name, path})
			}
			name = ""
		}
	})
}

func (d *decl) scanFunc(l *lexer) {
	var name []byte
	named := false
	scanToNextDecl(l, func(int) {
		switch {
		case named:
		case l.kind == word:
			name, named = l.text, !d.method
		case l.kind == '(':
			d.method = true
		case l.kind == ')' || l.kind == '[':
			named = true
		}
	})
	d.names = [][]byte{name}
}

func (d *decl) scanSpecs(l *lexer) {
	isType := l.is("type")
	specDepth, previous := 0, byte(end)
	scanToNextDecl(l, func(depth int) {
		switch {
		case previous == end && l.kind == '(':
			specDepth = 1
		case depth != specDepth:
		case l.kind == '=':
			d.alias = isType
		case l.kind == word && (l.newline || previous == end || previous == '(' || previous == ',' || previous == ';'):
			d.names = append(d.names, l.text)
		}
		previous = l.kind
	})
}

// scanToNextDecl moves from a declaration's keyword to that of the next one.
// It calls visit at each token outside braces, with the number of brackets
// around it.
func scanToNextDecl(l *lexer, visit func(depth int)) {
	for depth := 0; ; {
		previous := *l
		if !l.next() {
			return
		}
		switch l.kind {
		case '(', '[':
			depth++
		case ')', ']':
			depth--
		case '{':
			l.skipBlock()
		case word:
			switch string(l.text) {
			case "const", "import", "type", "var":
				return
			case "func":
				if depth <= 0 && (previous.kind == ';' || l.newline && previous.canEndLine()) {
					return
				}
			}
		}
		visit(depth)
	}
}

// AppendDeclarations appends all of the file that can matter to an importer:
// its imports and declarations, without comments or function bodies.
func (f *File) AppendDeclarations(out []byte) []byte {
	for _, spec := range f.imports {
		out = spec.appendTo(out)
	}
	for _, d := range f.decls {
		out = d.appendTo(out)
	}
	return out
}

func (s importSpec) appendTo(out []byte) []byte {
	out = append(out, "import "+s.name+" "...)
	return append(strconv.AppendQuote(out, s.path), '\n')
}

// appendTo appends the declaration without its comments, and with function
// bodies and composite literals emptied: neither has a say in any type.
func (d *decl) appendTo(out []byte) []byte {
	l := lexer{src: d.text}
	opensType := false
	countsElements := false // the length of a [...]T is part of its type
	for l.next() {
		if l.newline {
			out = append(out, '\n')
		} else if l.spaced {
			out = append(out, ' ')
		}
		if l.kind == ']' && bytes.HasSuffix(bytes.TrimRight(out, " \n"), []byte("...")) {
			countsElements = true
		}
		out = append(out, l.text...)
		if l.kind == '{' && !opensType && !countsElements {
			l.skipBlock()
			out = append(out, '}')
		}
		opensType = l.is("struct") || l.is("interface")
	}
	return append(out, '\n')
}
