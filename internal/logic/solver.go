package logic

import "slices"

// Given fixes atoms for one question. It returns True, False, or the atom
// itself to leave it free.
type Given func(atom Lit) Lit

// maxConflicts ends a search that has gone astray. Path conditions need a
// handful of conflicts; a count, unlike a timer, gives every run the same answer.
const maxConflicts = 20_000

// Possible reports whether some run satisfies goal, with the atoms fixed as
// given (which may be nil). A search that is cut off answers true.
//
// The solver is our own, and small, because it must work on just the part of a
// growing circuit that one question touches, and stop by count.
func (c *Circuit) Possible(goal Lit, given Given) bool {
	defer c.undo(0)
	return c.solve(goal, given)
}

// Contradicting returns the candidates that cannot hold together with goal.
// Each run that is found clears all the candidates that it agrees with.
func (c *Circuit) Contradicting(goal Lit, candidates []Lit) (found []Lit) {
	open := append([]Lit{True}, candidates...)
	for len(open) > 0 {
		next := open[0]
		if open = open[1:]; c.solve(c.And(goal, next), nil) {
			open = slices.DeleteFunc(open, func(candidate Lit) bool {
				defer c.undo(len(c.trail))
				return (&walk{c, nil, walkBudget}).justify(candidate)
			})
		} else if next != True {
			found = append(found, next)
		}
		c.undo(0)
	}
	return found
}

// solve leaves set the atoms of a run that satisfies goal, if there is one.
func (c *Circuit) solve(goal Lit, given Given) bool {
	if !c.fix(goal) {
		return false
	}
	for _, l := range c.trail {
		if given != nil && c.gates[l.node()].left == False && given(l&^1)^l&1 == False {
			return false
		}
	}
	fixed := len(c.trail)
	if c.witnessed(given) {
		return true
	}
	c.undo(fixed)
	s := &c.solver
	s.reset(len(c.gates))
	root := s.reduce(c, goal, given)
	if root.node() == 0 {
		return root == True
	}
	if !s.search(root) {
		return false
	}
	for _, l := range s.trail {
		if s.gates[l.node()].left == False {
			c.set(s.gates[l.node()].right ^ l&1)
		}
	}
	return true
}

// solver learns clauses from conflicts, and decides only what is needed to
// justify a gate that must be false. Its variables number the reduced gates.
type solver struct {
	epoch   uint32
	stamp   []uint32 // for each node of the circuit: when reduced was set
	reduced []Lit

	gates   []gate
	watches [][]int32 // for each literal, the clauses that watch it
	clauses [][]Lit
	arena   []Lit
	holds   []bool  // for each literal
	level   []int32 // for each variable
	reason  []int32
	seen    []bool
	trail   []Lit
	levels  []decision
}

// decision remembers where the trail and the search for open gates stood.
type decision struct{ trail, justified int }

const noClause = -1

func (s *solver) reset(nodes int) {
	s.epoch++
	if grow := nodes - len(s.stamp); grow > 0 {
		s.stamp = append(s.stamp, make([]uint32, grow)...)
		s.reduced = append(s.reduced, make([]Lit, grow)...)
	}
	s.gates = append(s.gates[:0], gate{})
}

// reduce copies the cone of l with the given atoms folded away.
func (s *solver) reduce(c *Circuit, l Lit, given Given) Lit {
	node := l.node()
	if node == 0 {
		return l
	}
	if s.stamp[node] != s.epoch {
		s.reduced[node], s.stamp[node] = s.reduceNode(c, node, given), s.epoch
	}
	return s.reduced[node] ^ l&1
}

func (s *solver) reduceNode(c *Circuit, node int32, given Given) Lit {
	g := c.gates[node]
	if g.left != False {
		if g.right = s.reduce(c, g.right, given); g.right == False {
			return False
		}
		switch g.left = s.reduce(c, g.left, given); {
		case g.left == False || g.left == g.right.Not():
			return False
		case g.left == True || g.left == g.right:
			return g.right
		case g.right == True:
			return g.left
		}
	} else if atom := Lit(node) << 1; c.isSet(atom) || c.isSet(atom.Not()) {
		return Of(c.isSet(atom))
	} else if given != nil {
		if fixed := given(Lit(node) << 1); fixed.node() == 0 {
			return fixed
		}
	}
	if g.left == False {
		g.right = Lit(node) << 1 // an atom remembers which it is
	}
	s.gates = append(s.gates, g)
	return Lit(len(s.gates)-1) << 1
}

func cleared[T any](items []T, n int) []T {
	return append(items[:0], make([]T, n)...)
}

