package trace

import (
	"slices"
	"strconv"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/logic"
)

// libraryCall is a call to code that is known from the catalog, or not at all.
type libraryCall struct {
	*machine
	id       string
	f        *catalog.Function // nil if the catalog does not know it
	receiver *Value            // nil for a function
	args     []*Value
	signature
}

func (m *machine) callLibrary(c *libraryCall) *Value {
	if c.f == nil && c.receiver != nil && len(c.args) > 0 {
		// A method promoted from a client that an SDK type embeds.
		c.f = m.sdkMethod(c.id, c.args[len(c.args)-1])
	}
	if c.f == nil {
		return c.unknown()
	}
	for _, play := range []func() *Value{c.computeValue, c.handleError, c.control, c.useStore, c.communicate, c.serveHTTP} {
		if v := play(); v != nil {
			return v
		}
	}
	return c.unknown()
}

func (m *machine) sdkMethod(id string, params *Value) *catalog.Function {
	if m.program.Catalog.ProviderOf(id) == nil {
		return nil
	}
	return m.program.Catalog.SDKMethod(id[strings.LastIndexByte(id, '.')+1:], m.typeOf(params))
}

// at returns the value that a Ref points at; zero if there is none.
func (c *libraryCall) at(ref catalog.Ref) *Value {
	if literal, ok := ref.Literal(); ok {
		if n, err := strconv.ParseInt(literal, 10, 64); err == nil {
			return number(n)
		}
		return text(literal)
	}
	start, fields := c.start(ref)
	return c.fieldPath(start, fields)
}

func (c *libraryCall) start(ref catalog.Ref) (v *Value, fields string) {
	switch index, fields := ref.Split(); {
	case ref == "":
	case index == catalog.AtReceiver && c.receiver != nil:
		return c.receiver, fields
	case index == catalog.AtLast && len(c.args) > 0:
		return c.args[len(c.args)-1], fields
	case index > 0 && index <= len(c.args):
		return c.args[index-1], fields
	}
	return zero, ""
}

// address returns a pointer to what a Ref points at.
func (c *libraryCall) address(ref catalog.Ref) *Value {
	v, fields := c.start(ref)
	return c.addressOf(v, fields)
}

func (m *machine) addressOf(v *Value, fields string) *Value {
	for name := range strings.SplitSeq(fields, ".") {
		if name != "" {
			v = m.fieldAddress(v, link.Member{Owner: anyOwner, Name: name}, "")
		}
	}
	return v
}

// from lists the arguments from a Ref on, with variadic ones spelled out.
func (c *libraryCall) from(ref catalog.Ref) []*Value {
	index, fields := ref.Split()
	if _, isLiteral := ref.Literal(); isLiteral || fields != "" {
		return []*Value{c.at(ref)}
	}
	if ref == "" || index < 0 || index > len(c.args) {
		return nil
	}
	if index == catalog.AtReceiver {
		return append([]*Value{c.at(ref)}, c.flat(c.args)...)
	}
	return c.flat(c.args[index-1:])
}

func (c *libraryCall) flat(args []*Value) []*Value {
	if !c.variadic || len(args) == 0 {
		return args
	}
	rest, _ := c.elements(args[len(args)-1])
	return slices.Concat(args[:len(args)-1], rest)
}

func (m *machine) isContext(v *Value) bool {
	return v.kind == scope || v.typ == contextType || v.kind == choice && m.isContext(v.args[0])
}

// data is the receiver and the arguments as they are now, contexts aside: a
// result does not derive from what its context carries.
func (c *libraryCall) data() (values []*Value) {
	for _, v := range append([]*Value{c.receiver}, c.flat(c.args)...) {
		if v != nil && !c.isContext(v) {
			values = append(values, c.snapshot(v))
		}
	}
	return values
}

// derive makes a result that is some function of the call's arguments.
func (c *libraryCall) derive(typ string, from []*Value) *Value {
	v := compose(derived, from...)
	v.text, v.typ, v.lib = c.id, typ, c.f
	if c.receiver != nil {
		v.tx = c.receiver.tx
		// A method of a library's own object may answer differently each time, as an iterator does.
		if receiver := c.receiver.unboxed(); receiver.kind == derived && strings.HasPrefix(receiver.typ, "*") || receiver.Origins&FromProvider != 0 {
			v.loop = c.loop
		}
	}
	return v
}

