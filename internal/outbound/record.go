package outbound

import (
	"slices"

	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/library/orm"
	"github.com/idemlint/idemlint/internal/sym"
)

// recordID names the ID of the record that supplies a call's payer or payment, such as
// Order.ID. It is empty if there is no such record. It changes only the advice.
func (j *Judge) recordID(op *sym.Op) string {
	for _, name := range op.Request.Advice.IDFrom {
		v := j.Concrete(j.param(op, name))
		// What a service holds is the same for every operation, and a request's body is the sender's choice.
		if v.Kind != sym.Symbol || v.Source.Lasting || !v.OnlyFrom(sym.FromParam|sym.FromStore) {
			continue
		}
		record := v.Source.Member.Owner
		fields := j.Program.Fields(record)
		i := slices.IndexFunc(fields, func(f ir.Field) bool { return orm.ColumnName(f) == orm.DefaultKey })
		if i >= 0 && j.Program.Own(record) {
			return record.Name() + "." + fields[i].Name
		}
		if read := v.Source.Op; read != nil && read.IsRead() {
			return "the ID of the row from " + read.Access.Table
		}
	}
	return ""
}
