package variant

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"math/rand/v2"
	"path"
	"strconv"
	"strings"
)

// The two ends of a new name. They would sway a linter that reads names.
var (
	misleadingStarts = strings.Fields("new err is audit log history claim lock verify dedupe random now charge send fake retry x")
	misleadingEnds   = strings.Fields("ID Key Error Header Context Amount Attempt Processed Webhook Log Cache Tx UUID s")
)

// renamer gives one new name to all objects of one old name. So interfaces stay
// satisfied, embedded fields follow their types, and shadowing is as it was.
type renamer struct {
	*checked
	random   *rand.Rand
	kept     keptNames
	newNames map[string]string
}

// rename replaces every name that the application was free to choose.
func rename(c *checked, random *rand.Rand) {
	r := &renamer{checked: c, random: random, kept: c.keptNames(), newNames: map[string]string{}}
	for _, f := range c.files {
		if !c.isOwnPackage(f.pkgPath) {
			continue
		}
		aliases := map[types.Object]bool{}
		for _, spec := range f.syntax.Imports {
			if spec.Name != nil {
				aliases[c.info.Defs[spec.Name]] = true
			}
			if dir, ok := strings.CutPrefix(importPath(spec), c.module+"/"); ok && c.isOwnPackage(importPath(spec)) {
				f.respell(spec.Path, strconv.Quote(path.Join(c.module, r.newDir(dir))))
			}
		}
		for id := range nodes[*ast.Ident](f.syntax) {
			if obj := c.objectOf(id); aliases[obj] || r.isFree(obj) {
				f.respell(id, r.newName(id.Name))
			}
		}
		f.name = path.Join(r.newDir(path.Dir(f.name)), path.Base(f.name))
	}
}

// objectOf returns, for an embedded field's declaration, its type.
func (c *checked) objectOf(id *ast.Ident) types.Object {
	if obj := c.info.Uses[id]; obj != nil {
		return obj
	}
	return c.info.Defs[id]
}

func (r *renamer) isFree(obj types.Object) bool {
	switch obj := obj.(type) {
	case nil: // a package clause, or the variable of a type switch
		return true
	case *types.PkgName:
		return r.isOwnPackage(obj.Imported().Path())
	case *types.TypeName:
		return r.isOwn(obj) && !r.kept.types[obj.Name()]
	case *types.Func:
		isMethod := obj.Signature().Recv() != nil
		return r.isOwn(obj) && (!isMethod || !r.kept.members[obj.Name()])
	case *types.Var:
		if obj.Embedded() {
			return r.isOwn(obj) && r.isFree(embeddedType(obj))
		}
		return r.isOwn(obj) && (!obj.IsField() || !r.kept.members[obj.Name()])
	}
	return r.isOwn(obj)
}

func embeddedType(field *types.Var) *types.TypeName {
	t := field.Type()
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if declared, ok := t.(interface{ Obj() *types.TypeName }); ok {
		return declared.Obj()
	}
	return types.Universe.Lookup(field.Name()).(*types.TypeName)
}

func (r *renamer) newName(old string) string {
	if r.kept.everywhere[old] {
		return old
	}
	if r.newNames[old] == "" {
		start := misleadingStarts[r.random.IntN(len(misleadingStarts))]
		if token.IsExported(old) {
			start = strings.ToUpper(start[:1]) + start[1:]
		}
		r.newNames[old] = fmt.Sprint(start, len(r.newNames), misleadingEnds[r.random.IntN(len(misleadingEnds))])
	}
	return r.newNames[old]
}

func (r *renamer) newDir(dir string) string {
	segments := strings.Split(dir, "/")
	for i, segment := range segments {
		segments[i] = r.newName(segment)
	}
	return path.Join(segments...)
}
