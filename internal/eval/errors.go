package eval

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file tests errors and the chains of errors that they wrap.

// Failed is the meaning of an operation's error that is neither a conflict nor a missing row.
const Failed catalog.Meaning = "failure"

// UnknownError is the error of a library call that fails only on bad input.
func (m *Machine) UnknownError() *sym.Value {
	return sym.Choose(m.NewAtom(Atom{Kind: BadInput}), sym.NewFault("", nil), sym.Nil)
}

func hasMeaning(v *sym.Value, meaning catalog.Meaning) bool {
	return v.Kind == sym.Fault && v.Text == string(meaning)
}

// chainTest is a question about an error and all that it wraps.
type chainTest struct {
	// name and target tell it from other questions.
	name   string
	target *sym.Value
	// link tests one error of the chain.
	link func(m *Machine, err, target *sym.Value) logic.Lit
	// byText looks into errors that keep only the text of others.
	byText bool
}

// anyInChain is the condition that a test holds of an error or of one it wraps.
// Where the chain goes on in another function, the test is left for later.
func (m *Machine) anyInChain(err *sym.Value, t chainTest) logic.Lit {
	if err.Kind == sym.Zero {
		return logic.False
	}
	key := testKey{subject: err, against: t.target, constant: t.name, relation: matchesError}
	if holds, ok := m.tests[key]; ok {
		return holds
	}
	m.once(key, func() logic.Lit { return logic.False }) // an error may hold itself
	var holds logic.Lit
	switch m.Work(1); {
	case err.Kind == sym.Choice:
		holds = m.Choose(err.Cond, m.anyInChain(err.Args[0], t), m.anyInChain(err.Args[1], t))
	case IsRemote(err):
		holds = m.NewAtom(Atom{Kind: ErrorTest, Operands: []*sym.Value{err, t.target}, Test: func(m *Machine, operands []*sym.Value) logic.Lit {
			return m.anyInChain(operands[0], chainTest{t.name, operands[1], t.link, t.byText})
		}})
	default:
		holds = t.link(m, err, t.target)
		for _, inner := range m.wrappedBy(err, t.byText) {
			holds = m.Or(holds, m.anyInChain(inner, t))
		}
	}
	m.tests[key] = holds
	return holds
}

// wrappedBy lists the errors directly inside an error, or inside a text or code taken from one.
func (m *Machine) wrappedBy(v *sym.Value, byText bool) (inner []*sym.Value) {
	switch {
	case v.Kind == sym.Box:
		for _, field := range m.Program.Fields(v.Type) {
			if field.Type == ir.ErrorType {
				inner = append(inner, m.Field(v.Args[0], ir.Member{Owner: v.Type.Deref(), Name: field.Name}, ir.ErrorType))
			}
		}
		inner = append(inner, m.standsFor(v)...)
	case v.Kind == sym.Fault && v.Flattened && !byText:
	case v.Kind == sym.Fault:
		return v.Args
	case v.From(sym.FromError):
		return slices.Collect(v.Operands)
	}
	return inner
}

// standsFor lists the sentinels that an error's own methods give as its match or its cause.
func (m *Machine) standsFor(err *sym.Value) (sentinels []*sym.Value) {
	for _, named := range m.Program.SentinelsOf(err.Type) {
		matches := logic.True
		if !named.Always {
			matches = m.answersItself(err, named.Name)
		}
		sentinels = append(sentinels, sym.Choose(matches, m.Global(named.Name, named.Type), sym.Nil))
	}
	return sentinels
}

// answersItself is the condition that an error's own method, which goes by its fields, takes it for a sentinel.
func (m *Machine) answersItself(err *sym.Value, sentinel string) logic.Lit {
	return m.once(testKey{subject: err, constant: "answers " + sentinel, relation: matchesError}, func() logic.Lit { return m.NewAtom(Atom{Kind: ErrorTest}) })
}

// HasMeaning is the condition that an error is a conflict, a missing row or the like.
func (m *Machine) HasMeaning(err *sym.Value, meaning catalog.Meaning) logic.Lit {
	return m.hasMeaning(err, meaning, false)
}

