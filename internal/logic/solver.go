package logic

// Given fixes atoms for one question. It returns True, False, or the atom
// itself to leave it free.
type Given func(atom Lit) Lit

// Possible reports whether some run satisfies goal, with the atoms fixed as
// given (which may be nil).
//
// The solver is our own, and small, because it must touch no more of a large
// and growing circuit than one question needs.
func (c *Circuit) Possible(goal Lit, given Given) bool {
	if goal.node() == 0 {
		return goal == True
	}
	possible, isHard := c.attempt(goal, given)
	if isHard {
		return c.Possible(c.Assuming(given)(goal), nil)
	}
	return possible
}

// attempt leaves the solver clean, also when Work ends the search with a panic.
func (c *Circuit) attempt(goal Lit, given Given) (possible, isHard bool) {
	s := c.start(given)
	defer s.finish()
	possible = s.assume(goal) && s.search(True)
	return possible, s.isHard()
}

// isHard reports whether a search with given atoms has gone on for so long that it pays to cut
// the branches which they rule out, and start again. That costs a walk over the whole question.
func (s *solver) isHard() bool { return s.given != nil && len(s.learned) > hardConflicts }

const hardConflicts = 400

// PossibleWith is Possible for two conditions. It keeps the run that it finds, so
// that a series of questions about one context pays for that context once.
func (c *Circuit) PossibleWith(context, more Lit) bool {
	if context.node() == 0 || more.node() == 0 {
		return c.Possible(c.And(context, more), nil)
	}
	s := c.solver
	if s == nil || s.context != context || len(s.learned) > maxKeptClauses {
		s = c.start(nil)
		s.context = context
		s.assume(context)
	}
	s.grow()
	s.visit(more)
	s.recent, s.unassigned = s.recent[:0], 0
	return s.search(more)
}

// maxKeptClauses keeps what earlier questions taught from slowing later ones.
const maxKeptClauses = 2000

// Contradicting returns the candidates that cannot hold together with goal.
func (c *Circuit) Contradicting(goal Lit, candidates []Lit) (found []Lit) {
	hasRun := false
	for _, candidate := range candidates {
		if hasRun && c.solver.extendsTo(candidate) {
			continue
		}
		possible := c.PossibleWith(goal, candidate)
		if hasRun = possible && c.solver != nil && c.solver.context == goal && candidate.node() != 0; !possible {
			found = append(found, candidate)
		}
	}
	return found
}

// PlainlyContradicting is Contradicting without any search, so it may leave some out.
func (c *Circuit) PlainlyContradicting(goal Lit, candidates []Lit) (found []Lit) {
	s := c.start(nil)
	defer s.finish()
	if !s.assume(goal) || !s.propagate() {
		return candidates
	}
	for _, candidate := range candidates {
		s.visit(candidate)
		contradicts := s.holds[candidate.Not()]
		if !contradicts && !s.holds[candidate] {
			s.decide(candidate)
			contradicts = !s.propagate()
			s.backTo(0)
		}
		if contradicts {
			found = append(found, candidate)
		}
	}
	return found
}

// solver searches the circuit itself, from the goal down. It looks at a gate only
// once that has a value, decides only what is needed to justify a gate that must
// be false, and learns a clause from each conflict.
type solver struct {
	*Circuit
	given Given
	// context is the condition whose run is kept between questions, if one is.
	context Lit
	// question numbers the questions, so that nodes need not be cleared between them.
	question uint32
	nodes    []node
	holds    []bool // for each literal
	// trail lists the literals that hold, in order, and fixed those that were given.
	trail, fixed []Lit
	levels       []level
	// propagated counts the literals of the trail whose consequences were drawn.
	propagated int
	// pending starts the list of false gates that may need a decision. The latest
	// comes first, so that a conflict undoes only decisions that are near it.
	pending  int32
	watchers []watcher
	learned  [][]Lit
	// recent lists the nodes of the latest conflicts, the last at the end; unassigned is where to look on from.
	recent     []int32
	unassigned int
	// conflict holds literals that are all true and cannot be.
	conflict []Lit
}

type node struct {
	question uint32
	level    int32
	// watcher and clauses start the lists of the gates and the learned clauses to look at when it gets a value.
	watcher, clauses int32
	reason           reason
	// place is its last index in recent.
	place int32
	// isOpen means that the gate watches its inputs.
	isOpen, seen bool
	// wasFalse is its value in the last run that gave it one. Questions about one trace have similar answers.
	wasFalse, wasTrue bool
}

