package fix

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/inspector"
)

// value is a variable, or a field of one, from which a key could be made.
type value struct {
	text string
	// record is the variable that holds the field, or nil for a variable.
	record *types.Var
	// noun is what it identifies, in lower case: "order" for orderID, and for the ID of an Order.
	// It is empty when the names do not tell.
	noun string
	// A counter numbers the attempts or operations on something. Any other value is an ID.
	isCounter bool
	isString  bool
}

var (
	idWords      = []string{"id", "uuid", "ulid", "ref", "reference"}
	counterWords = []string{"attempt", "attempts", "number", "no", "seq", "sequence", "count"}
)

// valuesAt lists the IDs and counters that are set at a place in a call's function, the nearest first.
func (s *typedSource) valuesAt(call inspector.Cursor, at token.Pos) (values []value) {
	for _, variable := range s.variablesAt(at) {
		if v, ok := valueNamed(variable, nounOfType(variable.Type())); ok {
			values = append(values, v)
		}
		values = append(values, s.fieldsOf(variable)...)
	}
	function, signature := s.enclosingFunction(call)
	if signature == nil {
		return values
	}
	values = slices.DeleteFunc(values, func(v value) bool { return s.isAssignedAfter(function, v.text, at) })
	for i, v := range values {
		if v.noun == "" {
			values[i].noun = s.nounOfUse(function, v.text)
		}
	}
	return values
}

// isAssignedAfter recognises a value that waits for the call's result, and is likely to be empty until then.
func (s *typedSource) isAssignedAfter(function inspector.Cursor, text string, at token.Pos) bool {
	for c := range function.Preorder((*ast.AssignStmt)(nil)) {
		assign := c.Node().(*ast.AssignStmt)
		if assign.End() > at && slices.ContainsFunc(assign.Lhs, func(e ast.Expr) bool { return s.text(e) == text }) {
			return true
		}
	}
	return false
}

func (s *typedSource) variablesAt(at token.Pos) (variables []*types.Var) {
	for scope := s.scope.Innermost(at); scope != nil && scope != s.scope; scope = scope.Parent() {
		for _, name := range scope.Names() {
			if v, ok := scope.Lookup(name).(*types.Var); ok && s.lookup(name, at) == v && s.isSetBefore(v, at) {
				variables = append(variables, v)
			}
		}
	}
	slices.SortFunc(variables, func(a, b *types.Var) int { return cmp.Compare(b.Pos(), a.Pos()) })
	return variables
}

// isSetBefore leaves out a variable that is declared early to take a later result, and is empty until then.
func (s *typedSource) isSetBefore(v *types.Var, at token.Pos) bool {
	startsEmpty := v.Kind() == types.ResultVar
	if name, ok := s.root.FindByPos(v.Pos(), v.Pos()+token.Pos(len(v.Name()))); ok {
		spec, isSpec := name.Parent().Node().(*ast.ValueSpec)
		startsEmpty = startsEmpty || isSpec && len(spec.Values) == 0
	}
	// A mention on the line of the call itself is likely to be the one that takes its result.
	isEarlier := func(use inspector.Cursor) bool { return s.position(use.Node().Pos()).Line < s.position(at).Line }
	return !startsEmpty || slices.ContainsFunc(s.mentions(v), isEarlier)
}

func (s *typedSource) fieldsOf(record *types.Var) (values []value) {
	for _, field := range visibleFields(record.Type(), s.pkg) {
		v, ok := valueNamed(field, cmp.Or(nounOfType(record.Type()), lastWord(record.Name())))
		// What a service holds, such as its account's ID, is the same for every operation.
		isSetting := record.Kind() == types.RecvVar && len(wordsOf(field.Name())) > 1 && !v.isCounter
		if ok && !isSetting {
			v.text, v.record = record.Name()+"."+field.Name(), record
			values = append(values, v)
		}
	}
	return values
}

// visibleFields lists a struct's fields, and those of the structs that it embeds by value.
func visibleFields(t types.Type, from *types.Package) (fields []*types.Var) {
	structure, ok := withoutPointer(t).Underlying().(*types.Struct)
	if !ok {
		return nil
	}
	for field := range structure.Fields() {
		_, isStruct := field.Type().Underlying().(*types.Struct)
		switch {
		case field.Embedded() && isStruct:
			fields = append(fields, visibleFields(field.Type(), from)...)
		case field.Exported() || field.Pkg() == from:
			fields = append(fields, field)
		}
	}
	return fields
}

// valueNamed judges a variable or field by its name and type. Owner is the noun for one that is called just ID.
func valueNamed(v *types.Var, owner string) (value, bool) {
	words := wordsOf(v.Name())
	if len(words) == 0 || !printsItself(v.Type()) {
		return value{}, false
	}
	found := value{text: v.Name(), noun: owner, isString: types.Identical(v.Type(), types.Typ[types.String])}
	last, isInteger := words[len(words)-1], hasBasicInfo(v.Type(), types.IsInteger)
	switch {
	case slices.Contains(idWords, last):
		if len(words) > 1 {
			found.noun = words[len(words)-2]
		}
	case last == "key" && slices.Contains(words, "idempotency"):
		found.noun = last
	case isInteger && slices.Contains(counterWords, last):
		found.isCounter = true
	default:
		return value{}, false
	}
	return found, true
}

// printsItself accepts strings, integers and types such as UUIDs. A pointer would print its address.
func printsItself(t types.Type) bool {
	_, isArray := t.Underlying().(*types.Array)
	return isArray || hasBasicInfo(t, types.IsString|types.IsInteger)
}

func hasBasicInfo(t types.Type, info types.BasicInfo) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&info != 0
}

func withoutPointer(t types.Type) types.Type {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		return pointer.Elem()
	}
	return t
}

// wrapperWords end the names of types that only carry a record, as OrderRow does.
var wrapperWords = []string{"row", "record", "model", "entity", "dto", "data", "info", "details"}

// nounOfType returns "order" for Order, OrderID and OrderRow, and "" for a type without a telling name.
func nounOfType(t types.Type) string {
	named, ok := types.Unalias(withoutPointer(t)).(*types.Named)
	if !ok {
		return ""
	}
	for _, word := range slices.Backward(wordsOf(named.Obj().Name())) {
		if !slices.Contains(idWords, word) && !slices.Contains(wrapperWords, word) {
			return word
		}
	}
	return ""
}

// nounOfUse names a bare id after the field that it is sent in, as in "Charge: &id".
func (s *typedSource) nounOfUse(function inspector.Cursor, text string) string {
	for c := range function.Preorder((*ast.KeyValueExpr)(nil)) {
		pair := c.Node().(*ast.KeyValueExpr)
		if field := lastName(pair.Key); field != nil && s.text(s.stringBehind(pair.Value)) == text {
			return lastWord(field.Name)
		}
	}
	return ""
}

// word matches each of HTTP, Order, ID and id in a name.
var word = regexp.MustCompile(`[A-Z]?[a-z]+|[A-Z]+[a-z]*`)

// wordsOf splits a name at capitals and underscores, and lowers its case.
func wordsOf(name string) []string {
	words := word.FindAllString(acronymBeforeWord.ReplaceAllString(name, "${1}_${2}"), -1)
	for i, w := range words {
		words[i] = strings.ToLower(w)
	}
	return words
}

var acronymBeforeWord = regexp.MustCompile(`([A-Z])([A-Z][a-z]{2})`)

func lastWord(name string) string {
	if words := wordsOf(name); len(words) > 0 {
		return words[len(words)-1]
	}
	return ""
}
