package trace

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sql/sqltext"
)

const errorType = "error"

// failed is the meaning of an operation's error that is neither a conflict nor a missing row.
const failed catalog.Meaning = "failure"

func newFault(meaning catalog.Meaning, op *Op, wrapped ...*Value) *Value {
	v := compose(fault, wrapped...)
	v.Origins, v.text, v.typ, v.Source = FromError, string(meaning), errorType, &Source{Op: op}
	return v
}

func isError(v *Value) bool { return v.Origins&FromError != 0 || isSentinel(v.unboxed()) }

// isSentinel reports whether a value is a package-level error variable.
func isSentinel(v *Value) bool {
	return v.kind == symbol && v.Origins == FromGlobal && v.text != "" && v.Source.parent == nil
}

// unknownError may or may not be nil. Op, if set, is the opaque call that returns it.
func (m *machine) unknownError(op *Op) *Value {
	if op == nil {
		return choose(m.atom(Atom{Kind: Mishap}), newFault("", nil), zero)
	}
	v := m.symbol(FromOpaque, errorType)
	v.Source.Op = op
	return v
}

// errorOf is the error that an operation returns.
func (m *machine) errorOf(op *Op) *Value {
	err := zero
	if op.Access != nil && op.Access.Verb == sqltext.Insert && op.Access.Conflict == sqltext.Fail || op.Kind == Publish || op.Kind == Lock {
		err = choose(op.Exists, newFault(catalog.ConflictError, op), zero)
	}
	if op.one {
		err = choose(op.returned, err, newFault(catalog.MissingError, op))
	}
	return choose(op.Fails, newFault(failed, op), err)
}

func (c *libraryCall) handleError() *Value {
	switch c.f.Does {
	case catalog.NewError:
		err := newFault("", nil, c.causes(slices.Concat(c.flat(c.args), []*Value{c.receiver}))...)
		if c.f.Has(catalog.Final) {
			err.text = string(catalog.FinalError)
		}
		if len(c.args) > 0 {
			err.Source.Text, _ = c.args[0].Constant()
			err.flattened = c.f.Text != "" && err.Source.Text != "" && !strings.Contains(err.Source.Text, c.f.Text)
		}
		return err
	case catalog.Wrap:
		return c.wrap(c.flat(c.args))
	case catalog.ErrorIs:
		if c.f.Text != "" {
			return boolean(c.hasMeaning(c.args[0], catalog.Meaning(c.f.Text)), c.args[0])
		}
		return boolean(c.decide(c.args[1], func(target *Value) logic.Lit { return c.isError(c.args[0], target, true) }), c.args[0])
	case catalog.ErrorAs:
		return c.errorAs()
	}
	return nil
}

// causes picks the errors out of a call's arguments.
func (m *machine) causes(args []*Value) (errs []*Value) {
	for _, arg := range args {
		if arg != nil && (arg.typ == errorType || m.likeliest(arg).kind == box && m.program.Method(m.typeOf(arg), "Error") != nil ||
			slices.ContainsFunc(m.alternatives(arg), func(a Alternative) bool { return a.Value.typ == errorType || a.Value.kind == fault })) {
			errs = append(errs, arg)
		}
	}
	return errs
}

func (m *machine) wrap(args []*Value) *Value {
	errs := m.causes(args)
	some := logic.False
	for _, err := range errs {
		some = m.Or(some, m.truth(err))
	}
	return choose(some, newFault("", nil, errs...), zero)
}

// anyInChain is the condition that a test holds of an error or of one it wraps.
func (m *machine) anyInChain(err *Value, test func(*Value) logic.Lit) logic.Lit {
	done := map[*Value]logic.Lit{}
	var visit func(v *Value) logic.Lit
	visit = func(v *Value) logic.Lit {
		holds, ok := done[v]
		if ok || v.kind == zeroKind {
			return holds
		}
		m.steps++
		done[v] = logic.False
		if v.kind == choice {
			done[v] = m.Choose(v.cond, visit(v.args[0]), visit(v.args[1]))
			return done[v]
		}
		holds = test(v)
		for _, inner := range m.wrappedBy(v) {
			holds = m.Or(holds, visit(inner))
		}
		done[v] = holds
		return holds
	}
	return visit(err)
}

// wrappedBy lists the errors directly inside an error, or inside a text or code taken from one.
func (m *machine) wrappedBy(v *Value) (inner []*Value) {
	switch {
	case v.kind == box:
		for _, field := range m.program.Fields(v.typ) {
			if field.Type == errorType {
				inner = append(inner, m.field(v.args[0], link.Member{Owner: strings.TrimPrefix(v.typ, "*"), Name: field.Name}, errorType))
			}
		}
	case v.kind == fault && v.flattened && !m.readingText:
	case v.kind == fault:
		return v.args
	case v.Origins&FromError != 0:
		for part := range v.parts {
			inner = append(inner, part)
		}
	}
	return inner
}

// hasMeaning is the condition that an error is a conflict, or a missing row.
func (m *machine) hasMeaning(err *Value, meaning catalog.Meaning) logic.Lit {
	return m.anyInChain(err, func(v *Value) logic.Lit {
		if v.kind == fault && v.text == string(meaning) {
			if meaning == catalog.ConflictError {
				v.Source.Op.ConflictTested = true
			}
			return logic.True
		}
		if isSentinel(v) {
			return logic.Of(m.meaningOf(v) == meaning)
		}
		return m.ifOpaque(v, text(string(meaning)))
	})
}

