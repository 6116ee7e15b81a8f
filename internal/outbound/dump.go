package outbound

import "fmt"

// String gives the verdict, for tests and debugging.
func (c *Call) String() string {
	return fmt.Sprintf("%s at %s, reported at line %d: %s; key: %s", c.Kind, c.Place.Lines(), c.At.Site().Position().Line, c.Defect, c.KeySource)
}
