package trace

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/logic"
)

func (c *libraryCall) transactionOf() *Op {
	for _, v := range append([]*Value{c.receiver}, c.args...) {
		if v != nil {
			if v = c.likeliest(v).unboxed(); v.kind == pointer {
				v = v.cell.top().value
			}
			if v.tx != nil {
				return v.tx
			}
		}
	}
	return nil
}

func (c *libraryCall) begin() *Value {
	op := c.attempt(&Op{Kind: Begin, Text: "begin"})
	for _, arg := range c.flat(c.args) {
		level, _ := c.fieldPath(arg, "Isolation").Constant()
		name, _ := c.fieldPath(arg, "IsoLevel").Constant()
		op.Serializable = op.Serializable || level == "6" || level == "7" || name == "serializable"
	}
	if outer := c.transactionOf(); outer != nil {
		op = outer // a savepoint shares its transaction's fate
	}
	tx := c.symbol(FromUnknown, strings.Split(c.results, ",")[0])
	tx.tx, tx.nonEmpty, tx.Source.Op, tx.Source.result = op, true, op, true
	return tx
}

func (c *libraryCall) transaction() *Value {
	nested := c.transactionOf() != nil
	tx := c.begin()
	c.Ops[len(c.Ops)-1].Fails = logic.False // the library returns that error itself
	result := c.runCallback(func(typ string) *Value {
		if strings.HasSuffix(typ, "Context") {
			return &Value{kind: scope, args: []*Value{c.passContext(contextType), zero, zero}, tx: tx.tx}
		}
		return tx
	})
	results := slices.Clone(spread(result))
	last := len(results) - 1
	if succeeded := c.empty(results[last]); !nested {
		c.under(succeeded, func() {
			results[last] = choose(succeeded, c.errorOf(c.attempt(&Op{Kind: Commit, Tx: tx.tx, Text: "commit"})), results[last])
		})
	}
	return gather(results)
}
