package driver

import (
	"strings"

	"github.com/idemlint/idemlint/internal/ir"
)

// usedBy returns the units whose code a package can set running: those with a
// function or variable that it names, or a type that it puts in an interface
// with methods. Importing a package for its types and constants does not count.
func (v View) usedBy(code *ir.Package) map[*Unit]bool {
	names := map[ir.Text]bool{}
	for _, fn := range code.Funcs {
		for _, c := range fn.Consts {
			if c.Kind == ir.FuncRef || c.Kind == ir.GlobalAddr {
				names[c.Text] = true
			}
		}
		for _, in := range fn.Code {
			switch in.Op {
			case ir.Call, ir.Bind:
				names[in.Name] = true
			case ir.Box:
				if fn.Text(in.Type) != "any" {
					names[in.Owner] = true
				}
			}
		}
	}
	used := map[*Unit]bool{}
	for name := range names {
		if u := v.declaring(strings.TrimPrefix(code.Strings[name], "*")); u != nil {
			used[u] = true
		}
	}
	return used
}

// declaring finds the unit of a name such as "path.Func" or "path.Type.Method". The path may hold dots too.
func (v View) declaring(name string) *Unit {
	for dot := strings.LastIndexByte(name, '.'); dot >= 0; dot = strings.LastIndexByte(name, '.') {
		if name = name[:dot]; v[name] != nil {
			return v[name]
		}
	}
	return nil
}