// reason is what forced a literal: up to two others or, where clause is not zero, the rest of a learned clause.
type reason struct {
	first, second Lit
	clause        int32
}

// watcher is a gate or a learned clause in a list.
type watcher struct{ id, next int32 }

// level remembers where the trail and the pending gates stood at a decision.
type level struct {
	trail   int
	pending int32
}

func (c *Circuit) start(given Given) *solver {
	if c.solver == nil {
		c.solver = &solver{Circuit: c}
	}
	s := c.solver
	if s.context != False {
		s.finish()
	}
	s.grow()
	s.question++
	s.recent, s.unassigned = s.recent[:0], 0
	s.given, s.holds[True], s.propagated, s.pending = given, true, 0, 0
	s.watchers, s.learned, s.levels = append(s.watchers[:0], watcher{}), append(s.learned[:0], nil), s.levels[:0]
	return s
}

func (s *solver) grow() {
	s.nodes, s.holds = Lengthen(s.nodes, len(s.gates)), Lengthen(s.holds, 2*len(s.gates))
}

func (s *solver) finish() {
	work := len(s.trail)
	s.undo(0)
	for _, l := range s.fixed {
		s.holds[l] = false
	}
	s.fixed, s.context = s.fixed[:0], False
	s.work(work)
}

func (s *solver) undo(length int) {
	for _, l := range s.trail[length:] {
		s.holds[l] = false
	}
	s.trail = s.trail[:length]
}

// visit returns a node, and gives an atom its fixed value on first sight.
func (s *solver) visit(l Lit) *node {
	n := &s.nodes[l.node()]
	if n.question == s.question {
		return n
	}
	n.question, n.watcher, n.clauses, n.isOpen, n.level = s.question, 0, 0, false, 0
	if atom := l.Positive(); s.given != nil && l.node() != 0 && s.gates[l.node()].left == False {
		if value := s.given(atom); value.node() == 0 {
			fixed := atom.Is(value == True)
			s.holds[fixed], s.fixed = true, append(s.fixed, fixed)
		}
	}
	return n
}

func (s *solver) assume(l Lit) bool {
	s.visit(l)
	return s.imply(l, reason{True, True, 0})
}

// imply makes a literal hold, or else notes the conflict.
func (s *solver) imply(l Lit, why reason) bool {
	if s.holds[l.Not()] {
		s.conflict = append(s.causes(s.conflict[:0], l, why), l.Not())
		return false
	}
	if !s.holds[l] {
		n := &s.nodes[l.node()]
		n.level, n.reason, n.wasFalse, n.wasTrue = s.levelOf(l, why), why, l.negated(), !l.negated()
		s.holds[l], s.trail = true, append(s.trail, l)
	}
	return true
}

// levelOf is the latest decision that a forced literal rests on.
func (s *solver) levelOf(l Lit, why reason) (level int32) {
	if why.clause == 0 {
		return max(s.nodes[why.first.node()].level, s.nodes[why.second.node()].level)
	}
	for _, other := range s.learned[why.clause] {
		if other != l {
			level = max(level, s.nodes[other.node()].level)
		}
	}
	return level
}

// causes appends the true literals that forced l.
func (s *solver) causes(to []Lit, l Lit, why reason) []Lit {
	if why.clause == 0 {
		return append(to, why.first, why.second)
	}
	for _, other := range s.learned[why.clause] {
		if other != l {
			to = append(to, other.Not())
		}
	}
	return to
}

func (s *solver) watch(l Lit, id int32) {
	n := s.visit(l)
	s.watchers = append(s.watchers, watcher{id, n.watcher})
	n.watcher = int32(len(s.watchers) - 1)
}

// propagate assigns what the gates and clauses force, and reports whether that went without conflict.
func (s *solver) propagate() bool {
	for ; s.propagated < len(s.trail); s.propagated++ {
		id := s.trail[s.propagated].node()
		n := &s.nodes[id]
		if g := s.gates[id]; g.left != False {
			if !n.isOpen {
				n.isOpen = true
				s.watch(g.left, id)
				s.watch(g.right, id)
			}
			if !s.checkGate(id) {
				return false
			}
			if s.trail[s.propagated].negated() && !s.isJustified(id) {
				s.watchers = append(s.watchers, watcher{id, s.pending})
				s.pending = int32(len(s.watchers) - 1)
			}
		}
		for at := n.watcher; at != 0; at = s.watchers[at].next {
			if !s.checkGate(s.watchers[at].id) {
				return false
			}
		}
		if n.clauses != 0 && !s.checkClauses(s.trail[s.propagated].Not()) {
			return false
		}
	}
	return true
}