// ifOpaque leaves a test open for an error whose maker was not followed.
func (m *machine) ifOpaque(err, against *Value) logic.Lit {
	if err.kind != symbol || err.typ != errorType || isSentinel(err) {
		return logic.False
	}
	return m.And(m.truth(err), m.undecided(err, against, true))
}

// meaningOf returns what the catalog says of a sentinel, or of one that it aliases.
func (m *machine) meaningOf(sentinel *Value) catalog.Meaning {
	if phrase, ok := sentinel.Constant(); ok {
		return m.program.Catalog.ErrorText(phrase)
	}
	for _, name := range m.wired(sentinel).Globals {
		if t := m.program.Meaning(name); t != nil {
			return t.Is
		}
	}
	return ""
}

// meansGone recognises the error of a delivery that was called off. What is answered then does not matter.
func (m *machine) meansGone(v *Value) bool {
	return m.Mode.delivers() && isSentinel(v.unboxed()) && m.meaningOf(v.unboxed()) == catalog.GoneError
}

// isError compares an error with a target: through its chain, as errors.Is does, or directly.
func (m *machine) isError(err, target *Value, chain bool) logic.Lit {
	if target.kind == fault && err.kind != fault && !chain {
		err, target = target, err
	}
	if m.meansGone(target) {
		return logic.False
	}
	if meaning := m.meaningOf(target.unboxed()); meaning != "" && meaning != catalog.GoneError && (chain || err.kind != fault || err.text != "") {
		return m.hasMeaning(err, meaning)
	}
	test := func(v *Value) logic.Lit {
		switch {
		case v == target || Same(v, target) && v.kind != fault:
			return logic.True
		case isSentinel(v) && isSentinel(target):
			return logic.Of(slices.Contains(m.wired(v).Globals, target.text) || slices.Contains(m.wired(target).Globals, v.text))
		case v.kind == fault && v.text != string(catalog.MissingError) && len(v.args) == 0 && isSentinel(target) && !m.program.Own(target.text):
			return m.atom(Atom{Kind: ErrorTest})
		}
		return m.ifOpaque(v, target)
	}
	if chain {
		return m.anyInChain(err, test)
	}
	return test(err)
}

// errorMentions is the condition that an error's code or text holds a phrase.
func (m *machine) errorMentions(v *Value, phrase string) logic.Lit {
	m.readingText = true
	defer func() { m.readingText = false }()
	written := m.anyInChain(v, func(v *Value) logic.Lit { return logic.Of(v.kind == fault && strings.Contains(v.Source.Text, phrase)) })
	if meaning := m.program.Catalog.ErrorText(phrase); meaning != "" {
		return m.Or(written, m.hasMeaning(v, meaning))
	}
	other := m.atom(Atom{Kind: ErrorTest})
	if strings.Trim(phrase, "0123456789") == "" {
		// Another code is not a unique violation's. Another text may name its constraint.
		other = m.And(other, m.anyInChain(v, func(v *Value) logic.Lit { return logic.Of(v.kind == fault && v.text == string(catalog.ConflictError)) }).Not())
	}
	return m.Or(written, other)
}

// errorHasType is the condition that one error, not its chain, has a type.
func (m *machine) errorHasType(v *Value, typ string) logic.Lit {
	t := m.program.Meaning(typ)
	switch own := m.program.Type(typ); {
	case v.kind == box:
		return logic.Of(strings.TrimPrefix(v.typ, "*") == strings.TrimPrefix(typ, "*") || own != nil && own.Interface && m.program.Implements(v.typ, typ))
	case typ == errorType:
		return logic.True
	case isSentinel(v):
		return logic.Of(slices.Contains(m.wired(v).Types, typ))
	case v.kind != fault:
		return m.ifOpaque(v, text(typ))
	case v.text == string(catalog.ConflictError) && (t != nil || own == nil || own.Interface):
		return logic.True
	case len(v.args) > 0 || v.text == string(catalog.MissingError) || own != nil && !own.Interface || t != nil && t.Is == catalog.ConflictError:
		return logic.False
	}
	return m.atom(Atom{Kind: ErrorTest})
}

func (c *libraryCall) errorAs() *Value {
	err := c.args[0]
	typ, _, _ := strings.Cut(c.results, ",")
	if len(c.args) > 1 {
		typ = strings.TrimPrefix(c.likeliest(c.args[1]).typ, "*")
	}
	// The error itself stands for a library's type; the application's has fields to read.
	found := err
	holds := c.anyInChain(err, func(v *Value) logic.Lit {
		matches := c.errorHasType(v, typ)
		if v.kind == box && matches == logic.True {
			if found == err {
				found = v.args[0]
			} else {
				found = choose(c.anyInChain(err, func(other *Value) logic.Lit { return logic.Of(other == v) }), v.args[0], found)
			}
		}
		return matches
	})
	if c.program.Means(typ, catalog.ConflictError) {
		holds = c.hasMeaning(err, catalog.ConflictError)
	}
	if len(c.args) == 1 {
		return gather([]*Value{found, boolean(holds, err)})
	}
	c.storeWhen(holds, c.args[1], found)
	return boolean(holds, err)
}
