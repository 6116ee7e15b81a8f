package logic

// Most questions have an easy answer: a path that a greedy walk finds, or a
// contradiction among the atoms that the goal fixes outright. The two shortcuts
// here find those without loading the solver.

// walk is a partial assignment, for each node of the circuit.
type walk struct {
	*Circuit
	given  Given
	budget int
}

// walkBudget bounds the greedy search, which does not learn from its failures.
const walkBudget = 30_000

// witnessed reports whether a greedy walk completes what fix has set into a run.
func (c *Circuit) witnessed(given Given) bool {
	w := walk{c, given, walkBudget}
	for _, l := range c.trail {
		if !w.explain(l) {
			return false
		}
	}
	return true
}

func (c *Circuit) set(l Lit) {
	if grow := 2*len(c.gates) - len(c.holds); grow > 0 {
		c.holds = append(c.holds, make([]bool, grow)...)
	}
	c.holds[l], c.trail = true, append(c.trail, l)
}

func (c *Circuit) isSet(l Lit) bool { return l == True || int(l) < len(c.holds) && c.holds[l] }

func (c *Circuit) undo(to int) {
	for _, l := range c.trail[to:] {
		c.holds[l] = false
	}
	c.trail = c.trail[:to]
}

func (w *walk) justify(l Lit) bool {
	if w.isSet(l) {
		return true
	}
	if w.budget--; w.isSet(l.Not()) || w.budget < 0 {
		return false
	}
	w.set(l)
	return w.explain(l)
}

// explain makes the inputs of a gate agree with the value that it was given.
func (w *walk) explain(l Lit) bool {
	g := w.gates[l.node()]
	switch mark := len(w.trail); {
	case g.left == False:
		return w.given == nil || w.given(l&^1)^l&1 != False
	case !l.negated():
		return w.justify(g.right) && w.justify(g.left)
	case w.isSet(g.left.Not()) || w.justify(g.right.Not()):
		return true
	default:
		w.undo(mark)
		return w.justify(g.left.Not())
	}
}

// fix sets all that a condition states outright, and reports whether that is consistent.
func (c *Circuit) fix(l Lit) bool {
	for !c.isSet(l) {
		if c.isSet(l.Not()) {
			return false
		}
		c.set(l)
		g, ok := c.conjunction(l)
		if !ok {
			break
		}
		if !c.fix(g.right) {
			return false
		}
		l = g.left
	}
	return true
}
