package outbound

import (
	"strings"

	"github.com/idemlint/idemlint/internal/ir"
)

// Survey answers questions about the whole program, so that a call is followed to
// its callers only where they can change the verdict. Calls are a verb and a path.
type Survey interface {
	// MayCreate reports whether the program may make a call.
	MayCreate(call string) bool
	// MayList reports whether a function may list what a call creates, and
	// CallersMayList whether some function on every way to it may, by other code than that which was searched.
	MayList(fn *ir.Func, create string) bool
	CallersMayList(fn *ir.Func, create string, searched map[*ir.Func]bool) bool
}

// Lists reports whether a read lists or searches what a create makes. Both are a verb and a path.
func Lists(read, create string) bool {
	collection, isCreate := strings.CutPrefix(create, "POST ")
	return isCreate && strings.TrimSuffix(read, "/search") == "GET "+collection
}
