// Package logic holds path conditions as a shared circuit of AND gates and
// answers whether one can hold. Building a condition takes constant time, so
// the size of a circuit follows the code and not the number of its paths.
package logic

// Lit is a condition: a gate or an atom, possibly negated. The zero Lit is False.
type Lit int32

// The constant conditions.
const (
	False Lit = 0
	True  Lit = 1
)

// Not negates a condition.
func (l Lit) Not() Lit { return l ^ 1 }

// Is returns l when truth is set, otherwise its negation.
func (l Lit) Is(truth bool) Lit {
	if truth {
		return l
	}
	return l.Not()
}

// Of returns the constant condition for a truth value.
func Of(truth bool) Lit { return True.Is(truth) }

// Node numbers the gate or atom, from 1. It is 0 for a constant.
func (l Lit) Node() int { return int(l >> 1) }

// Positive is the gate or atom itself, not negated.
func (l Lit) Positive() Lit { return l &^ 1 }

func (l Lit) node() int32   { return int32(l >> 1) }
func (l Lit) negated() bool { return l&1 == 1 }

// gate is an AND. Its left input is the context that the right one narrows, so
// following left inputs retraces a path. An atom has no inputs.
type gate struct{ left, right Lit }

// Circuit is a set of conditions. It is not safe for concurrent use.
type Circuit struct {
	gates  []gate
	shared map[gate]Lit
	solver *solver
	path   path
	// visits holds, for each node, the number of the last walk that came by.
	visits []uint32
	walks  uint32
	// Work, if set, is told of each stretch of a search, so that it can end one that runs away.
	Work func(units int)
}

// New returns an empty circuit.
func New() *Circuit {
	return &Circuit{gates: make([]gate, 1, 16), shared: map[gate]Lit{}}
}

func (c *Circuit) work(units int) {
	if c.Work != nil {
		c.Work(units)
	}
}

// Atom returns a new condition about which nothing is known.
func (c *Circuit) Atom() Lit { return c.add(gate{}) }

func (c *Circuit) add(g gate) Lit {
	node := len(c.gates)
	c.gates = Lengthen(c.gates, node+1)
	c.gates[node] = g
	return Lit(node) << 1
}

func (c *Circuit) conjunction(l Lit) (gate, bool) {
	g := c.gates[l.node()]
	return g, !l.negated() && g.left != False
}

// And narrows context by one more condition.
func (c *Circuit) And(context, more Lit) Lit {
	switch {
	case context == False || more == False:
		return False
	case context == True:
		return more
	case c.Implies(context, more):
		return context
	case c.Implies(context, more.Not()):
		return False
	}
	g := gate{context, more}
	l, ok := c.shared[g]
	if !ok {
		l = c.add(g)
		c.shared[g] = l
	}
	return l
}

// All is the conjunction of conditions.
func (c *Circuit) All(conditions ...Lit) Lit {
	all := True
	for _, l := range conditions {
		all = c.And(all, l)
	}
	return all
}

// Or joins two conditions. What they share is factored out, so that the
// condition after an if statement is again the one before it.
func (c *Circuit) Or(a, b Lit) Lit {
	if a == False || b == False {
		return a | b
	}
	common, a, b := c.Split(a, b)
	return c.And(common, c.And(a.Not(), b.Not()).Not())
}

// Choose is "if test then a else b".
func (c *Circuit) Choose(test, a, b Lit) Lit {
	switch {
	case a == b:
		return a
	case a == True:
		return c.Or(test, b)
	case b == True:
		return c.Or(test.Not(), a)
	}
	return c.Or(c.And(test, a), c.And(test.Not(), b))
}

// Inputs returns the two conditions that a gate joins, whether or not l negates
// it. They are False for an atom.
func (c *Circuit) Inputs(l Lit) (context, more Lit) {
	g := c.gates[l.node()]
	return g.left, g.right
}

// Size is one more than the largest Node of the circuit.
func (c *Circuit) Size() int { return len(c.gates) }

// Frozen returns a circuit with the same gates that can only be read, by any
// number of goroutines.
func (c *Circuit) Frozen() *Circuit { return &Circuit{gates: c.gates} }

