package ir

import "strings"

// Type identifies a Go type, without its type arguments. Equal types have equal
// values in every package, so a Type can be compared, stored and used as a key.
// Only this file knows how one is spelled; other code asks its methods.
//
// The zero Type is unknown, and is also the result of a function that has none.
type Type string

// The types that have no package.
const (
	StringType   Type = "string"
	BoolType     Type = "bool"
	IntType      Type = "int"
	ErrorType    Type = "error"
	AnyType      Type = "any"
	BytesType    Type = "[]byte"
	TimeType     Type = "time.Time"
	DurationType Type = "time.Duration"
	// FuncType stands for every function type.
	FuncType Type = "func"
	// ParamType stands for every type parameter.
	ParamType Type = "?"
	// RangeStateType is that of the hidden variable in which the body of a range over a function says how it ended.
	RangeStateType Type = "range state"
)

const (
	pointerTo        = "*"
	listOf           = "[]"
	mapOf            = "map]"
	channelOf        = "chan]"
	unnamedStruct    = "struct#"
	unnamedInterface = "interface#"
	memberSeparator  = ","
)

// PointerTo returns the type of a pointer to t.
func PointerTo(t Type) Type { return pointerTo + t }

// MapOf returns the type of a map with values of type t. Keys are not told apart.
func MapOf(t Type) Type { return mapOf + t }

// Tuple returns the type of a function's results.
func Tuple(members ...Type) (tuple Type) {
	for i, member := range members {
		if i > 0 {
			tuple += memberSeparator
		}
		tuple += member
	}
	return tuple
}

func (t Type) startsWith(prefix string) bool { return strings.HasPrefix(string(t), prefix) }

// IsPointer reports whether t is a pointer type.
func (t Type) IsPointer() bool { return t.startsWith(pointerTo) }

// IsList reports whether t is a slice or an array.
func (t Type) IsList() bool { return t.startsWith(listOf) }

// IsMap reports whether t is a map type.
func (t Type) IsMap() bool { return t.startsWith(mapOf) }

// IsChannel reports whether t is a channel type.
func (t Type) IsChannel() bool { return t.startsWith(channelOf) }

// IsUnnamedStruct reports whether t is a struct type with no name.
func (t Type) IsUnnamedStruct() bool { return t.startsWith(unnamedStruct) }

// IsUnnamedInterface reports whether t is an interface type with methods and no name.
func (t Type) IsUnnamedInterface() bool { return t.startsWith(unnamedInterface) }

// IsGeneric reports whether t is a type parameter, or is built on one.
func (t Type) IsGeneric() bool { return strings.HasSuffix(string(t), string(ParamType)) }

// IsInteger reports whether t is a predeclared integer type.
func (t Type) IsInteger() bool {
	switch t {
	case "int", "int8", "int16", "int32", "int64", "uint", "uint8", "uint16", "uint32", "uint64":
		return true
	}
	return false
}

// IsNumeric reports whether t is a predeclared integer or floating-point type.
func (t Type) IsNumeric() bool { return t.IsInteger() || t == "float32" || t == "float64" }

// IsBasic reports whether t is a predeclared string, boolean or number type.
func (t Type) IsBasic() bool { return t == StringType || t == BoolType || t.IsNumeric() }

// Deref returns what a pointer type points to, and any other type as it is.
func (t Type) Deref() Type { return Type(strings.TrimPrefix(string(t), pointerTo)) }

// Elem returns the element type of a list, map or channel, and any other type as it is.
func (t Type) Elem() Type { return t[strings.IndexByte(string(t), ']')+1:] }

// Base strips all pointers and lists.
func (t Type) Base() Type { return Type(strings.TrimLeft(string(t), pointerTo+listOf)) }

// Package returns the import path of the type's Base, or "" if it has none.
func (t Type) Package() string { return PackageOf(string(t.Base())) }

// Name returns the name under which the type's Base is declared.
func (t Type) Name() string {
	name := string(t.Base())
	return Declared(name[strings.LastIndexByte(name, '.')+1:])
}

// Members lists the members of a tuple. Any other type is its own only member.
func (t Type) Members() (members []Type) {
	if t == "" {
		return nil
	}
	for member := range strings.SplitSeq(string(t), memberSeparator) {
		members = append(members, Type(member))
	}
	return members
}

// First returns the first member of a tuple.
func (t Type) First() Type {
	first, _, _ := strings.Cut(string(t), memberSeparator)
	return Type(first)
}

// Last returns the last member of a tuple.
func (t Type) Last() Type { return t[strings.LastIndex(string(t), memberSeparator)+1:] }

// Member names a function by its ID, or a method or field by its Owner and Name.
type Member struct {
	Owner Type
	Name  string
}

// ID is the member's full name.
func (m Member) ID() string {
	if m.Owner == "" {
		return m.Name
	}
	return string(m.Owner) + "." + m.Name
}

// PackageOf returns the import path in the ID of a function or variable.
func PackageOf(id string) string { return id[:max(strings.LastIndexByte(id, '.'), 0)] }

// SplitMethod takes a method's ID apart.
func SplitMethod(id string) Member {
	return Member{Type(PackageOf(id)), id[strings.LastIndexByte(id, '.')+1:]}
}

// Declared returns the ID of the declared function that holds a function literal.
func Declared(id string) string {
	id, _, _ = strings.Cut(id, "$")
	id, _, _ = strings.Cut(id, "#")
	return id
}

// Enclosing returns the ID of the function that a literal stands in, and "" for a declared function.
func Enclosing(id string) string { return id[:max(strings.LastIndexByte(id, '$'), 0)] }