func (m *Machine) hasMeaning(err *sym.Value, meaning catalog.Meaning, byText bool) logic.Lit {
	name := "is "
	if byText {
		name = "reads as "
	}
	return m.anyInChain(err, chainTest{name + string(meaning), sym.Nil, func(m *Machine, v, _ *sym.Value) logic.Lit {
		switch {
		case hasMeaning(v, meaning):
			if meaning == catalog.ConflictError {
				m.ConflictsTested = append(m.ConflictsTested, v.Source.Op)
			}
			return logic.True
		case v.IsSentinel():
			return logic.Of(m.meaningOf(v) == meaning)
		}
		return m.ifOpaque(v, sym.NewText(string(meaning)))
	}, byText})
}

// ifOpaque leaves a test open for an error whose maker was not followed.
func (m *Machine) ifOpaque(err, against *sym.Value) logic.Lit {
	if err.Kind != sym.Symbol || err.Type != ir.ErrorType || err.IsSentinel() {
		return logic.False
	}
	if err.Owner().IsSentinel() {
		// The cause inside a package-level error was put there at start-up, so no failure of this run makes it match.
		return m.And(m.Truth(err), m.NewAtom(Atom{Kind: ErrorTest}))
	}
	return m.And(m.Truth(err), m.unseenType(err, against))
}

// unseenType is the condition that a value of which nothing is known has a type or a meaning.
func (m *Machine) unseenType(v, against *sym.Value) logic.Lit {
	if m.seesAll() {
		return m.undecided(hasType, v, against, Typed)
	}
	return m.once(keyFor(hasType, v, against), func() logic.Lit {
		return m.NewAtom(Atom{Operands: []*sym.Value{v, against}, Test: func(m *Machine, operands []*sym.Value) logic.Lit {
			return m.unseenType(operands[0], operands[1])
		}})
	})
}

// meaningOf returns what the catalog says of a sentinel, or of one that it aliases.
func (m *Machine) meaningOf(sentinel *sym.Value) catalog.Meaning {
	if phrase, ok := sentinel.Constant(); ok {
		return m.Program.Catalog.ErrorText(phrase)
	}
	for _, name := range m.Behaviour(sentinel).Globals {
		if t := m.Program.MeaningOfVariable(name); t != nil {
			return t.Is
		}
	}
	return ""
}

// meansGone recognises the error of a delivery that was called off. What is answered then does not matter.
func (m *Machine) meansGone(v *sym.Value) bool {
	v = v.Unboxed()
	return m.Mode.Delivers() && v.IsSentinel() && v.Type == ir.ErrorType && m.meaningOf(v) == catalog.GoneError
}

// equalErrors compares errors with ==.
func (m *Machine) equalErrors(err, target *sym.Value) logic.Lit {
	if target.Kind == sym.Fault && err.Kind != sym.Fault {
		err, target = target, err
	}
	wrapsOthers := hasMeaning(err, "")
	if meaning := m.meaningOf(target.Unboxed()); meaning != "" && meaning != catalog.GoneError && !wrapsOthers {
		return m.HasMeaning(err, meaning)
	}
	return isTarget(m, err, target)
}

// ErrorIs is the condition under which errors.Is holds.
func (m *Machine) ErrorIs(err, target *sym.Value) logic.Lit {
	return m.Decide(target, func(target *sym.Value) logic.Lit {
		if IsRemote(target) {
			return m.NewAtom(Atom{Kind: ErrorTest, Operands: []*sym.Value{err, target}, Test: func(m *Machine, operands []*sym.Value) logic.Lit {
				return m.ErrorIs(operands[0], operands[1])
			}})
		}
		switch meaning := m.meaningOf(target.Unboxed()); {
		case m.meansGone(target):
			return logic.False
		case meaning != "" && meaning != catalog.GoneError:
			return m.HasMeaning(err, meaning)
		}
		return m.anyInChain(err, chainTest{name: "is", target: target, link: isTarget})
	})
}

// isTarget is the condition that one error, not its chain, is another.
func isTarget(m *Machine, err, target *sym.Value) logic.Lit {
	aliases := func(a, b *sym.Value) bool { return slices.Contains(m.Behaviour(a).Globals, b.Source.Shared) }
	isLibrarys := err.Kind == sym.Fault && len(err.Args) == 0 && !hasMeaning(err, catalog.MissingError)
	switch {
	case err == target || err.Kind != sym.Fault && sym.Same(err, target):
		return logic.True
	case err.Kind == sym.Box && m.Program.ComparesItself(err.Type):
		return m.NewAtom(Atom{Kind: ErrorTest})
	case err.IsSentinel() && target.IsSentinel():
		return logic.Of(aliases(err, target) || aliases(target, err))
	case err.IsSentinel() && target.Kind != sym.Fault && target.From(sym.FromGlobal|sym.FromParam):
		return m.Atom() // it may be any of those in a table
	case isLibrarys && target.IsSentinel() && !m.Program.InView(ir.PackageOf(target.Source.Shared)):
		return m.NewAtom(Atom{Kind: ErrorTest})
	}
	return m.ifOpaque(err, target)
}

