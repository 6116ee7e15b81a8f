package catalog

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var (
	callSyntax = regexp.MustCompile(`^(GET|POST|PUT|PATCH|DELETE) /\S*$`)
	classes    = []Class{Money, Duplicate, Minor, Harmless, Reads}
	meanings   = []Meaning{
		Request, Response, Event, Message, ConflictError, MissingError, FinalError, GoneError, CallError, Controller, Clock, QueueHeader, DriverError,
		ConflictText, MissingText, RowLock, OnConflict, Negation, Isolation, EventID, EventTime, EventObject, StateField, AmountField, CommonField, CustomerField, PayingKinds, Connection, Pool, ModelBase, TransactionHandle,
		Context, PurePackage, TestPackage, DeliveryHeader, MessageURL, StoreURL, TokenURL, StrictDriver, LenientDriver,
	}
)

// maxAlternatives bounds what the braces of one name spell out.
const maxAlternatives = 1000

func oneOf[T ~string](setting string, value T, allowed []T) error {
	if slices.Contains(allowed, value) {
		return nil
	}
	return fmt.Errorf("%s is %q, which is not one of %q", setting, value, allowed)
}

func validateCall(call string) error {
	if !callSyntax.MatchString(call) {
		return fmt.Errorf("call is %q; write a verb and a path, such as \"POST /v1/refunds\"", call)
	}
	return nil
}

func validateName(name string) error {
	alternatives := 1
	for rest := name; strings.ContainsAny(rest, "{}"); {
		before, inside, _ := strings.Cut(rest, "{")
		choices, after, closed := strings.Cut(inside, "}")
		if !closed || strings.Contains(before, "}") || strings.Contains(choices, "{") {
			return errors.New("its braces do not pair up")
		}
		if alternatives *= strings.Count(choices, ",") + 1; alternatives > maxAlternatives {
			return fmt.Errorf("its braces spell out more than %d names", maxAlternatives)
		}
		rest = after
	}
	if slices.Contains(expand(name), "") {
		return errors.New("name is empty")
	}
	return nil
}

// validate checks entries that are to be added to the catalog.
func (c *Catalog) validate(spec Spec) error {
	// Functions and types may name the providers that come with them.
	known := &Catalog{providers: slices.Clone(c.providers)}
	for _, p := range spec.Providers {
		if err := p.validate(); err != nil {
			return fmt.Errorf("provider %q: %w", p.Name, err)
		}
		known.providers = append(known.providers, &p)
	}
	for _, f := range spec.Functions {
		if err := known.validateFunction(&f); err != nil {
			return fmt.Errorf("function %q: %w", f.Name, err)
		}
	}
	for _, t := range spec.Types {
		if err := known.validateType(&t); err != nil {
			return fmt.Errorf("type %q: %w", t.Name, err)
		}
	}
	return nil
}

func (p *Provider) validate() error {
	if p.Name == "" {
		return errors.New("name is empty")
	}
	if err := oneOf("proof", p.Proof, []Proof{"", ByHash, ByCredentials}); err != nil {
		return err
	}
	for _, e := range p.Endpoints {
		if err := errors.Join(validateCall(e.Call), oneOf("class", e.Class, classes), e.HarmlessFor.validate(), e.Advice.validate()); err != nil {
			return err
		}
	}
	return nil
}

func (t *Target) validate() error {
	if t == nil {
		return nil
	}
	if t.NamedBy == "" || !strings.Contains(t.With, "=") {
		return errors.New(`harmless_for needs named_by, a param, and with, such as "Formula=last"`)
	}
	return validateCall(t.Call)
}

func (a Advice) validate() error {
	if strings.Contains(a.WithID, IDMark) != (len(a.IDFrom) > 0) {
		return fmt.Errorf("advice needs both with_id, which holds %s, and id_from, or neither", IDMark)
	}
	return nil
}

func (c *Catalog) validateProviderName(name string, required bool) error {
	if (required || name != "") && c.Provider(name) == nil {
		return fmt.Errorf("provider is %q, which is not among the providers", name)
	}
	return nil
}

func (c *Catalog) validateFunction(f *Function) error {
	problems := []error{
		validateName(f.Name),
		oneOf("does", f.Does, roles),
		oneOf("verb", f.Verb, verbs),
		c.validateProviderName(f.Provider, slices.Contains([]Role{Calls, Verify, Verifier, Webhook}, f.Does)),
	}
	if f.Does == Calls && f.URL == "" {
		problems = append(problems, validateCall(f.Call))
	}
	if f.Does == Claim && f.Key == "" {
		problems = append(problems, errors.New("a guard needs key, the argument that it claims"))
	}
	if f.Does == SetsKey && f.Value == "" {
		problems = append(problems, errors.New("a key carrier needs value, the argument that holds the key"))
	}
	for _, t := range f.Traits {
		problems = append(problems, oneOf("a trait", t, traits))
	}
	for _, ref := range []Ref{f.Value, f.Into, f.Key, f.Expiry, f.Method, f.URL, f.SQL, f.Table, f.Model, f.Column, f.Where, f.Set, f.Operator, f.Headers, f.Body} {
		if ref != "" && !refSyntax.MatchString(string(ref)) {
			problems = append(problems, fmt.Errorf("%q names no value; write recv, arg1, arg2.Field, last or =text", ref))
		}
	}
	return errors.Join(problems...)
}

func (c *Catalog) validateType(t *Type) error {
	return errors.Join(validateName(t.Name), oneOf("is", t.Is, meanings), c.validateProviderName(t.Provider, t.Is == Event))
}
