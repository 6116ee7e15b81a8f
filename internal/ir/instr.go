package ir

// Instr is one instruction. It holds no pointer, so that the collector never
// scans the code of a large program.
type Instr struct {
	Op    Op
	Flags Flags
	// Type is the result's type.
	Name, Owner, Type  Text
	FirstArg, ArgCount int32
	Place              Place
}

// Op is an instruction's kind. Conversions have none: they pass values through.
type Op uint8

// The instructions, with their operands.
const (
	Alloc     Op = iota // a list's length, if any; a new variable, slice, map or channel of Type
	Load                // pointer
	Store               // pointer, value
	FieldAddr           // pointer; field Name of struct Owner
	FieldOf             // struct; field Name of struct Owner
	IndexAddr           // slice or array pointer, index
	Index               // array, string or map, index
	MapUpdate           // map, key, value
	Slice               // string or slice, and the upper bound if any
	Closure             // captured variables, of function Name
	Bind                // receiver, of method Name; Owner is set for an interface's
	Box                 // value, of concrete type Owner, into an interface
	Assert              // interface, to type Owner
	Extract             // tuple; ArgCount is 1 and Name is the index, not a Text
	Phi                 // one value for each predecessor
	Binary              // x, y; operator Name
	Not                 // boolean
	Compute             // some other function of its operands
	Receive             // channel
	Send                // channel, value
	Select              // the channels received from, then a channel and a value for each send; Name counts the sends, and is not a Text
	Next                // map or string being ranged over; yields ok, key, value
	Call                // arguments, of function Name; Owner is its first type argument, if any
	Invoke              // receiver, arguments; method Name of interface Owner
	CallValue           // function, arguments
	Builtin             // arguments, of Name
	RunDefers
	If // condition
	Jump
	Return // results
	Panic
)

// Flags qualify an instruction.
type Flags uint8

// The flags.
const (
	CommaOK   Flags = 1 << iota // Index, Assert and Receive also yield a boolean
	Go                          // a call in a go statement
	Defer                       // a call in a defer statement
	OnMap                       // Index and Next read a map
	Receiver                    // a Call's first argument is the method's receiver
	Variadic                    // a call's last argument is the slice of the rest
	Interface                   // Assert tests for an interface
)

// IsCall reports whether the instruction calls a function.
func (in *Instr) IsCall() bool { return in.Op == Call || in.Op == Invoke || in.Op == CallValue }

// Receives counts the first operands of a Receive or a Select, which are the channels that it receives from.
func (in *Instr) Receives() int { return int(in.ArgCount) - 2*int(in.Name) }

// Sends reports whether an instruction may send on a channel.
func (in *Instr) Sends() bool { return in.Op == Send || in.Op == Select && in.Name > 0 }
