package ir_test

import (
	"bytes"
	"strings"
	"testing"
)

func TestPartsGiveTheSameSummary(t *testing.T) {
	const more = `
type Box[T any] struct{ Order }

func (b Box[T]) Open() func(chan<- int) int {
	return b.Total
}

func init() {
	prefix = First([]string{"a"})
}

var opener = Box[int].Open

func init() {
	Box[string]{}.Open()(nil)
}
`
	whole := buildFrom(t, source+more)
	// A comment at the end of a line moves nothing, and makes each function a part of its own.
	padded := strings.ReplaceAll(source+more, "\n}", " // "+strings.Repeat("x", 1<<20)+"\n}")
	if !bytes.Equal(buildFrom(t, padded).Encode(), whole.Encode()) {
		t.Error("the summaries differ")
	}
}
