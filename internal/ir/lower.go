package ir

import (
	"go/constant"
	"go/token"
	"go/types"
	"strings"

	"golang.org/x/tools/go/ssa"
)

// lowering translates one function from SSA.
type lowering struct {
	*builder
	fn        *Func
	registers map[ssa.Value]Operand
	consts    map[Const]Operand
	scratch   []*ssa.Value
}

func lower(b *builder, from *ssa.Function, id string, place Place) *Func {
	l := &lowering{
		builder:   b,
		fn:        &Func{Package: b.out, ID: id, Place: place, Method: from.Signature.Recv() != nil},
		registers: make(map[ssa.Value]Operand, instructionCount(from)),
		consts:    map[Const]Operand{},
	}
	l.signature(from)
	// Registers are numbered first, because a phi names values defined later.
	next := l.fn.Inputs()
	for _, block := range from.Blocks {
		for _, instr := range block.Instrs {
			if l.kept(instr) {
				if value, ok := instr.(ssa.Value); ok {
					l.registers[value] = Operand(next)
				}
				next++
			}
		}
	}
	l.fn.Code = make([]Instr, 0, next-l.fn.Inputs())
	l.fn.Blocks = make([]Block, len(from.Blocks))
	for i, block := range from.Blocks {
		start := len(l.fn.Code)
		for _, instr := range block.Instrs {
			if l.kept(instr) {
				l.fn.Code = append(l.fn.Code, l.instruction(instr))
			}
		}
		l.fn.Blocks[i] = Block{int32(start), int32(len(l.fn.Code)), indexes(block.Preds), indexes(block.Succs)}
	}
	return l.fn
}

func (l *lowering) signature(from *ssa.Function) {
	for _, param := range from.Params {
		l.registers[param] = Operand(l.fn.Inputs())
		l.fn.Params = append(l.fn.Params, l.typeText(param.Type()))
		if named, ok := types.Unalias(pointee(param.Type())).(*types.Named); ok {
			for arg := range named.TypeArgs().Types() {
				l.fn.TypeArgs = append(l.fn.TypeArgs, l.typeText(arg))
			}
		}
	}
	for _, captured := range from.FreeVars {
		l.registers[captured] = Operand(l.fn.Inputs())
		l.fn.Captured = append(l.fn.Captured, l.typeText(captured.Type()))
	}
	for result := range from.Signature.Results().Variables() {
		l.fn.Results = append(l.fn.Results, l.typeText(result.Type()))
	}
}

func indexes(blocks []*ssa.BasicBlock) (out []int32) {
	for _, block := range blocks {
		out = append(out, int32(block.Index))
	}
	return out
}

func (l *lowering) kept(instr ssa.Instruction) bool {
	switch instr := instr.(type) {
	case *ssa.Store:
		// The package initialiser also sets the variables of test files.
		global, ok := instr.Addr.(*ssa.Global)
		return !ok || global.Pkg.Pkg != l.Types || l.place(global.Pos()).Line != 0
	case ssa.Value:
		return passedThrough(instr) == nil
	}
	return true
}

// passedThrough returns the operand of a value that only changes its type.
func passedThrough(v ssa.Value) ssa.Value {
	switch v := v.(type) {
	case *ssa.ChangeType:
		return v.X
	case *ssa.ChangeInterface:
		return v.X
	case *ssa.Convert:
		return v.X
	case *ssa.MultiConvert:
		return v.X
	case *ssa.SliceToArrayPointer:
		return v.X
	case *ssa.Range:
		return v.X
	case *ssa.Slice:
		if v.Low == nil && v.High == nil {
			return v.X
		}
	}
	return nil
}

