package sym

import (
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/logic"
)

// Cell is a piece of memory. There is one heap for all the paths of a function:
// a store under a condition leaves a choice between the new value and the old.
type Cell struct {
	// Value is its content, apart from what was written to its Fields and Items.
	Value *Value
	Type  ir.Type
	// Born is the condition under which it exists, and BornAt the time when it was made.
	Born   logic.Lit
	BornAt int
	// Owner is the value that got the cell when it was used as a pointer, if one did.
	Owner  *Value
	Parent *Cell
	Field  ir.Member
	Fields []*Cell
	// Written means that it was written as a whole, and Dirty that it or a part of it was.
	Written, Dirty bool
	// Spare marks an element that stands for any index.
	Spare bool
	// Filler is what unseen code may have put in the parts that were blank.
	Filler *Value
	Container

	address *Value
	// GrewFrom is set on a list that was made by appending to a choice of lists.
	GrewFrom *JoinedList
}

// JoinedList is a choice of lists, with the one list that stands for it on every path.
type JoinedList struct {
	List *Value
	Container
}

// Container is the part of a cell that makes it a list, a map or a channel.
type Container struct {
	// Made marks a container, as against a variable that may hold one.
	Made  bool
	Items []*Cell
	// Present holds the condition under which each item is in the list. It is nil if all are.
	Present []logic.Lit
	// Counted means that a list has Size items, and no others.
	Counted bool
	Size    int
	// Filled is the loop that added to it. Unless that was unrolled, one item stands for many.
	Filled  *Loop
	Entries []Entry
}

// Entry is a key of a map, or a value sent on a channel.
type Entry struct {
	When       logic.Lit
	Key, Value *Value
}

// HoldsItems reports whether anything is known to be in the container.
func (c *Container) HoldsItems() bool { return len(c.Items)+len(c.Entries) > 0 }

// Has is the condition under which an item is in the list.
func (c *Container) Has(item int) logic.Lit {
	if c.Present == nil {
		return logic.True
	}
	return c.Present[item]
}

// Grows reports whether a loop added any number of elements.
func (c *Container) Grows() bool { return c.Filled != nil && !c.Filled.Unrolled }

// IsKnown reports whether the cell is a list whose items are all in view.
func (c *Cell) IsKnown() bool { return c.Counted && c.Value == Nil }

// Address returns a pointer to the cell, the same each time.
func (c *Cell) Address() *Value {
	if c.address == nil {
		c.address = &Value{Kind: Pointer, Cell: c, Tx: c.Value.Tx}
	}
	return c.address
}

// Top is the variable that a field or an element lies in.
func (c *Cell) Top() *Cell {
	for c.Parent != nil {
		c = c.Parent
	}
	return c
}

// Touch marks the cell, and all that it lies in, as changed.
func (c *Cell) Touch() {
	for ; c != nil && !c.Dirty; c = c.Parent {
		c.Dirty = true
	}
}

// IsChanged reports whether a value must be read through its cell.
func (v *Value) IsChanged() bool { return v.Cell != nil && (v.Kind == Pointer || v.Cell.Dirty) }

// IsList reports whether a value is a list with items in view.
func (v *Value) IsList() bool { return v.Kind == Pointer && len(v.Cell.Items) > 0 }