// ErrorMentions is the condition that an error's code or text holds a phrase.
func (m *Machine) ErrorMentions(v *sym.Value, phrase string) logic.Lit {
	written := m.anyInChain(v, chainTest{"says " + phrase, sym.Nil, func(_ *Machine, v, _ *sym.Value) logic.Lit {
		return logic.Of(v.Kind == sym.Fault && strings.Contains(v.Source.Text, phrase))
	}, true})
	if meaning := m.Program.Catalog.ErrorText(phrase); meaning != "" {
		return m.Or(written, m.hasMeaning(v, meaning, true))
	}
	other := m.NewAtom(Atom{Kind: ErrorTest})
	if isCode := strings.Trim(phrase, "0123456789") == ""; isCode {
		// Another code is not a unique violation's. Another text may name its constraint.
		conflicts := m.anyInChain(v, chainTest{"conflicts", sym.Nil, func(_ *Machine, v, _ *sym.Value) logic.Lit {
			return logic.Of(hasMeaning(v, catalog.ConflictError))
		}, true})
		other = m.And(other, conflicts.Not())
	}
	return m.Or(written, other)
}

// errorHasType is the condition that one error, not its chain, has a type.
func (m *Machine) errorHasType(v *sym.Value, typ ir.Type) logic.Lit {
	known, own := m.Program.Meaning(typ), m.Program.Decl(typ)
	isOwnStruct := own != nil && !own.Interface
	switch {
	case v.Kind == sym.Box:
		return logic.Of(v.Type.Deref() == typ.Deref() || m.Program.IsInterface(typ) && m.Program.Implements(v.Type, typ))
	case typ == ir.ErrorType:
		return logic.True
	case v.IsSentinel():
		return logic.Of(slices.Contains(m.Behaviour(v).Types, typ))
	case v.Kind != sym.Fault:
		return m.ifOpaque(v, sym.NewText(string(typ)))
	case hasMeaning(v, catalog.ConflictError) && (known != nil || !isOwnStruct):
		return logic.True
	case len(v.Args) > 0 || hasMeaning(v, catalog.MissingError) || isOwnStruct || m.Program.Means(typ, catalog.ConflictError):
		return logic.False
	}
	return m.NewAtom(Atom{Kind: ErrorTest})
}

// ErrorAs returns what errors.As finds, and the condition under which it does.
func (m *Machine) ErrorAs(err *sym.Value, typ ir.Type) (found *sym.Value, holds logic.Lit) {
	if m.Program.Means(typ, catalog.ConflictError) {
		return err, m.HasMeaning(err, catalog.ConflictError)
	}
	holds = m.anyInChain(err, chainTest{name: "as " + string(typ), target: sym.Nil, link: func(m *Machine, v, _ *sym.Value) logic.Lit {
		return m.errorHasType(v, typ)
	}})
	if m.Program.Decl(typ) == nil {
		return err, holds // the error itself stands for a library's type; the application's has fields to read
	}
	if found = m.findInChain(err, typ, map[*sym.Value]*sym.Value{}); found == nil {
		found = err
	}
	return found, holds
}

// findInChain returns the first error in a chain that has one of the program's types, or nil.
func (m *Machine) findInChain(err *sym.Value, typ ir.Type, done map[*sym.Value]*sym.Value) *sym.Value {
	found, ok := done[err]
	if ok {
		return found
	}
	switch done[err] = nil; {
	case err.Kind == sym.Choice:
		found = rechoose(err, m.findInChain(err.Args[0], typ, done), m.findInChain(err.Args[1], typ, done))
	case err.Kind == sym.Box && m.errorHasType(err, typ) == logic.True:
		if found = err.Args[0]; m.Program.IsInterface(typ) {
			found = err
		}
	case IsRemote(err):
		found = m.Postpone(sym.FromError, typ, func(m *Machine, operands []*sym.Value) *sym.Value {
			found, _ := m.ErrorAs(operands[0], typ)
			return found
		}, err)
	default:
		for _, inner := range m.wrappedBy(err, false) {
			if found = m.findInChain(inner, typ, done); found != nil {
				break
			}
		}
	}
	done[err] = found
	return found
}
