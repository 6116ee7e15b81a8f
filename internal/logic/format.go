package logic

import (
	"strconv"
)

// Format writes a condition, for tests and debugging. A gate that it holds twice is written once.
func (c *Circuit) Format(l Lit, name func(atom Lit) string) string {
	written := map[Lit]bool{}
	var format func(l Lit) string
	format = func(l Lit) string {
		context, more := c.Inputs(l)
		switch {
		case l.Node() == 0:
			return strconv.FormatBool(l == True)
		case context == False && l.negated():
			return "!" + name(l.Not())
		case context == False:
			return name(l)
		case written[l.Positive()]:
			return "…"
		}
		if written[l.Positive()] = true; l.negated() {
			return "(" + format(context.Not()) + " | " + format(more.Not()) + ")"
		}
		return format(context) + " & " + format(more)
	}
	return format(l)
}
