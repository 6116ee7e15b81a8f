package logic

import (
	"math/rand/v2"
	"testing"
)

// TestAgainstTruthTables builds random conditions over six atoms, beside their
// 64-row truth tables, so every shortcut and the solver are checked at once.
func TestAgainstTruthTables(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 1))
		c := New()
		var lits []Lit
		var tables []uint64
		for atom := range 6 {
			var table uint64
			for row := range 64 {
				table |= uint64(row>>atom&1) << row
			}
			lits, tables = append(lits, c.Atom()), append(tables, table)
		}
		pick := func() (Lit, uint64) {
			i := random.IntN(len(lits))
			if random.IntN(2) == 0 {
				return lits[i].Not(), ^tables[i]
			}
			return lits[i], tables[i]
		}
		firstHolds := func(atom Lit) Lit {
			if atom == lits[0] {
				return True
			}
			return atom
		}
		for range 150 {
			a, ta := pick()
			b, tb := pick()
			x, tx := pick()
			if c.Implies(a, b) && ta&^tb != 0 {
				t.Fatalf("seed %d: Implies(%d, %d) is wrong", seed, a, b)
			}
			made := []Lit{c.And(a, b), c.Or(a, b), c.Choose(x, a, b)}
			for i, table := range []uint64{ta & tb, ta | tb, tx&ta | ^tx&tb} {
				if got := c.Possible(made[i], nil); got != (table != 0) {
					t.Fatalf("seed %d: Possible = %v for table %x", seed, got, table)
				}
				if got := c.Possible(made[i].Not(), firstHolds); got != (^table&tables[0] != 0) {
					t.Fatalf("seed %d: Possible with a fixed atom = %v for table %x", seed, got, ^table)
				}
				if got := c.Possible(c.Assuming(firstHolds)(made[i]), nil); got != (table&tables[0] != 0) {
					t.Fatalf("seed %d: Possible after Assuming = %v for table %x", seed, got, table)
				}
				if got := len(c.Contradicting(made[i], []Lit{x})) == 1; x != True && got != (table&tx == 0) {
					t.Fatalf("seed %d: Contradicting = %v for tables %x and %x", seed, got, table, tx)
				}
				lits, tables = append(lits, made[i]), append(tables, table)
			}
		}
	}
}

func TestJoinRestoresTheContext(t *testing.T) {
	c := New()
	before := c.And(c.Atom(), c.Atom())
	test := c.Atom()
	if after := c.Or(c.And(before, test), c.And(before, test.Not())); after != before {
		t.Errorf("the condition after an if statement is %d, want %d", after, before)
	}
}
