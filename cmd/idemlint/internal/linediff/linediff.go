// Package linediff finds the lines that two versions of a text have in common.
package linediff

import (
	"slices"
	"strings"
)

// Hunk says that the lines [OldStart, OldEnd) became [NewStart, NewEnd). Lines count from 0.
type Hunk struct{ OldStart, OldEnd, NewStart, NewEnd int }

// Lines splits a text, keeping the line endings.
func Lines(text []byte) []string { return slices.Collect(strings.Lines(string(text))) }

// Hunks lists the changes in order. They are few and small, but need not be the fewest possible.
func Hunks(before, after []string) []Hunk {
	return split(before, after, Hunk{0, len(before), 0, len(after)})
}

func split(before, after []string, h Hunk) []Hunk {
	hasBothSides := func() bool { return h.OldStart < h.OldEnd && h.NewStart < h.NewEnd }
	for hasBothSides() && before[h.OldStart] == after[h.NewStart] {
		h.OldStart, h.NewStart = h.OldStart+1, h.NewStart+1
	}
	for hasBothSides() && before[h.OldEnd-1] == after[h.NewEnd-1] {
		h.OldEnd, h.NewEnd = h.OldEnd-1, h.NewEnd-1
	}
	if h.OldStart == h.OldEnd && h.NewStart == h.NewEnd {
		return nil
	}
	// A line that occurs once on each side is the same line, unlike a closing brace.
	oldPlaces, newPlaces := soleLines(before, h.OldStart, h.OldEnd), soleLines(after, h.NewStart, h.NewEnd)
	for i := h.OldStart; i < h.OldEnd; i++ {
		if j, ok := newPlaces[before[i]]; ok && j != repeated && oldPlaces[before[i]] != repeated {
			return append(split(before, after, Hunk{h.OldStart, i, h.NewStart, j}), split(before, after, Hunk{i, h.OldEnd, j, h.NewEnd})...)
		}
	}
	return []Hunk{h}
}

const repeated = -1

// soleLines maps each line in a range to its index, or to repeated.
func soleLines(lines []string, start, end int) map[string]int {
	places := map[string]int{}
	for i := start; i < end; i++ {
		if _, seen := places[lines[i]]; seen {
			places[lines[i]] = repeated
		} else {
			places[lines[i]] = i
		}
	}
	return places
}

// Follow returns where a line went. It fails for one that was changed or removed.
func Follow(hunks []Hunk, line int) (int, bool) {
	moved := line
	for _, h := range hunks {
		switch {
		case line < h.OldStart:
			return moved, true
		case line < h.OldEnd:
			return 0, false
		}
		moved = line + h.NewEnd - h.OldEnd
	}
	return moved, true
}
