package outbound

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/effect"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/guard"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/library/client"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// Judge decides about the calls of one trace.
type Judge struct {
	*effect.Trace
	Tables *guard.Tables
	// ByHand means that the program writes requests of its own that may go to a provider, or carry a key.
	ByHand bool
	// Partial means that the trace has only the operations on the way to the calls; see effect.Focus.
	Partial bool
	// ClaimsSkipWork means that the claims were seen to turn a repeat away further in.
	ClaimsSkipWork bool
	Survey
	analysis *guard.Analysis
	// normal and possible keep their answers from one call to the next.
	normal   func(logic.Lit) logic.Lit
	possible map[logic.Lit]bool
}

func (j *Judge) inNormalRun(condition logic.Lit) logic.Lit {
	if j.normal == nil {
		j.normal = j.Assuming(j.Normal)
	}
	return j.normal(condition)
}

func (j *Judge) canHold(condition logic.Lit) bool {
	if j.possible == nil {
		j.possible = map[logic.Lit]bool{}
	}
	if _, ok := j.possible[condition]; !ok {
		j.possible[condition] = j.Possible(condition, nil)
	}
	return j.possible[condition]
}

func (j *Judge) guards() *guard.Analysis {
	if j.analysis == nil {
		j.analysis = guard.New(j.Trace, j.Tables)
	}
	return j.analysis
}

// Concerns reports whether an operation is one to judge.
func (j *Judge) Concerns(op *sym.Op) bool {
	switch op.Kind {
	case sym.ProviderCall:
		return op.WritesProvider() || isProvisional(op)
	case sym.Post, sym.Mail:
		return op.NoKey != logic.True || j.ByHand && isProvisional(op) && j.mayGoToProvider(op)
	case sym.StoreAccess:
		return isOwnClaim(op) || len(j.secondKeys(op)) > 0
	}
	return op.Kind == sym.CardData
}

// MayConcern is Concerns for an operation of which only the kind is known.
func MayConcern(op *sym.Op) bool {
	return !op.InMemory && slices.Contains([]sym.OpKind{sym.ProviderCall, sym.Post, sym.Mail, sym.StoreAccess, sym.CardData}, op.Kind)
}

func isParameter(v *sym.Value) bool {
	return v.Kind == sym.Symbol && v.Source.LeftToCallers && v.Type == ir.StringType
}

// isCallersHeader recognises the key header of a request that callers build, in a package that sets one.
func (j *Judge) isCallersHeader(key *sym.Value) bool {
	isHeader := key.Kind == sym.Symbol && key.From(sym.FromParam) && key.Source.Key != nil && key.Owner().Kind == sym.Symbol && key.Owner().Source.LeftToCallers
	return isHeader && slices.ContainsFunc(j.Root.Package.Strings, j.Program.Catalog.IsKeyHeader)
}

// isProvisional reports whether callers supply a part of the URL.
func isProvisional(op *sym.Op) bool {
	return op.Request != nil && op.Request.Target.From(sym.FromParam)
}

// mayGoToProvider reports whether callers could give a request a provider's address.
func (j *Judge) mayGoToProvider(op *sym.Op) bool {
	target := op.Request.Target
	isURL := func(text string) bool { return strings.Contains(text, "://") && strings.Contains(text, ".") }
	namesHost := func(part *sym.Value) bool {
		text, ok := part.Constant()
		return ok && isURL(text)
	}
	isWiredToHost := func(part *sym.Value) bool {
		return part.Kind == sym.Symbol && slices.ContainsFunc(j.Wired(part).Texts, isURL)
	}
	usesProvider := func(p *catalog.Provider) bool { return j.Program.PackageUses(op.Place.Frame.Func.Package, p) }
	mayHoldHost := func(part *sym.Value) bool {
		return part.Kind == sym.Symbol && (j.Program.Open || slices.ContainsFunc(j.Wired(part).Texts, j.Program.NamesAnyHost))
	}
	if op.Request.HasHost || target.Contains(0, namesHost) {
		return false
	}
	if target.Contains(sym.FromParam, mayHoldHost) || !op.Request.HasPath && len(j.Program.ProvidersWithoutHost()) > 0 {
		return true
	}
	// Although its package knows a provider, a request may have a path that is not that provider's, or a client that is pointed elsewhere.
	return !op.Request.HasPath && !target.Contains(sym.FromParam, isWiredToHost) && slices.ContainsFunc(j.Program.Catalog.Providers(), usesProvider)
}

