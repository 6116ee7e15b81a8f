package logic

// path holds the conditions that one context states outright. Moving to another
// context costs only the distance between the two, and evaluation moves in
// small steps, so asking about the current path is quick however long it is.
type path struct {
	// spine lists the contexts from the outermost to the current one.
	spine []landing
	// depth is, for each literal that is on the spine, its position plus one.
	depth  []int32
	stated []bool
	trail  []Lit
	// parted holds the answers of Excludes for the context partedFrom.
	parted     map[Lit]bool
	partedFrom Lit
	// steps is what is left of a stride.
	steps int
	// pending is scratch space for moveTo.
	pending []Lit
}

type landing struct {
	context Lit
	trail   int
}

// nesting is how many alternations of AND and OR Entails looks through.
const nesting = 3

// stride is how many gates of one condition it looks at. That keeps values small; Possible is exact.
const stride = 400

// Entails reports whether a path plainly includes a condition. Unlike Implies it
// looks along the whole path, but it too may say no in error.
func (c *Circuit) Entails(context, l Lit) bool {
	if l.node() == 0 || context.node() == 0 {
		return l == True
	}
	c.moveTo(context)
	c.path.steps = stride
	return c.follows(l, nesting)
}

func (c *Circuit) follows(l Lit, depth int) bool {
	for !c.path.stated[l] {
		g := c.gates[l.node()]
		if c.path.steps--; c.path.steps < 0 || g.left == False || depth == 0 || c.path.stated[l.Not()] {
			return false
		}
		// A conjunction needs both of its inputs, and its negation the negation of either.
		if settles := c.follows(g.right.Is(!l.negated()), depth-1); settles == l.negated() {
			return settles
		}
		l = g.left.Is(!l.negated())
		if g.left.negated() {
			depth--
		}
	}
	return true
}

func (c *Circuit) moveTo(context Lit) {
	p := &c.path
	p.stated, p.depth = Lengthen(p.stated, 2*len(c.gates)), Lengthen(p.depth, 2*len(c.gates))
	p.pending = p.pending[:0]
	shared := int32(0)
	for at := context; ; {
		if shared = p.depth[at]; shared > 0 {
			break
		}
		p.pending = append(p.pending, at)
		g, ok := c.conjunction(at)
		if !ok {
			break
		}
		at = g.left
	}
	p.leave(int(shared))
	for i := len(p.pending) - 1; i >= 0; i-- {
		at := p.pending[i]
		p.spine = append(p.spine, landing{at, len(p.trail)})
		p.depth[at] = int32(len(p.spine))
		p.steps = stride
		c.state(at)
	}
}

// leave shortens the spine to a length.
func (p *path) leave(length int) {
	if length == len(p.spine) {
		return
	}
	for _, left := range p.spine[length:] {
		p.depth[left.context] = 0
	}
	for _, l := range p.trail[p.spine[length].trail:] {
		p.stated[l] = false
	}
	p.trail, p.spine = p.trail[:p.spine[length].trail], p.spine[:length]
}

func (c *Circuit) state(l Lit) {
	for p := &c.path; !p.stated[l] && p.steps > 0; p.steps-- {
		p.stated[l], p.trail = true, append(p.trail, l)
		g, ok := c.conjunction(l)
		if !ok {
			return
		}
		c.state(g.right)
		l = g.left
	}
}

// Excludes reports whether two paths plainly part: one states the opposite of a
// step of the other. It may say no in error. Questions about one context share their work.
func (c *Circuit) Excludes(context, other Lit) bool {
	if context.node() == 0 || other.node() == 0 {
		return context == False || other == False
	}
	p := &c.path
	if c.moveTo(context); p.partedFrom != context {
		p.partedFrom, p.parted = context, map[Lit]bool{}
	}
	var steps []Lit
	parted, known := false, false
	for at := other; ; {
		if parted, known = p.parted[at]; known || p.stated[at] {
			break
		}
		g, isPath := c.conjunction(at)
		steps = append(steps, at)
		p.steps = 2 * reach
		if parted = p.stated[at.Not()] || isPath && c.follows(g.right.Not(), nesting); parted || !isPath {
			break
		}
		at = g.left
	}
	for _, step := range steps {
		p.parted[step] = parted
	}
	return parted
}