func (s *solver) checkGate(id int32) bool {
	g, out := s.gates[id], Lit(id)<<1
	switch {
	case s.holds[out]:
		return s.imply(g.left, reason{out, True, 0}) && s.imply(g.right, reason{out, True, 0})
	case s.holds[g.left.Not()]:
		return s.imply(out.Not(), reason{g.left.Not(), True, 0})
	case s.holds[g.right.Not()]:
		return s.imply(out.Not(), reason{g.right.Not(), True, 0})
	case s.holds[g.left] && s.holds[g.right]:
		return s.imply(out, reason{g.left, g.right, 0})
	case s.holds[out.Not()] && s.holds[g.left]:
		return s.imply(g.right.Not(), reason{out.Not(), g.left, 0})
	case s.holds[out.Not()] && s.holds[g.right]:
		return s.imply(g.left.Not(), reason{out.Not(), g.right, 0})
	}
	return true
}

// search looks for a run in which wanted holds, beside what was assumed.
func (s *solver) search(wanted Lit) bool {
	for retreats := 0; ; {
		if !s.propagate() {
			if !s.backtrack() || s.isHard() {
				s.finish()
				return false
			}
			continue
		}
		if against := s.nodes[wanted.node()].level; s.holds[wanted.Not()] {
			if against == 0 {
				return false
			}
			// The kept run is changed as little as may be, and dropped if that does not help.
			if retreats++; retreats > maxRetreats {
				against = 1
			}
			s.backTo(against - 1)
			continue
		} else if !s.holds[wanted] {
			s.decide(wanted)
			continue
		}
		for s.pending != 0 && s.isJustified(s.watchers[s.pending].id) {
			s.pending = s.watchers[s.pending].next
		}
		if s.pending == 0 {
			return true
		}
		decision, ok := s.nearConflicts()
		if !ok {
			decision = s.likelyFalse(s.gates[s.watchers[s.pending].id]).Not()
		}
		s.decide(decision)
	}
}

const maxRetreats = 2

func (s *solver) decide(l Lit) {
	s.levels = append(s.levels, level{len(s.trail), s.pending})
	s.imply(l, reason{True, True, 0})
	s.nodes[l.node()].level = int32(len(s.levels))
}

// backTo undoes all decisions after a number of them. What was found since, but rests on
// the earlier ones alone, stays, and its consequences are drawn again.
func (s *solver) backTo(decisions int32) {
	back := s.levels[decisions]
	s.work(len(s.trail) - back.trail)
	kept := s.trail[:back.trail]
	for _, l := range s.trail[back.trail:] {
		if s.nodes[l.node()].level <= decisions {
			kept = append(kept, l)
		} else {
			s.holds[l] = false
		}
	}
	s.trail = kept
	s.levels, s.propagated, s.pending = s.levels[:decisions], back.trail, back.pending
}

// isJustified reports whether a false gate has a false input.
func (s *solver) isJustified(id int32) bool {
	g := s.gates[id]
	return s.holds[g.left.Not()] || s.holds[g.right.Not()]
}

// likelyFalse picks the input of a gate to make false.
func (s *solver) likelyFalse(g gate) Lit {
	wasTrue := func(l Lit) bool {
		n := &s.nodes[l.node()]
		return n.wasTrue && !l.negated() || n.wasFalse && l.negated()
	}
	if !wasTrue(g.right.Not()) && (wasTrue(g.left.Not()) || wasTrue(g.right)) {
		return g.left
	}
	return g.right
}

// extendsTo reports whether a greedy walk can add a condition to the run that was found.
func (s *solver) extendsTo(candidate Lit) bool {
	defer s.undo(len(s.trail))
	var justify func(l Lit) bool
	tries := 4 * reach
	justify = func(l Lit) bool {
		if tries--; s.holds[l] || s.holds[l.Not()] || tries < 0 {
			return s.holds[l]
		}
		s.holds[l], s.trail = true, append(s.trail, l)
		g, mark := s.gates[l.node()], len(s.trail)
		switch {
		case g.left == False:
			return true
		case !l.negated():
			return justify(g.right) && justify(g.left)
		case s.holds[g.left.Not()] || justify(g.right.Not()):
			return true
		}
		s.undo(mark)
		return justify(g.left.Not())
	}
	return justify(candidate)
}