// pureLibraries are the standard packages whose functions of constants are constant.
var pureLibraries = []string{"strings", "strconv", "bytes", "fmt", "path", "unicode", "encoding", "crypto", "hash", "math", "net/url", "slices", "maps", "github.com/google/uuid"}

func (c *libraryCall) isPure() bool {
	pkg := link.PackageOf(c.id)
	return slices.ContainsFunc(pureLibraries, func(p string) bool {
		return strings.HasPrefix(pkg, p) && (len(pkg) == len(p) || pkg[len(p)] == '/' || pkg[len(p)] == '.')
	})
}

// unknown models a function about which nothing is known: it may call the
// functions it is handed, and returns something derived from its arguments.
func (c *libraryCall) unknown() *Value {
	var read *Op
	called := logic.True
	if c.receiver != nil {
		if source := c.receiver.Stored(); source != nil && source.result {
			read, called = source.Op, source.Op.returned
		}
	}
	returned := c.runCallbacks(c.flat(c.args), called, read)
	if c.results == "" {
		return zero
	}
	if i := slices.IndexFunc(c.args, c.isContext); i >= 0 && strings.HasPrefix(c.results, contextType) {
		// A derived context keeps its parent's values, and may carry options.
		ctx := &Value{kind: scope, args: []*Value{c.args[i], zero, compose(derived, c.data()...)}, tx: c.args[i].tx}
		return c.make(func(typ string) *Value {
			if typ == contextType {
				return ctx
			}
			return c.derive(typ, nil)
		})
	}
	from := append(c.data(), returned...)
	if !c.isPure() {
		if provider := c.signedBy(from); provider != nil {
			c.f = &catalog.Function{Does: catalog.Verify, Provider: provider.Name}
			return c.verify()
		}
		from = append(from, c.outside(from))
	}
	c.fillEmptyTargets(from)
	// A parser or a pattern that is handed a header refuses an empty one.
	var header *Value
	if len(c.args) == 1 && c.args[0].kind == symbol && c.args[0].Origins == FromHeader {
		header = c.args[0]
	}
	return c.make(func(typ string) *Value {
		switch {
		case typ == errorType && read != nil:
			return c.errorOf(read)
		case typ == errorType && c.results == errorType && c.makesError():
			return newFault("", nil, c.causes(c.flat(c.args))...)
		case typ == errorType && c.results == errorType && slices.ContainsFunc(c.flat(c.args), isError):
			return c.wrap(c.flat(c.args))
		case typ == errorType && header != nil:
			return choose(c.empty(header), newFault("", nil), c.unknownError(nil))
		case typ == errorType:
			return c.unknownError(nil)
		case typ == "bool" && header != nil && c.receiver != nil:
			return choose(c.empty(header), False, c.derive(typ, from))
		case typ == "[]?" || strings.HasPrefix(typ, "[]") && len(returned) == 1 && returned[0].kind != boolKind:
			list := c.newList(typ, returned)
			list.counted = false
			return list.address()
		}
		return c.derive(typ, from)
	})
}

// makesError recognises a library's error constructor by the library's own name for it.
func (c *libraryCall) makesError() bool {
	name := c.id[strings.LastIndexByte(c.id, '.')+1:]
	return strings.HasPrefix(name, "New") || name == "Errorf" || c.receiver == nil && (strings.HasSuffix(name, "Error") || strings.HasPrefix(name, "Err"))
}

// outside stands for whatever else a library's result depends on. One that is
// given a context and the delivery may have asked a store that we cannot read.
func (c *libraryCall) outside(from []*Value) *Value {
	origin := FromUnknown
	if c.Mode.delivers() && len(c.args) > 0 && c.isContext(c.args[0]) && strings.HasSuffix(c.results, errorType) && compose(derived, from...).Origins&FromDelivery != 0 {
		origin = FromOpaque
	}
	v := c.symbol(origin, "")
	if v.loop = nil; c.receiver == nil && len(from) == 0 {
		v.loop = c.loop
	}
	return v
}

// fillEmptyTargets assumes that a library fills a blank struct it is pointed to.
func (c *libraryCall) fillEmptyTargets(from []*Value) {
	if !strings.HasSuffix(c.results, errorType) {
		return
	}
	for _, arg := range c.flat(c.args) {
		if p := arg.unboxed(); p.kind == pointer && c.read(p.cell).IsEmpty() && c.program.Catalog.ProviderOf(p.cell.typ) == nil {
			filled := compose(derived, append(slices.Clone(from), c.symbol(FromUnknown, ""))...)
			filled.typ = p.cell.typ
			c.store(p, filled)
		}
	}
}