// Call judges an operation. The result does not keep the trace in memory.
// LeftOpen means that a function further in has judged it and needs its callers.
func (j *Judge) Call(op *sym.Op, leftOpen bool) *Call {
	c := &Call{Op: op, Root: j.Root}
	switch op.Kind {
	case sym.CardData:
		if c.Open = op.Value.From(sym.FromParam); !op.Value.OnlyFrom(sym.FromGlobal | sym.FromLoop) {
			c.Defect = RawCard
		}
	case sym.StoreAccess:
		if isOwnClaim(op) {
			j.judgeClaim(c, leftOpen)
		} else {
			j.judgeSecondKey(c)
		}
	default:
		j.judgeRequest(c)
		j.describe(c)
	}
	if c.Guard != nil {
		c.AssumesKey = j.guards().RestsOnAssumedKey(c.Guard)
		c.Guard = &guard.Guard{Test: c.Guard.Test.Outline(), Strength: c.Guard.Strength}
	}
	c.Op, c.Fallen, c.Other, c.Lookup = op.Outline(), c.Fallen.Outline(), c.Other.Outline(), c.Lookup.Outline()
	if op.WritesProvider() && op.Request.Omits != logic.False {
		c.Request.Reduced = !j.Possible(j.And(op.When, op.Request.Omits.Not()), nil)
	}
	if op.WritesProvider() && j.isHarmless(op) {
		c.MarkHarmless()
	}
	return c
}

func (j *Judge) judgeRequest(c *Call) {
	switch {
	case c.Request != nil && c.Request.Class == catalog.Reads:
	case c.Kind != sym.ProviderCall:
		j.findFresh(c, c.Key)
		c.InRetry = c.Defect == Fresh && j.IsRetried(c.Op)
	case c.Request.TakesKey:
		j.judgeKey(c)
	case c.Request.Class == catalog.Money || c.Request.Class == catalog.Duplicate:
		if j.Partial {
			c.Defect = Unguarded
		} else {
			j.findGuard(c)
		}
	}
	importerMayKnowMore := j.Guessed && c.Key.From(sym.FromParam) || c.Defect == Fresh && c.Cover == OneRun
	neverHasKey := c.Defect == Keyless && c.NoKey == logic.True && j.unneeded(c.Op) == logic.False
	mayList := mayBeLookedUp(c) && j.MayList(j.Root, c.Request.Call)
	if mayList && !j.Partial {
		j.findLookup(c)
	}
	c.NeedsWholeTrace = j.Partial && (c.Defect != Sound && !neverHasKey || mayList)
	if c.Kind == sym.Post && c.Request != nil && c.Request.Class == catalog.Reads {
		return // wherever callers send it, it only reads
	}
	if c.Kind == sym.ProviderCall {
		callersNameObject := j.noteObject(c)
		callersMayList := mayBeLookedUp(c) && c.Lookup == nil && j.CallersMayList(j.Root, c.Request.Call, j.Funcs())
		c.Open = j.restsOnCallers(c) || isProvisional(c.Op) || callersNameObject || callersMayList || client.CallersDecideClass(j.Machine, c.Op) || j.callersMayUndoGuard(c)
	} else {
		callersSupplyKey := c.Defect == Sound && (c.Key.Contains(sym.FromParam, isParameter) || j.isCallersHeader(c.Key) || j.callersMayMint(c.Key))
		c.Open = callersSupplyKey || j.ByHand && isProvisional(c.Op) && j.mayGoToProvider(c.Op)
	}
	c.Open = c.Open || j.Program.Open && importerMayKnowMore || c.Defect == Fresh && (j.isFallback(c) || j.mayBeReplaced(c))
}

func (j *Judge) restsOnCallers(c *Call) bool {
	switch c.Defect {
	case Sound, FreshParams:
		return j.takesFromCallers(c.Key) || j.param(c.Op, c.Request.Unique).From(sym.FromParam) || j.callersChooseAmount(c) || j.contextMaySpoilParams(c)
	case Keyless:
		return c.NoKey != logic.True || j.unneeded(c.Op) != logic.False
	case Nameless:
		return c.Key.Unboxed().Kind == sym.Choice && c.Key.From(sym.FromParam) // they may never take that path
	case Constant:
		return c.Value.From(sym.FromParam)
	}
	return c.Defect == MayLackKey || c.Defect == Unguarded
}

// takesFromCallers reports whether callers supply a part of a key that could spoil it.
// A context's value that is never fresh cannot, beside other material.
func (j *Judge) takesFromCallers(key *sym.Value) bool {
	const fromCallers = sym.FromParam | sym.FromContext
	if j.Program.Open || key.OnlyFrom(fromCallers|sym.FromGlobal|sym.FromUnknown) {
		return key.From(fromCallers)
	}
	return slices.ContainsFunc(j.Inputs(key, fromCallers), func(input sym.Alternative) bool {
		return !input.Value.From(sym.FromContext) || j.MayHoldFresh(input.Value)
	})
}

