package eval

import (
	"slices"

	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// This file makes one list of the alternatives of a slice.

// JoinLists makes one list of a value's alternatives, with each item present
// where its alternative is taken. Lists that grew from one another share their
// first items, so a list that is added to under n conditions has n items, not 2ⁿ variants.
func (m *Machine) JoinLists(v *sym.Value) sym.Container {
	return (&listJoiner{Machine: m}).onPath(v)
}

type listJoiner struct {
	*Machine
	done map[*sym.Value]sym.Container
	// usedPath means that the result holds only on the current path.
	usedPath bool
}

// onPath leaves out the items that the current path rules out, so that the others have their true places.
func (j *listJoiner) onPath(v *sym.Value) sym.Container {
	list := j.join(v)
	if list.Present == nil {
		return list
	}
	decided := sym.Container{Made: list.Made, Counted: list.Counted, Filled: list.Filled}
	for i, item := range list.Items {
		present := j.OnPath(j.Path, list.Has(i))
		if j.usedPath = j.usedPath || present != list.Has(i); present != logic.False {
			decided.Items, decided.Present = append(decided.Items, item), append(decided.Present, present)
		}
	}
	return withSize(decided)
}

func (j *listJoiner) join(whole *sym.Value) sym.Container {
	v := j.Narrow(whole)
	if j.usedPath = j.usedPath || v != whole; v.Kind == sym.Box {
		return j.join(v.Args[0])
	}
	if v.Kind != sym.Choice {
		return j.itemsOf(v)
	}
	joined, ok := j.done[v]
	if !ok {
		if joined = j.joinTwo(v.Cond, j.side(v.Args[0], v.Args[1]), j.side(v.Args[1], v.Args[0])); j.done == nil {
			j.done = map[*sym.Value]sym.Container{}
		}
		j.done[v] = joined
	}
	return joined
}

// side joins one side of a choice. If the other was appended to it, that was done then, and
// doing it again for each of n appends would take n³ steps.
func (j *listJoiner) side(v, other *sym.Value) sym.Container {
	if other.Kind != sym.Pointer || other.Cell.Value != sym.Nil || other.Cell.GrewFrom == nil || other.Cell.GrewFrom.List != v {
		return j.join(v)
	}
	return other.Cell.GrewFrom.Container
}

// itemsOf reads one alternative as a list. It is Counted if its items are all there is.
func (m *Machine) itemsOf(v *sym.Value) sym.Container {
	var unlisted []*sym.Value
	switch v.Kind {
	case sym.Zero:
		return sym.Container{Counted: true}
	case sym.Pointer:
		list := v.Cell.Container
		if v.Cell.Value == sym.Nil {
			list.Counted = list.Counted && len(list.Items) == list.Size
			return list
		}
		return concatenateLists(m.JoinLists(v.Cell.Value), sym.Container{Items: list.Items, Present: list.Present})
	case sym.Collection:
		for i := 1; i < len(v.Args); i += 2 {
			unlisted = append(unlisted, v.Args[i])
		}
	case sym.Text, sym.Concat:
		unlisted = []*sym.Value{v}
	default:
		unlisted = []*sym.Value{m.Element(v, nil)}
	}
	list := m.NewList(v.Type, unlisted).Container
	list.Counted = false
	if len(unlisted) == 1 && v.Kind != sym.Collection {
		list.Present = []logic.Lit{m.Truth(v)}
	}
	return list
}

func (m *Machine) joinTwo(cond logic.Lit, a, b sym.Container) sym.Container {
	joined := sym.Container{Counted: a.Counted && b.Counted, Filled: a.Filled}
	if b.Grows() || a.Filled == nil {
		joined.Filled = b.Filled
	}
	add := func(item *sym.Cell, present logic.Lit) {
		joined.Items, joined.Present = append(joined.Items, item), append(joined.Present, present)
	}
	shared := 0
	for ; shared < min(len(a.Items), len(b.Items)); shared++ {
		item := a.Items[shared]
		if other := b.Items[shared]; other != item {
			if len(a.Items) != len(b.Items) {
				break
			}
			item = m.NewCell(item.Type, sym.Choose(cond, m.Read(item), m.Read(other)))
			item.Type = other.Type
		}
		add(item, m.Choose(cond, a.Has(shared), b.Has(shared)))
	}
	// The longer rest comes first, as the longer text does in Spell, so that placeholders find their arguments.
	if len(b.Items) > len(a.Items) {
		a, b, cond = b, a, cond.Not()
	}
	// What both rests hold is listed once, or a list that is copied under n conditions would double n times.
	places := map[*sym.Value][]int{}
	for i := shared; i < len(a.Items); i++ {
		content := m.Read(a.Items[i])
		places[content] = append(places[content], i)
		add(a.Items[i], m.And(cond, a.Has(i)))
	}
	for i := shared; i < len(b.Items); i++ {
		content := m.Read(b.Items[i])
		if same := places[content]; len(same) > 0 {
			joined.Present[same[0]], places[content] = m.Choose(cond, a.Has(same[0]), b.Has(i)), same[1:]
		} else {
			add(b.Items[i], m.And(cond.Not(), b.Has(i)))
		}
	}
	m.Work(len(joined.Items))
	return withSize(joined)
}

func withSize(list sym.Container) sym.Container {
	if list.Size = len(list.Items); !slices.ContainsFunc(list.Present, func(l logic.Lit) bool { return l != logic.True }) {
		list.Present = nil
	}
	return list
}

func concatenateLists(a, b sym.Container) sym.Container {
	both := sym.Container{Made: true, Items: slices.Concat(a.Items, b.Items), Counted: a.Counted && b.Counted, Filled: a.Filled}
	if both.Size = len(both.Items); b.Grows() {
		both.Filled = b.Filled
	}
	if a.Present != nil || b.Present != nil {
		for _, list := range []sym.Container{a, b} {
			for i := range list.Items {
				both.Present = append(both.Present, list.Has(i))
			}
		}
	}
	return both
}