func (l *lowering) operand(v ssa.Value) Operand {
	if register, ok := l.registers[v]; ok {
		return register
	}
	var c Const
	switch v := v.(type) {
	case *ssa.Const:
		c = l.constant(v)
	case *ssa.Function:
		c = Const{Kind: FuncRef, Text: l.text(l.funcID(v))}
	case *ssa.Global:
		c = Const{GlobalAddr, l.text(v.Pkg.Pkg.Path() + "." + v.Name()), l.typeText(pointee(v.Type()))}
	default:
		return l.operand(passedThrough(v))
	}
	index, ok := l.consts[c]
	if !ok {
		index = ^Operand(len(l.fn.Consts))
		l.consts[c] = index
		l.fn.Consts = append(l.fn.Consts, c)
	}
	return index
}

func (l *lowering) constant(c *ssa.Const) Const {
	if c.Value == nil {
		return Const{Kind: Zero}
	}
	switch c.Value.Kind() {
	case constant.String:
		return Const{Kind: String, Text: l.text(constant.StringVal(c.Value))}
	case constant.Bool:
		return Const{Kind: Bool, Text: l.text(c.Value.String())}
	}
	return Const{Kind: Number, Text: l.text(c.Value.String())}
}

func (l *lowering) emit(in Instr, args ...ssa.Value) Instr {
	in.FirstArg = int32(len(l.fn.Operands))
	for _, arg := range args {
		l.fn.Operands = append(l.fn.Operands, l.operand(arg))
	}
	in.ArgCount = int32(len(args))
	return in
}

func (l *lowering) instruction(instr ssa.Instruction) Instr {
	in := Instr{Place: l.place(instr.Pos())}
	if value, ok := instr.(ssa.Value); ok {
		in.Type = l.typeText(value.Type())
	}
	switch instr := instr.(type) {
	case ssa.CallInstruction:
		return l.call(in, instr)
	case *ssa.Alloc, *ssa.MakeMap, *ssa.MakeChan:
		in.Op = Alloc
		if variable, ok := instr.(*ssa.Alloc); ok && strings.HasPrefix(variable.Comment, "jump$") {
			in.Type = l.text(string(PointerTo(RangeStateType)))
		}
		if array, ok := pointee(instr.(ssa.Value).Type()).Underlying().(*types.Array); ok {
			return l.emit(in, ssa.NewConst(constant.MakeInt64(array.Len()), types.Typ[types.Int]))
		}
		return l.emit(in)
	case *ssa.MakeSlice:
		in.Op = Alloc
		return l.emit(in, instr.Len)
	case *ssa.Slice:
		in.Op = Slice
		if instr.High != nil {
			return l.emit(in, instr.X, instr.High)
		}
		return l.emit(in, instr.X)
	case *ssa.MakeClosure:
		l.closure(&in, instr)
	case *ssa.Select:
		received, sent := casesOf(instr)
		in.Op, in.Name = Select, Text(len(sent)/2)
		return l.emit(in, append(received, sent...)...)
	default:
		l.classify(&in, instr)
	}
	l.scratch = instr.Operands(l.scratch[:0])
	if in.Op == Closure || in.Op == Bind {
		l.scratch = l.scratch[1:] // the function is in Name
	}
	in.FirstArg, in.ArgCount = int32(len(l.fn.Operands)), int32(len(l.scratch))
	for _, arg := range l.scratch {
		l.fn.Operands = append(l.fn.Operands, l.operand(*arg))
	}
	return in
}

func casesOf(s *ssa.Select) (received, sent []ssa.Value) {
	for _, state := range s.States {
		if state.Dir == types.RecvOnly {
			received = append(received, state.Chan)
		} else {
			sent = append(sent, state.Chan, state.Send)
		}
	}
	return received, sent
}

