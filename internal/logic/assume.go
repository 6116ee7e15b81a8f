package logic

// Assuming returns a function that rewrites conditions with the given atoms
// fixed. Branches that then rejoin drop out, so questions about the rewritten
// conditions touch only the tests that still matter.
func (c *Circuit) Assuming(given Given) func(Lit) Lit {
	var done []Lit // for each node, its rewriting plus one
	var rewrite func(l Lit) Lit
	rewrite = func(l Lit) Lit {
		node := l.node()
		if node == 0 {
			return l
		}
		if grow := len(c.gates) - len(done); int(node) >= len(done) {
			done = append(done, make([]Lit, grow)...)
		}
		if done[node] == 0 {
			var out Lit
			switch g := c.gates[node]; {
			case g.left == False:
				out = given(Lit(node) << 1)
			case g.left.negated() && g.right.negated():
				out = c.Or(rewrite(g.left.Not()), rewrite(g.right.Not())).Not()
			default:
				out = c.And(rewrite(g.left), rewrite(g.right))
			}
			done[node] = out + 1
		}
		return (done[node] - 1) ^ l&1
	}
	return rewrite
}
