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
			if c.Entails(a, b) && ta&^tb != 0 {
				t.Fatalf("seed %d: Entails(%d, %d) is wrong", seed, a, b)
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

func TestEntailsLooksAlongTheWholePath(t *testing.T) {
	c := New()
	first := c.Atom()
	path := first
	for range 1000 {
		path = c.And(path, c.Atom())
	}
	if !c.Entails(path, first) || c.Entails(path, first.Not()) {
		t.Error("the path's first test was forgotten")
	}
	if other := c.And(first.Not(), c.Atom()); c.Entails(other, first) {
		t.Error("a test of the previous path was kept")
	}
}

func TestKeptRunChangesNoAnswer(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 300 {
		c := New()
		var all []Lit
		for range 8 {
			all = append(all, c.Atom())
		}
		pick := func() Lit { return all[random.IntN(len(all))].Is(random.IntN(3) > 0) }
		for range 60 {
			all = append(all, c.And(pick(), pick()))
		}
		context := pick()
		var more []Lit
		var got []bool
		for range 40 {
			more = append(more, c.And(pick(), pick()))
			got = append(got, c.PossibleWith(context, more[len(more)-1]))
		}
		for i, l := range more {
			if want := c.Possible(c.And(context, l), nil); got[i] != want {
				t.Fatalf("question %d: PossibleWith says %v, Possible %v", i, got[i], want)
			}
		}
	}
}