// Rest lets go of the memory that only a search needs. The next question makes it again.
func (c *Circuit) Rest() { c.solver, c.path, c.visits = nil, path{}, nil }

// reach bounds how far Implies looks. That only keeps circuits small: Possible is exact.
const reach = 24

// Split returns the context that a and b share, and what each adds to it.
func (c *Circuit) Split(a, b Lit) (common, restA, restB Lit) {
	var added [2][]Lit
	var room [2][reach]Lit
	added[0], added[1] = room[0][:0], room[1][:0]
	at := [2]Lit{a, b}
	for at[0] != at[1] {
		later := 0
		if at[1] > at[0] {
			later = 1
		}
		g, ok := c.conjunction(at[later])
		if !ok {
			return True, a, b
		}
		added[later] = append(added[later], g.right)
		at[later] = g.left
	}
	rest := [2]Lit{True, True}
	c.work(len(added[0]) + len(added[1]))
	for side := range added {
		for i := len(added[side]) - 1; i >= 0; i-- {
			rest[side] = c.And(rest[side], added[side][i])
		}
	}
	return at[0], rest[0], rest[1]
}

// Implies reports whether a plainly includes b. It is quick and may say no in error.
func (c *Circuit) Implies(a, b Lit) bool {
	return b == True || c.implies(a, b, 2)
}

func (c *Circuit) implies(a, b Lit, depth int) bool {
	budget := 2 * reach
	if c.includes(a, b, &budget) {
		return true
	}
	g := c.gates[b.node()]
	if depth == 0 || g.left == False {
		return false
	}
	if b.negated() {
		return c.implies(a, g.right.Not(), depth-1) || c.implies(a, g.left.Not(), depth-1)
	}
	return c.implies(a, g.right, depth-1) && c.implies(a, g.left, depth-1)
}

func (c *Circuit) includes(a, b Lit, budget *int) bool {
	for ; a > b && *budget > 0; *budget-- {
		g, ok := c.conjunction(a)
		if !ok {
			return false
		}
		if c.includes(g.right, b, budget) {
			return true
		}
		a = g.left
	}
	return a == b
}

// Atoms lists the atoms that a condition mentions, each once.
func (c *Circuit) Atoms(l Lit) (atoms []Lit) {
	c.visits = Lengthen(c.visits, len(c.gates))
	c.walks++
	c.visits[0] = c.walks
	for pending := []int32{l.node()}; len(pending) > 0; {
		node := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if c.visits[node] == c.walks {
			continue
		}
		c.visits[node] = c.walks
		if g := c.gates[node]; g.left == False {
			atoms = append(atoms, Lit(node)<<1)
		} else {
			pending = append(pending, g.left.node(), g.right.node())
		}
	}
	return atoms
}

// Mentioning returns a function that reports whether a condition mentions an atom that
// is wanted. All its questions together look at each gate once.
func (c *Circuit) Mentioning(wanted func(atom Lit) bool) func(Lit) bool {
	var isKnown, mentions bitSet
	var visit func(l Lit) bool
	visit = func(l Lit) bool {
		node := l.Node()
		if node != 0 && !isKnown.has(node) {
			isKnown.add(node)
			if g := c.gates[node]; g.left == False && wanted(l.Positive()) || g.left != False && (visit(g.right) || visit(g.left)) {
				mentions.add(node)
			}
		}
		return mentions.has(node)
	}
	return visit
}

type bitSet []uint64

func (s bitSet) has(i int) bool { return i/64 < len(s) && s[i/64]&(1<<(i%64)) != 0 }

func (s *bitSet) add(i int) {
	*s = append(*s, make(bitSet, max(0, i/64+1-len(*s)))...)
	(*s)[i/64] |= 1 << (i % 64)
}

// Any is the disjunction of conditions. Neighbours are joined first, and from
// the last, since the branches of one statement share most with the next.
func (c *Circuit) Any(conditions ...Lit) Lit {
	some := False
	for i := len(conditions) - 1; i >= 0; i-- {
		some = c.Or(conditions[i], some)
	}
	return some
}
