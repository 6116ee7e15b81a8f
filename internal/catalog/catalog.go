package catalog

import (
	_ "embed"
	"maps"
	"slices"
	"strings"
	"sync"
)

//go:embed data/sdk_calls.tsv
var sdkTable string

// Catalog answers questions about libraries. It is safe for concurrent use.
type Catalog struct {
	providers   []*Provider
	functions   map[string]*Function
	types       map[string]*Type
	lookalikes  map[string]*Function
	texts       map[Meaning][]Type
	carriesKeys bool
	serving     []string
	windows     []*Function
	own         []string
	providerIndex
}

var builtin = sync.OnceValues(func() (*Catalog, error) {
	c := &Catalog{functions: map[string]*Function{}, types: map[string]*Type{}, lookalikes: map[string]*Function{}, texts: map[Meaning][]Type{}}
	all, err := builtinSpec()
	if err != nil {
		return nil, err
	}
	c.add(all) // a test validates it, so that no run has to
	return c, nil
})

// New returns the built-in catalog with a team's own entries, which take precedence.
func New(own Spec) (*Catalog, error) {
	base, err := builtin()
	if err != nil || len(own.Providers)+len(own.Functions)+len(own.Types) == 0 {
		return base, err
	}
	c := &Catalog{
		providers:   slices.Clone(base.providers),
		functions:   maps.Clone(base.functions),
		types:       maps.Clone(base.types),
		lookalikes:  maps.Clone(base.lookalikes),
		serving:     slices.Clone(base.serving),
		windows:     slices.Clone(base.windows),
		carriesKeys: base.carriesKeys,
		texts:       maps.Clone(base.texts),
	}
	for _, f := range own.Functions {
		c.own = append(c.own, f.Name)
	}
	for _, t := range own.Types {
		if !t.isText() {
			c.own = append(c.own, t.Name)
		}
	}
	if err := c.validate(own); err != nil {
		return c, err
	}
	c.add(own)
	return c, nil
}

func (c *Catalog) add(spec Spec) {
	for _, p := range spec.Providers {
		if known := c.Provider(p.Name); known != nil {
			c.providers[slices.Index(c.providers, known)] = known.extendedBy(p)
		} else {
			c.providers = append(c.providers, &p)
		}
	}
	c.providerIndex = indexProviders(c.providers)
	for _, f := range spec.Functions {
		if f.Does == Publish && f.Has(One) {
			f.Traits = append(slices.Clip(f.Traits), Refuses) // stored configurations may spell it so
		}
		c.carriesKeys = c.carriesKeys || f.Does == SetsKey && !f.Has(Queued)
		if f.Does == Window {
			c.windows = append(c.windows, &f)
		}
		if f.Signature != "" {
			c.lookalikes[f.Signature] = &f
		}
		for _, name := range expand(f.Name) {
			c.functions[Unversioned(name)] = &f
			if method := name[strings.LastIndexByte(name, '.')+1:]; f.Does == Next && f.Value != "" && !slices.Contains(c.serving, method) {
				c.serving = append(c.serving, method)
			}
		}
	}
	for _, t := range spec.Types {
		for _, name := range expand(t.Name) {
			if t.isText() {
				c.texts[t.Is] = append(slices.Clip(c.texts[t.Is]), Type{Name: name, Text: t.Text})
			} else {
				c.types[Unversioned(name)] = &t
			}
		}
	}
}

// Function returns what a function, method or field does, or nil.
func (c *Catalog) Function(id string) *Function {
	id = Unversioned(id)
	if f := lookup(c.functions, id); f != nil {
		return f
	}
	return c.sdkFunction(id)
}

// Type returns what a type or variable means, or nil. It looks through a pointer.
func (c *Catalog) Type(name string) *Type {
	return lookup(c.types, Unversioned(strings.TrimPrefix(name, "*")))
}

// HasFunctionFor reports whether some listed function of a provider's SDK makes a call, whatever base its path has.
func (c *Catalog) HasFunctionFor(p *Provider, call string) bool {
	calls := append(p.withoutBases(call), call)
	for _, f := range c.functions {
		if f.Provider == p.Name && f.Call != "" && slices.ContainsFunc(calls, func(call string) bool { return covers(f.Call, call) }) {
			return true
		}
	}
	return false
}

// OwnNames lists the name patterns that the team added.
func (c *Catalog) OwnNames() []string { return c.own }

// HandlerMethods lists the methods by which routers and queues call a handler.
func (c *Catalog) HandlerMethods() []string { return c.serving }

// Lookalike returns the entry of the library method that a method of an
// application's interface copies, where its signature names no library type. Params
// and results are spelled as in a Function's Signature.
func (c *Catalog) Lookalike(method, params, results string) *Function {
	return c.lookalikes[method+"("+params+") "+results]
}

// HasKeyCarriers reports whether some entry has the role SetsKey, other than a step of a queued call.
func (c *Catalog) HasKeyCarriers() bool { return c.carriesKeys }

// Windows lists the fields that say how long a queue remembers a key.
func (c *Catalog) Windows(queue string) []*Function {
	return slices.DeleteFunc(slices.Clone(c.windows), func(f *Function) bool { return f.Text != queue })
}