// middlewareMaySupply reports whether a handler's key holds a value of its context, or an argument beside the request.
func (j *Judge) middlewareMaySupply(key *sym.Value) bool {
	isArgument := func(v *sym.Value) bool { return v.Kind == sym.Symbol && v.Source.LeftToCallers && !v.Source.Lasting }
	return key.From(sym.FromContext) && j.takesFromCallers(key) || key.Contains(sym.FromParam, isArgument)
}

// describe notes what is still wanted of a call's values.
func (j *Judge) describe(c *Call) {
	c.KeySource, c.KeyIsUnseen = c.keySource(), c.keyIsUnseen()
	c.NeedsMiddleware = j.middlewareMaySupply(c.Key) || j.contextMaySpoilParams(c) || c.Defect == MayLackKey || c.Defect == Unguarded
	if r := c.Request; r != nil {
		c.Provisional, c.SendsHeader = isProvisional(c.Op), r.Header != nil && !r.Header.IsEmpty()
		c.ReturnURLs, c.ReturnsByParam = r.ReturnURLs, r.ReturnsByParam
	}
	if c.Kind == sym.ProviderCall && c.Value != nil {
		c.Params, c.InRetry = j.Concrete(c.Value).FieldNames(), c.Defect != Sound && j.IsRetried(c.Op)
	}
	if c.Kind == sym.ProviderCall && c.Defect == Sound && c.NoKey != logic.True && isPost(c.Op) && !c.Request.HasOwnKeys() {
		c.RecordKey = j.recordKey(c.Key)
	}
	if c.Defect == Fresh && c.Cover == OneDay && !j.Partial {
		c.SelectsAgain = j.selectsAgain(c)
	}
	if c.Defect == Keyless {
		j.findRepair(c)
	}
	if c.Kind == sym.ProviderCall && c.Defect != Sound {
		c.RecordID = j.recordID(c.Op)
	}
}

func (j *Judge) judgeKey(c *Call) {
	if j.findFresh(c, c.Key); c.Defect == Fresh && c.Cover == Nothing {
		return
	}
	if c.Request.Class != catalog.Harmless {
		j.findMissing(c)
	}
	if c.NoKey != logic.True && (c.Defect == Sound || c.Defect == Fresh) && isPost(c.Op) {
		j.findCollision(c)
	}
}

func isPost(op *sym.Op) bool { return strings.HasPrefix(op.Request.Call, "POST ") }

// findMissing looks for a path with no key. What callers, stores and events
// supply is taken to be there; a request header may not be.
func (j *Judge) findMissing(c *Call) {
	material := map[*sym.Value]bool{}
	for part := range c.Key.Walk(0) {
		material[part] = true
	}
	var header *sym.Value
	mayBeAbsent := func(headers bool) bool {
		return j.Possible(j.All(c.When, c.NoKey, j.unneeded(c.Op).Not()), func(atom logic.Lit) logic.Lit {
			described := j.Describe(atom)
			if described.Kind == eval.Typed && material[described.Value] {
				return logic.True
			}
			if described.Kind != eval.Empty || !material[described.Value] {
				return j.Normal(atom)
			}
			if v := described.Value; headers && isOptionalHeader(v) && v.Source != nil {
				header = v
				return atom
			}
			return logic.False
		})
	}
	switch {
	case mayBeAbsent(false):
		c.Defect, c.Sometimes = Keyless, j.Possible(j.And(c.When, c.NoKey.Not()), nil)
	case mayBeAbsent(true):
		c.Defect, c.Mint = MayLackKey, mintOf(header)
	default:
		j.findBareHeader(c)
	}
}

// isOptionalHeader leaves out the credentials, since a request without them is turned away.
func isOptionalHeader(v *sym.Value) bool { return v.Origins == sym.FromHeader && !v.IsCredential() }

// findBareHeader looks for a key whose only varying part is a header that may be absent.
func (j *Judge) findBareHeader(c *Call) {
	parts := varyingParts(c.Key)
	isOtherThanHeader := len(parts) != 1 || !isOptionalHeader(parts[0]) || c.Key.Contains(0, func(v *sym.Value) bool { return v.Kind == sym.Choice })
	if !isOtherThanHeader && j.Possible(j.And(c.When, j.Empty(parts[0])), j.Normal) {
		c.Defect, c.Mint, c.HasPrefix = MayLackKey, mintOf(parts[0]), true
	}
}