// classify fills in an instruction whose operands are SSA's, in SSA's order.
func (l *lowering) classify(in *Instr, instr ssa.Instruction) {
	switch instr := instr.(type) {
	case *ssa.Store:
		in.Op = Store
	case *ssa.FieldAddr:
		l.field(in, FieldAddr, pointee(instr.X.Type()), instr.Field)
	case *ssa.Field:
		l.field(in, FieldOf, instr.X.Type(), instr.Field)
	case *ssa.IndexAddr:
		in.Op = IndexAddr
	case *ssa.Index:
		in.Op = Index
	case *ssa.Lookup:
		in.Op, in.Flags = Index, OnMap|when(instr.CommaOk, CommaOK)
	case *ssa.MapUpdate:
		in.Op = MapUpdate
	case *ssa.MakeInterface:
		in.Op, in.Owner = Box, l.typeText(instr.X.Type())
	case *ssa.TypeAssert:
		in.Op, in.Owner = Assert, l.typeText(instr.AssertedType)
		in.Flags = when(instr.CommaOk, CommaOK) | when(types.IsInterface(instr.AssertedType), Interface)
	case *ssa.Extract:
		in.Op, in.Name = Extract, Text(instr.Index)
	case *ssa.Phi:
		in.Op = Phi
	case *ssa.BinOp:
		in.Op, in.Name = Binary, l.text(instr.Op.String())
	case *ssa.UnOp:
		in.Op, in.Flags = unary(instr.Op), when(instr.CommaOk, CommaOK)
	case *ssa.Send:
		in.Op = Send
	case *ssa.Next:
		in.Op, in.Flags = Next, when(!instr.IsString, OnMap)
	case *ssa.RunDefers:
		in.Op = RunDefers
	case *ssa.If:
		in.Op = If
	case *ssa.Jump:
		in.Op = Jump
	case *ssa.Return:
		in.Op = Return
	case *ssa.Panic:
		in.Op = Panic
	default:
		in.Op = Compute
	}
}

func unary(op token.Token) Op {
	switch op {
	case token.MUL:
		return Load
	case token.NOT:
		return Not
	case token.ARROW:
		return Receive
	}
	return Compute
}

func when(condition bool, flag Flags) Flags {
	if condition {
		return flag
	}
	return 0
}

func (l *lowering) field(in *Instr, op Op, owner types.Type, index int) {
	in.Op, in.Owner = op, l.typeText(owner)
	in.Name = l.text(coreType(owner).(*types.Struct).Field(index).Name())
}

func (l *lowering) closure(in *Instr, c *ssa.MakeClosure) {
	fn := c.Fn.(*ssa.Function)
	in.Op, in.Name = Closure, l.text(l.funcID(fn))
	if method, ok := fn.Object().(*types.Func); ok && fn.Parent() == nil {
		in.Op = Bind
		if isAbstract(method) {
			in.Name, in.Owner = l.text(method.Name()), l.interfaceText(c.Bindings[0].Type())
		}
	}
}

func (l *lowering) call(in Instr, instr ssa.CallInstruction) Instr {
	call := instr.Common()
	if name, ok := l.callNames[call.Pos()]; ok {
		in.Place = l.place(name)
	}
	switch instr.(type) {
	case *ssa.Go:
		in.Flags = Go
	case *ssa.Defer:
		in.Flags = Defer
	}
	signature := call.Signature()
	in.Flags |= when(signature.Variadic(), Variadic)
	in.Type = l.typeText(signature.Results())
	if call.IsInvoke() {
		in.Op, in.Name, in.Owner = Invoke, l.text(call.Method.Name()), l.interfaceText(call.Value.Type())
		return l.emit(in, append([]ssa.Value{call.Value}, call.Args...)...)
	}
	switch callee := call.Value.(type) {
	case *ssa.Builtin:
		in.Op, in.Name = Builtin, l.text(callee.Name())
		return l.emit(in, call.Args...)
	case *ssa.Function:
		obj, _ := callee.Object().(*types.Func)
		in.Op, in.Name = Call, l.text(l.funcID(callee))
		in.Flags |= when(callee.Parent() == nil && obj != nil && obj.Signature().Recv() != nil, Receiver)
		if typeArgs := callee.TypeArgs(); len(typeArgs) > 0 {
			in.Owner = l.typeText(typeArgs[0])
		}
		return l.emit(in, call.Args...)
	}
	in.Op = CallValue
	return l.emit(in, append([]ssa.Value{call.Value}, call.Args...)...)
}
