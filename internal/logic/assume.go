package logic

// Assuming returns a function that rewrites conditions with the given atoms
// fixed or replaced. Branches that then rejoin drop out, so questions about the
// rewritten conditions touch only the tests that still matter.
func (c *Circuit) Assuming(given Given) func(Lit) Lit {
	var done []Lit // each node's rewriting, plus one
	var rewrite func(l Lit) Lit
	rewrite = func(l Lit) Lit {
		node := l.node()
		if node == 0 {
			return l
		}
		done = Lengthen(done, int(node)+1)
		if done[node] == 0 {
			var out Lit
			if c.work(1); c.gates[node].left == False {
				out = given(l.Positive())
			} else {
				out = c.Copy(c, l, rewrite)
			}
			done[node] = out + 1
		}
		return (done[node] - 1) ^ l&1
	}
	return rewrite
}

// Copy builds in c the gate that l is in another circuit, not negated, from its
// translated inputs. The second input is not asked for where the first decides.
func (c *Circuit) Copy(from *Circuit, l Lit, translate func(Lit) Lit) Lit {
	g := from.gates[l.node()]
	left := translate(g.left)
	switch {
	case left == False:
		return False
	case g.left.negated() && g.right.negated():
		return c.Or(left.Not(), translate(g.right).Not()).Not()
	}
	return c.And(left, translate(g.right))
}

// Loosening returns a function that weakens conditions: each mention of a free
// atom is taken to hold, whichever way it asks. Only atoms made after first can be free.
func (c *Circuit) Loosening(first Lit, isFree func(atom Lit) bool) func(Lit) Lit {
	done := map[Lit]Lit{}
	var loosen func(l Lit) Lit
	loosen = func(l Lit) Lit {
		out, ok := done[l]
		if ok {
			return out
		}
		switch g := c.gates[l.node()]; {
		case l.node() <= first.node() || g.left == False && !isFree(l.Positive()):
			out = l
		case g.left == False:
			out = True
		case l.negated():
			out = c.Or(loosen(g.left.Not()), loosen(g.right.Not()))
		default:
			out = c.And(loosen(g.left), loosen(g.right))
		}
		c.work(1)
		done[l] = out
		return out
	}
	return loosen
}
