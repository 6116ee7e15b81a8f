package sqltext

import (
	"slices"
	"strings"
	"unicode"
)

// This file holds quick tests of any text, which pick the few that are worth parsing.

// MayRead reports whether a text may be part of a statement that reads a table.
func MayRead(text, table string) bool {
	isTable := func(_, word string) bool { return strings.EqualFold(word, table) }
	startsSource := func(_, word string) bool { return strings.EqualFold(word, "from") || strings.EqualFold(word, "join") }
	return len(text) > len(table) && anyWord(text, isTable) && anyWord(text, startsSource)
}

// MayDelete reports whether a text may hold a DELETE statement.
func MayDelete(text string) bool { return hasPair(text, [2]string{"delete", "from"}) }

// MayClaim reports whether a text may be part of a statement that ignores a
// duplicate, or asks whether there is one.
func MayClaim(text string) bool {
	return hasPair(text, [2]string{"do", "nothing"}, [2]string{"ignore", "into"}, [2]string{"select", "exists"})
}

func hasPair(text string, pairs ...[2]string) bool {
	return strings.ContainsAny(text, " \t\n") && anyWord(text, func(previous, current string) bool {
		return slices.ContainsFunc(pairs, func(pair [2]string) bool {
			return len(current) == len(pair[1]) && strings.EqualFold(current, pair[1]) && strings.EqualFold(previous, pair[0])
		})
	})
}

func anyWord(text string, matches func(previous, current string) bool) bool {
	isSeparator := func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	previous := ""
	for word := range strings.FieldsFuncSeq(text, isSeparator) {
		if matches(previous, word) {
			return true
		}
		previous = word
	}
	return false
}

// MayInsert reports whether a text may hold an INSERT statement.
func MayInsert(text string) bool { return hasPair(text, [2]string{"insert", "into"}) }

// MaySelect reports whether a text may hold a SELECT statement with conditions.
func MaySelect(text string) bool {
	lower := strings.ToLower(text)
	return strings.Contains(lower, "select") && strings.Contains(lower, "where")
}