func (s *solver) load() {
	n := len(s.gates)
	s.holds, s.level = cleared(s.holds, 2*n), cleared(s.level, n)
	s.reason, s.seen = cleared(s.reason, n), cleared(s.seen, n)
	for len(s.watches) < 2*n {
		s.watches = append(s.watches, nil)
	}
	for i := range s.watches[:2*n] {
		s.watches[i] = s.watches[i][:0]
	}
	s.clauses, s.arena, s.trail, s.levels = s.clauses[:0], s.arena[:0], s.trail[:0], s.levels[:0]
	for v, g := range s.gates {
		if out := Lit(v) << 1; g.left != False {
			s.addClause(out.Not(), g.left)
			s.addClause(out.Not(), g.right)
			s.addClause(out, g.left.Not(), g.right.Not())
		}
	}
}

func (s *solver) addClause(lits ...Lit) int32 {
	id, start := int32(len(s.clauses)), len(s.arena)
	s.arena = append(s.arena, lits...)
	s.clauses = append(s.clauses, s.arena[start:])
	if len(lits) > 1 {
		s.watches[lits[0]] = append(s.watches[lits[0]], id)
		s.watches[lits[1]] = append(s.watches[lits[1]], id)
	}
	return id
}

func (s *solver) assign(l Lit, reason int32) {
	s.holds[l], s.level[l.node()], s.reason[l.node()] = true, int32(len(s.levels)), reason
	s.trail = append(s.trail, l)
}

func (s *solver) search(goal Lit) bool {
	s.load()
	s.assign(goal, noClause)
	propagated, justified := 0, 0
	for conflicts := 0; conflicts < maxConflicts; {
		if conflict := s.propagate(&propagated); conflict != noClause {
			if len(s.levels) == 0 {
				return false
			}
			conflicts++
			learned, level := s.learn(conflict)
			back := s.levels[level]
			for _, l := range s.trail[back.trail:] {
				s.holds[l] = false
			}
			s.trail, s.levels = s.trail[:back.trail], s.levels[:level]
			propagated, justified = back.trail, back.justified
			s.assign(learned[0], s.addClause(learned...))
			continue
		}
		for justified < len(s.trail) && s.justified(s.trail[justified]) {
			justified++
		}
		if justified == len(s.trail) {
			return true
		}
		s.levels = append(s.levels, decision{len(s.trail), justified})
		s.assign(s.gates[s.trail[justified].node()].right.Not(), noClause)
	}
	return true
}

// justified reports whether l follows from what its inputs already hold.
func (s *solver) justified(l Lit) bool {
	g := s.gates[l.node()]
	return !l.negated() || g.left == False || s.holds[g.left.Not()] || s.holds[g.right.Not()]
}

// propagate assigns what the clauses force, and returns one that fails, if any.
func (s *solver) propagate(next *int) int32 {
	for ; *next < len(s.trail); *next++ {
		failed := s.trail[*next].Not()
		watching := s.watches[failed]
		kept := watching[:0]
		for i, id := range watching {
			clause := s.clauses[id]
			if clause[0] == failed {
				clause[0], clause[1] = clause[1], clause[0]
			}
			if !s.holds[clause[0]] && s.rewatch(id, clause) {
				continue
			}
			kept = append(kept, id)
			if s.holds[clause[0].Not()] {
				s.watches[failed] = append(kept, watching[i+1:]...)
				return id
			}
			if !s.holds[clause[0]] {
				s.assign(clause[0], id)
			}
		}
		s.watches[failed] = kept
	}
	return noClause
}

func (s *solver) rewatch(id int32, clause []Lit) bool {
	for i := 2; i < len(clause); i++ {
		if !s.holds[clause[i].Not()] {
			clause[1], clause[i] = clause[i], clause[1]
			s.watches[clause[1]] = append(s.watches[clause[1]], id)
			return true
		}
	}
	return false
}

// learn resolves a conflict back to one literal of the last decision level. It
// returns the clause, that literal first, and the level at which it is forced.
func (s *solver) learn(conflict int32) (learned []Lit, level int32) {
	learned = []Lit{False}
	current, open, at := int32(len(s.levels)), 0, len(s.trail)
	for lits := s.clauses[conflict]; ; lits = s.clauses[s.reason[s.trail[at].node()]][1:] {
		for _, l := range lits {
			if v := l.node(); !s.seen[v] && s.level[v] > 0 {
				s.seen[v] = true
				if s.level[v] == current {
					open++
				} else {
					learned = append(learned, l)
				}
			}
		}
		for at--; !s.seen[s.trail[at].node()]; {
			at--
		}
		s.seen[s.trail[at].node()] = false
		if open--; open == 0 {
			break
		}
	}
	learned[0] = s.trail[at].Not()
	for i := 1; i < len(learned); i++ {
		s.seen[learned[i].node()] = false
		if l := s.level[learned[i].node()]; l > level {
			level, learned[1], learned[i] = l, learned[i], learned[1]
		}
	}
	return learned, level
}
