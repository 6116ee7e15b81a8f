package trace

import (
	"slices"
	"strings"
	"time"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/logic"
)

// computeValue plays the roles that only make a value. It returns nil for others.
func (c *libraryCall) computeValue() *Value {
	switch f := c.f; f.Does {
	case catalog.Fresh:
		v := c.fresh(f)
		c.store(c.at(f.Into), v)
		return c.returning(v)
	case catalog.Same, catalog.GetField:
		if f.Into != "" {
			return c.address(f.Into)
		}
		return c.returning(c.recased(c.at(f.Value)))
	case catalog.Pointer:
		return c.newCell(c.results, c.at(f.Value)).address()
	case catalog.Deref:
		return c.load(c.at(f.Value))
	case catalog.Format:
		return c.output(c.format(c.from(f.Value)))
	case catalog.Join:
		return c.output(c.joined())
	case catalog.FirstSet:
		first := zero
		for _, v := range slices.Backward(c.flat(c.args)) {
			first = choose(c.truth(v), v, first)
		}
		return first
	case catalog.Sum:
		return c.returning(compose(sum, c.data()...))
	case catalog.Coarsen:
		return c.coarsen()
	case catalog.IsZero:
		return boolean(c.empty(c.at(f.Value)), c.at(f.Value))
	case catalog.SetField:
		return c.setField()
	case catalog.MapSet:
		c.mapSet()
		return zero
	case catalog.MapGet:
		return c.mapGet()
	case catalog.Decode:
		return c.decode()
	case catalog.Encode:
		return c.returning(c.encoded(c.snapshot(c.at(f.Value)).unboxed()))
	case catalog.Each:
		return c.each(c.at(f.Value))
	case catalog.URL:
		return c.asURL(c.at(f.Value))
	case catalog.Signs:
		return c.derive(c.results, append(c.data(), c.symbol(FromMAC, "")))
	case catalog.Compare:
		a, b := c.recased(c.snapshot(c.args[0])), c.recased(c.snapshot(c.args[1]))
		if c.results == "bool" {
			return boolean(c.equal(a, b), a, b)
		}
		return choose(c.equal(a, b), number(1), number(0))
	case catalog.Contains:
		return c.contains(c.args[0], c.args[1])
	case catalog.Background:
		return &Value{kind: scope, args: []*Value{zero, zero, zero}}
	case catalog.WithValue:
		parent := c.at(f.Into)
		return &Value{kind: scope, args: []*Value{parent, c.at(f.Key), c.at(f.Value)}, tx: parent.tx}
	case catalog.ValueOf:
		return c.contextValue(c.at(f.Value), c.at(f.Key))
	}
	return nil
}

// returning makes v the first result. An error beside it is a mishap.
func (c *libraryCall) returning(v *Value) *Value {
	first := true
	return c.make(func(typ string) *Value {
		if typ == errorType {
			return c.unknownError(nil)
		}
		if !first {
			return c.derive(typ, []*Value{c.snapshot(v), c.symbol(FromUnknown, "")})
		}
		first = false
		return v
	})
}

// output returns text, or adds it to what the call's writer holds.
func (c *libraryCall) output(v *Value) *Value {
	if c.f.Into == "" {
		return c.returning(v)
	}
	writer := c.at(c.f.Into)
	if w := c.likeliest(writer).unboxed(); w.kind == symbol && w.typ == responseWriter {
		c.answer(number(statusOK))
	} else if w.kind == pointer || w.kind == derived {
		c.store(writer, concatenate(c.snapshot(writer), v))
	}
	return c.unknownResults(c.signature, FromUnknown, nil)
}

const secondsInDay = 24 * 60 * 60

func (c *libraryCall) coarsen() *Value {
	if c.f.Value != "" && !cutsToDay(c.at(c.f.Value)) {
		return c.unknown()
	}
	return c.make(func(string) *Value { return c.coarsened(c.snapshot(c.receiver)) })
}

