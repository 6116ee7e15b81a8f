package ir

import (
	"go/ast"
	"go/token"
	"go/types"
	"iter"
	"runtime"
	"sync"

	"golang.org/x/tools/go/ssa"
)

// SSA builds a package on one core, and keeps all of it. Generated code makes packages so
// large that the other cores would wait for one, so those are built in parts.
const (
	// partSize is how many bytes of functions make a part.
	partSize = 256 << 10
	// maxParts keeps the time linear, since each part declares the whole package again.
	maxParts = 12
)

// functions yields the SSA of the package's initialiser, and then of the declarations.
func (src Source) functions(decls []*ast.FuncDecl) iter.Seq[*ssa.Function] {
	return func(yield func(*ssa.Function) bool) {
		imports := src.usedImports()
		parts := inParts(decls)
		var started []func() []*ssa.Function
		for i := range parts {
			for next := len(started); next < min(i+runtime.GOMAXPROCS(0), len(parts)); next++ {
				build := func() []*ssa.Function { return src.buildPart(imports, parts[next], next == 0) }
				if next > i {
					build = inBackground(build)
				}
				started = append(started, build)
			}
			built := started[i]()
			started[i] = nil
			for _, fn := range built {
				if !yield(fn) {
					return
				}
			}
		}
	}
}

// inParts returns at least one part.
func inParts(decls []*ast.FuncDecl) (parts [][]*ast.FuncDecl) {
	sizeOf := func(decl *ast.FuncDecl) int { return int(decl.End() - decl.Pos()) }
	total := 0
	for _, decl := range decls {
		total += sizeOf(decl)
	}
	first, size := 0, 0
	for i, decl := range decls {
		if size >= max(partSize, total/maxParts) {
			parts, first, size = append(parts, decls[first:i]), i, 0
		}
		size += sizeOf(decl)
	}
	return append(parts, decls[first:])
}

// inBackground starts work, and returns a function that waits for it. A panic is raised again there, where it can be caught.
func inBackground[T any](work func() T) (wait func() T) {
	wait = sync.OnceValue(work)
	go func() {
		defer func() { _ = recover() }()
		wait()
	}()
	return wait
}

func (src Source) buildPart(imports usedImports, decls []*ast.FuncDecl, withInitialiser bool) (built []*ssa.Function) {
	// BuildSerially keeps a panic on this goroutine.
	prog := ssa.NewProgram(src.Fset, ssa.BareInits|ssa.BuildSerially)
	imports.createIn(prog)
	files, info := src.narrowedTo(decls)
	if !withInitialiser {
		info.InitOrder = nil
	}
	pkg := prog.CreatePackage(src.Types, files, info, false)
	if pkg.Build(); withInitialiser {
		built = append(built, pkg.Func("init"))
	}
	for _, decl := range decls {
		if obj, ok := src.Info.Defs[decl.Name].(*types.Func); ok {
			built = append(built, prog.FuncValue(obj))
		}
	}
	return built
}

// narrowedTo copies the files without the bodies of any other functions. Other methods
// are left out altogether, because SSA creates a method when it meets a use of one.
func (src Source) narrowedTo(decls []*ast.FuncDecl) (files []*ast.File, info *types.Info) {
	wanted := make(map[*ast.FuncDecl]bool, len(decls))
	for _, decl := range decls {
		wanted[decl] = true
	}
	info = new(*src.Info)
	info.FileVersions = map[*ast.File]string{}
	for _, file := range src.Files {
		narrowed := &ast.File{}
		for _, decl := range file.Decls {
			switch fn, isFunc := decl.(*ast.FuncDecl); {
			case !isFunc || wanted[fn]:
				narrowed.Decls = append(narrowed.Decls, decl)
			case fn.Recv == nil:
				narrowed.Decls = append(narrowed.Decls, &ast.FuncDecl{Name: fn.Name, Type: fn.Type})
			}
		}
		files, info.FileVersions[narrowed] = append(files, narrowed), src.Info.FileVersions[file]
	}
	return files, info
}

// usedImports gives SSA only the imported functions and variables that the
// package uses. Left to itself it creates every member and method of each import,
// which takes a sixth of the time on a large module. It takes members from syntax
// when there is some, and a const declaration is the kind that needs only names.
type usedImports struct {
	names map[*types.Package]*ast.ValueSpec
	info  *types.Info
}

func (src Source) usedImports() usedImports {
	used := usedImports{map[*types.Package]*ast.ValueSpec{}, &types.Info{Defs: map[*ast.Ident]types.Object{}}}
	for _, imported := range src.Types.Imports() {
		used.names[imported] = &ast.ValueSpec{}
	}
	seen := map[types.Object]bool{}
	for name, obj := range src.Info.Uses {
		switch obj.(type) {
		case *types.Func, *types.Var:
			if spec := used.names[obj.Pkg()]; spec != nil && obj.Parent() != nil && !seen[obj] {
				spec.Names, used.info.Defs[name], seen[obj] = append(spec.Names, name), obj, true
			}
		}
	}
	return used
}

func (u usedImports) createIn(prog *ssa.Program) {
	for imported, spec := range u.names {
		file := &ast.File{Decls: []ast.Decl{&ast.GenDecl{Tok: token.CONST, Specs: []ast.Spec{spec}}}}
		prog.CreatePackage(imported, []*ast.File{file}, u.info, true)
	}
}
