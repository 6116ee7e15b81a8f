package outline

import "slices"

// Imports stands for the packages that some files import.
type Imports interface {
	// PackageName returns the name in the package clause of an import.
	PackageName(path string) string
	// Mention records that the files may use a name that the import declares.
	Mention(path, name string)
}

// MentionAll records every imported name that the file may use, bodies included.
func (f *File) MentionAll(imports Imports) {
	newFileScope(f, imports).resolve(f.src, func([]byte) {})
}

// Select returns, for each file of a package, source without a package clause
// that declares the given names, all that their types are made of, and those
// types' methods. It is nil for a file that contributes nothing.
func Select(files []*File, names []string, imports Imports) [][]byte {
	scopes := scopesOf(files, imports)
	selected := selectDecls(scopes, names)
	sources := make([][]byte, len(files))
	for i, f := range files {
		for j, spec := range f.imports {
			if scopes[i].used[j] {
				sources[i] = spec.appendTo(sources[i])
			}
		}
		sources[i] = selected.appendTo(sources[i], f)
	}
	return sources
}

// selection holds the outline of each declaration that is needed.
type selection map[*decl][]byte

func (s selection) appendTo(out []byte, f *File) []byte {
	for i := range f.decls {
		out = append(out, s[&f.decls[i]]...)
	}
	return out
}

func selectDecls(scopes []*fileScope, names []string) selection {
	type candidate struct {
		*decl
		scope *fileScope
	}
	unselected := map[string][]candidate{}
	for _, scope := range scopes {
		f := scope.file
		for j := range f.decls {
			for _, name := range f.decls[j].names {
				unselected[string(name)] = append(unselected[string(name)], candidate{&f.decls[j], scope})
			}
		}
	}
	delete(unselected, "_")

	var queue []candidate
	need := func(name []byte) {
		if found, ok := unselected[string(name)]; ok {
			queue = append(queue, found...)
			delete(unselected, string(name))
		}
	}
	for name, found := range unselected {
		// A method declared on an alias belongs to a type of another name.
		if slices.ContainsFunc(found, func(c candidate) bool { return c.alias }) &&
			slices.ContainsFunc(found, func(c candidate) bool { return c.method }) {
			need([]byte(name))
		}
	}
	for _, name := range names {
		need([]byte(name))
	}
	selected := selection{}
	var scratch []byte
	for len(queue) > 0 {
		c := queue[len(queue)-1]
		queue = queue[:len(queue)-1]
		if selected[c.decl] == nil {
			scratch = c.appendTo(scratch[:0])
			selected[c.decl] = slices.Clone(scratch)
			c.scope.resolve(scratch, need)
		}
	}
	return selected
}

// fileScope tells which import, if any, a name in a file refers to.
type fileScope struct {
	file    *File
	imports Imports
	byName  map[string]int // index into file.imports
	dotted  []int
	used    []bool
}

func scopesOf(files []*File, imports Imports) []*fileScope {
	scopes := make([]*fileScope, len(files))
	for i, f := range files {
		scopes[i] = newFileScope(f, imports)
	}
	return scopes
}

func newFileScope(f *File, imports Imports) *fileScope {
	s := &fileScope{file: f, imports: imports, byName: map[string]int{}, used: make([]bool, len(f.imports))}
	for i, spec := range f.imports {
		switch spec.name {
		case ".":
			s.dotted = append(s.dotted, i)
		case "":
			s.byName[imports.PackageName(spec.path)] = i
		default:
			s.byName[spec.name] = i
		}
	}
	return s
}

// resolve records the imported names in text, and passes the unqualified ones to local.
func (s *fileScope) resolve(text []byte, local func(name []byte)) {
	l := lexer{src: text}
	var qualifier []byte
	dots := 0
	for l.next() {
		if l.kind == '.' {
			dots++
			continue
		}
		switch {
		case l.kind != word:
		case dots == 1:
			if i, ok := s.byName[string(qualifier)]; ok {
				s.mention(i, l.text)
			}
		default:
			local(l.text)
			for _, i := range s.dotted {
				s.mention(i, l.text)
			}
		}
		qualifier, dots = l.text, 0
	}
}

func (s *fileScope) mention(i int, name []byte) {
	s.used[i] = true
	s.imports.Mention(s.file.imports[i].path, string(name))
}
