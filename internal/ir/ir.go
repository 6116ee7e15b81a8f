// Package ir lowers one package to a small serialisable value: the data
// flow, calls and branches of its functions, and the shape of its types.
//
// The result depends on nothing but the package's source and its imports'
// declarations. It knows no catalog and no configuration, so it can be cached
// by content and travel as an analysis fact. It holds files and lines, never a
// token.Pos.
package ir

import (
	"fmt"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/ignore"
)

// Package is the lowered form of one package's non-test files.
type Package struct {
	Path     string
	Main     bool
	Imports  []string
	Files    []File
	Ignores  []ignore.Directive
	Failures []Failure
	Funcs    []*Func
	Types    []*Decl
	// Named gives the underlying type of each named type that the code mentions,
	// structs and interfaces aside.
	Named []Named
	// Strings holds every Text of the package's code.
	Strings []string
}

// File is one source file.
type File struct {
	Path      string
	Generated bool
}

// Failure is code that was not analysed, because of a limit or a fault of ours.
type Failure struct {
	Position finding.Position
	Function string
	Reason   string
}

func (f Failure) Error() string {
	if f.Position.File == "" {
		return fmt.Sprintf("%s was not analysed: %s", f.Function, f.Reason)
	}
	return fmt.Sprintf("%s:%d: %s was not analysed: %s", f.Position.File, f.Position.Line, f.Function, f.Reason)
}

// Named is a named type and its underlying type.
type Named struct{ Type, Underlying Type }

// Decl describes a named type, or an unnamed struct or interface.
type Decl struct {
	Name      Type
	Interface bool
	Fields    []Field
	// Methods is the method set of the pointer type, sorted by name.
	Methods []Method
}

// Field is a struct field.
type Field struct {
	Name, Tag string
	Type      Type
	Embedded  bool
}

// Method is one entry of a method set.
type Method struct {
	Name            string
	Params, Results Type
	// Target is the ID of the declaration; Via leads from the receiver to it.
	Target string
	Via    []Hop
	// Abstract means that Target belongs to an interface.
	Abstract bool
}

// Hop steps into an embedded field.
type Hop struct {
	Field Member
	Type  Type
	// Indirect means that the field holds a pointer or an interface.
	Indirect bool
}

// Func is one function in single-assignment form. Its registers are its
// parameters (the receiver first), its captured variables, then one for each
// instruction.
type Func struct {
	Package *Package
	// ID is "import/path.Name" or "import/path.Type.Name". A function literal
	// adds "$" and a number to its parent's.
	ID       string
	Place    Place
	Method   bool
	Params   []Text
	Captured []Text
	Results  []Text
	// TypeArgs are the type arguments of the parameters' types.
	TypeArgs []Text
	Consts   []Const
	Blocks   []Block
	Code     []Instr
	Operands []Operand
}

// Text is an index into Package.Strings. Zero is the empty string.
type Text int32

// Place is a position in Package.Files. Line zero means none.
type Place struct{ File, Line, Column int32 }

// Block is a basic block: Code[Start:End]. After an If, Succs holds the true
// and then the false target.
type Block struct {
	Start, End   int32
	Preds, Succs []int32
}

// Operand is a register when it is not negative, otherwise Consts[^operand].
type Operand int32

// ConstKind says how to read a Const's Text.
type ConstKind int32

// The kinds of constant.
const (
	Zero       ConstKind = iota // nil, or a zero struct or array
	String                      // the string
	Number                      // decimal digits, or a fraction
	Bool                        // "true" or "false"
	FuncRef                     // a function's ID
	GlobalAddr                  // a package-level variable's ID
)

// Const is an operand known at compile time.
type Const struct {
	Kind       ConstKind
	Text, Type Text
}

// Text returns the string that t stands for.
func (f *Func) Text(t Text) string { return f.Package.Strings[t] }

// Type returns the type that t stands for.
func (f *Func) Type(t Text) Type { return Type(f.Package.Strings[t]) }

// ResultType returns the tuple of the function's results.
func (f *Func) ResultType() (tuple Type) {
	members := make([]Type, len(f.Results))
	for i, result := range f.Results {
		members[i] = f.Type(result)
	}
	return Tuple(members...)
}

// ReturnsError reports whether the function's last result is an error.
func (f *Func) ReturnsError() bool {
	return len(f.Results) > 0 && f.Type(f.Results[len(f.Results)-1]) == ErrorType
}

// ReceivesError reports whether the function gets an error from a call.
func (f *Func) ReceivesError() bool {
	return slices.ContainsFunc(f.Code, func(in Instr) bool { return (in.IsCall() || in.Op == Extract) && f.Type(in.Type) == ErrorType })
}

// ReturnsData reports whether the function has a result that is not an error.
func (f *Func) ReturnsData() bool {
	return slices.ContainsFunc(f.Results, func(result Text) bool { return f.Type(result) != ErrorType })
}

// IsLiteral reports whether the function is a function literal.
func (f *Func) IsLiteral() bool { return strings.Contains(f.ID, "$") }

// Args returns an instruction's operands.
func (f *Func) Args(in *Instr) []Operand { return f.Operands[in.FirstArg : in.FirstArg+in.ArgCount] }

// Inputs is the number of registers before the first instruction's.
func (f *Func) Inputs() int { return len(f.Params) + len(f.Captured) }

// Def returns the instruction that defines an operand, or nil.
func (f *Func) Def(o Operand) *Instr {
	if int(o) < f.Inputs() {
		return nil
	}
	return &f.Code[int(o)-f.Inputs()]
}

// Position resolves a place; the function's own stands in for a missing one.
func (f *Func) Position(p Place) finding.Position {
	if p.Line == 0 {
		p = f.Place
	}
	return finding.Position{File: f.Package.Files[p.File].Path, Line: int(p.Line), Column: int(p.Column)}
}

// Generated reports whether the function is in a generated file.
func (f *Func) Generated() bool { return f.Package.Files[f.Place.File].Generated }

// Register returns the operand that an instruction of the function defines.
func (f *Func) Register(in *Instr) Operand {
	// Operands are laid out in instruction order, so the search starts close.
	i, _ := slices.BinarySearchFunc(f.Code, in.FirstArg, func(c Instr, first int32) int { return int(c.FirstArg - first) })
	for &f.Code[i] != in {
		i++
	}
	return Operand(f.Inputs() + i)
}

// InputType is the type of a parameter or, after those, of a pointer to a captured variable.
func (f *Func) InputType(index int) Type {
	if index < len(f.Params) {
		return f.Type(f.Params[index])
	}
	return f.Type(f.Captured[index-len(f.Params)])
}
