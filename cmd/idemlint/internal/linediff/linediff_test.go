package linediff

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestFollow(t *testing.T) {
	hunks := Hunks(strings.Fields("a } b } c } d"), strings.Fields("new a } B } c }"))
	const gone = -1
	for line, want := range []int{1, 2, gone, 4, 5, 6, gone} {
		if got, ok := Follow(hunks, line); ok != (want != gone) || ok && got != want {
			t.Errorf("line %d went to %d (%v), want %d", line, got, ok, want)
		}
	}
}

func TestHunksTurnOneTextIntoTheOther(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	someLines := func() (lines []string) {
		for range random.IntN(12) {
			lines = append(lines, string(rune('a'+random.IntN(6))))
		}
		return lines
	}
	for range 1000 {
		before, after := someLines(), someLines()
		got := slices.Clone(before)
		for _, h := range slices.Backward(Hunks(before, after)) {
			got = slices.Replace(got, h.OldStart, h.OldEnd, after[h.NewStart:h.NewEnd]...)
		}
		if !slices.Equal(got, after) {
			t.Fatalf("%q became %q, want %q", before, got, after)
		}
	}
}
