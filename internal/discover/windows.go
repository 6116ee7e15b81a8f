package discover

import (
	"slices"
	"strconv"
	"time"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/sym"
)

// WindowOf is how long a queue remembers the key of a publish; zero if it is not known to forget.
func (m *Model) WindowOf(publish *sym.Op) time.Duration {
	window := publish.Lifetime
	for _, field := range m.Catalog.Windows(publish.Text) {
		if len(m.Users(func(f *catalog.Function) bool { return f == field })) == 0 {
			continue
		}
		literal, showsDefault := field.Expiry.Literal()
		if !showsDefault {
			return m.longestIn(field)
		}
		window = nanoseconds(literal)
	}
	return window
}

// longestIn is the longest duration that the program puts in a library's field; zero if one is not constant.
func (m *Model) longestIn(field *catalog.Function) (longest time.Duration) {
	for _, fn := range m.Users(func(f *catalog.Function) bool { return f == field }) {
		for i := range fn.Code {
			site := link.Site{Func: fn, Instr: &fn.Code[i]}
			if site.Instr.Op != ir.FieldAddr || m.Library(site.Member()) != field {
				continue
			}
			wired := m.Wired(link.Node{Member: site.Member()})
			if wired.Varies || slices.ContainsFunc(wired.Texts, func(text string) bool { return nanoseconds(text) <= 0 }) {
				return 0
			}
			for _, text := range wired.Texts {
				longest = max(longest, nanoseconds(text))
			}
		}
	}
	return longest
}

func nanoseconds(text string) time.Duration {
	n, _ := strconv.ParseInt(text, 10, 64) // anything else is no known duration
	return time.Duration(n)
}

// StartsExposed reports whether a publish starts, also through a workflow, a job that runs once and has no guard.
func (m *Model) StartsExposed(publish *sym.Op) bool {
	seen := map[*Job]bool{}
	for tasks := []task{m.taskOf(publish)}; len(tasks) > 0; tasks = tasks[1:] {
		for _, j := range m.Jobs() {
			if seen[j] || !j.takes(tasks[0]) {
				continue
			}
			if seen[j] = true; j.Exposed {
				return true
			}
			if j.replayed {
				tasks = append(tasks, j.tasks...)
			}
		}
	}
	return false
}