// cutsToDay reports whether a duration or a time layout drops the time of day.
func cutsToDay(v *Value) bool {
	if n, ok := v.integer(); ok {
		return time.Duration(n) >= secondsInDay*time.Second
	}
	layout, ok := v.Constant()
	morning := time.Date(2001, 2, 3, 4, 5, 6, 7e8, time.UTC)
	return ok && morning.Format(layout) == morning.Add(13*time.Hour+7*time.Minute+11100*time.Millisecond).Format(layout)
}

func (m *machine) coarsened(v *Value) *Value {
	if v.Origins&FromFresh == 0 {
		return compose(derived, v)
	}
	day := m.symbol(FromFresh, "")
	day.Source.Text, day.Source.Coarse, day.nonEmpty = "the clock, cut to the day or coarser", true, true
	return day
}

func (c *libraryCall) setField() *Value {
	start, fields := c.f.Into.Split()
	if start != catalog.AtResult {
		c.store(c.address(c.f.Into), c.at(c.f.Value))
		return zero
	}
	copied := c.newCell(c.results, c.load(c.receiver)).address()
	if original := c.likeliest(c.receiver); original.kind == pointer {
		copied.cell.made = original.cell.made
	}
	c.store(c.addressOf(copied, fields), c.at(c.f.Value))
	return copied
}

// mapAt returns the map that a Ref points at, making it if it is a nil field.
func (c *libraryCall) mapAt(ref catalog.Ref) *Value {
	if c.f.Has(catalog.Local) {
		return c.locals()
	}
	if _, fields := ref.Split(); fields != "" && c.at(ref) == zero {
		c.store(c.address(ref), c.allocate("map]", nil))
	}
	return c.at(ref)
}

func (c *libraryCall) mapKey() *Value {
	key := c.at(c.f.Key)
	if name, ok := key.Constant(); ok && c.f.Has(catalog.Headers) {
		return text(strings.ToLower(name))
	}
	return key
}

// mapSet adds an entry, or with no Key all the entries of another map.
func (c *libraryCall) mapSet() {
	to := c.mapAt(c.f.Into)
	if c.f.Key != "" {
		c.setEntry(to, c.mapKey(), c.at(c.f.Value))
		return
	}
	for _, from := range c.alternatives(c.at(c.f.Value)) {
		entries := c.entries(from.Value)
		if from.Value.kind == symbol {
			entries = append(entries, entry{logic.True, from.Value, c.element(from.Value, nil)})
		}
		for _, e := range entries {
			c.under(c.And(from.When, e.when), func() { c.setEntry(to, e.key, e.value) })
		}
	}
}

func (c *libraryCall) mapGet() *Value {
	from, key := c.mapAt(c.f.Value), c.mapKey()
	if values := c.from(c.f.Set); len(values) > 0 {
		c.setEntry(from, key, values[0])
		return values[0]
	}
	found := c.lookUp(from, key)
	if name, ok := key.Constant(); ok && c.f.Has(catalog.Headers) && c.isIncoming(from) {
		return c.header(name)
	}
	if strings.HasSuffix(c.results, ",bool") {
		return found
	}
	if c.results == "string" {
		return c.transform(result(found, 0), (*Value).unboxed)
	}
	return result(found, 0)
}

func (m *machine) isIncoming(v *Value) bool { return m.snapshot(v).Origins&FromRequest != 0 }

func (m *machine) contains(whole, part *Value) *Value {
	whole, part = m.narrow(whole), m.snapshot(part)
	if phrase, ok := part.Constant(); ok && whole.Origins&FromError != 0 {
		return boolean(m.errorMentions(whole, phrase), whole)
	}
	if whole.kind == pointer || (whole.Origins^part.Origins)&FromMAC != 0 {
		values, all := m.elements(whole)
		holds := logic.False
		if !all && part.Origins&FromMAC == 0 {
			holds = m.Atom()
		}
		for _, v := range values {
			holds = m.Or(holds, m.equal(part, m.snapshot(v)))
		}
		return boolean(holds, m.snapshot(whole), part)
	}
	return compose(derived, m.snapshot(whole), part)
}
