package discover

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/effect"
	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/outbound"
	"github.com/idemlint/idemlint/internal/sym"
)

// Calls are judged from the inside out. The function that makes a call is traced
// first. If the verdict rests on its parameters, each caller is traced in turn.

// way is how a function reaches an operation: by which of its own instructions.
type way struct{ first, last *ir.Instr }

// chain is all the calls on one way to an operation, outermost first.
type chain struct {
	site *ir.Instr
	rest *chain
}

// judgement is the verdict on a call in one function's trace.
type judgement struct {
	*outbound.Call
	way   way
	chain *chain
	// inner is the verdict one function further in, which left it open.
	inner *judgement
}

type callSearch struct {
	*Model
	// forClaims serves the functions that only pass a key on to the program's own claims.
	lane, forClaims           lane
	survey                    *survey
	judged                    map[way][]*judgement
	chains                    map[chain]*chain
	byChain                   map[*chain][]*judgement
	callsOut, isSeed, visited map[*ir.Func]bool
	// leftBy holds the judgements that each function left open, and awaited those that its callees did.
	leftBy, awaited map[*ir.Func][]*judgement
	// unguarded holds the origins of the calls that some chain of callers leaves unguarded.
	unguarded map[*judgement]bool
	// skipping holds the answers of skipsWorkIn.
	skipping map[way]bool
	// extended holds the ways that some caller's trace went on from.
	extended      map[way]bool
	open, settled []*judgement
	returnURLs    []returnURL
	// byHand means that the program writes requests of its own that may matter.
	byHand bool
	// namesKeyHeader means that the program names the Idempotency-Key header.
	namesKeyHeader bool
}

func newCallSearch(m *Model) *callSearch {
	s := &callSearch{
		Model: m, lane: newLane(m.forCallers), survey: newSurvey(m), judged: map[way][]*judgement{}, extended: map[way]bool{},
		chains: map[chain]*chain{}, byChain: map[*chain][]*judgement{},
		isSeed: map[*ir.Func]bool{}, visited: map[*ir.Func]bool{}, unguarded: map[*judgement]bool{},
		leftBy: map[*ir.Func][]*judgement{}, awaited: map[*ir.Func][]*judgement{}, callsOut: map[*ir.Func]bool{}, skipping: map[way]bool{},
	}
	s.forClaims = newLane(&effect.Analyser{Code: m.code, Library: m.models, Mode: eval.Caller, Treat: s.treatForClaims})
	return s
}

func (s *callSearch) run() {
	seeds := s.senders()
	for _, fn := range seeds {
		s.callsOut[fn] = true
	}
	seeds = s.withNewCallers(s.Sorted(append(seeds, s.claimants()...)))
	for _, fn := range seeds {
		s.isSeed[fn] = true
	}
	for _, fn := range s.CalleesFirst(seeds) {
		if s.isSeed[fn] || slices.ContainsFunc(s.awaited[fn], s.isOpen) {
			s.Contain(fn, "the search for calls", func() {
				s.visit(fn)
				s.visited[fn] = true
				s.visitNearestTop(fn)
			})
		}
	}
	for _, j := range s.open {
		if !s.extended[j.way] && !s.Open && s.isOpen(j) {
			s.settled = append(s.settled, j)
		}
	}
}

func writesToProvider(f *catalog.Function) bool {
	return f != nil && f.Does == catalog.Calls && !strings.HasPrefix(f.Call, "GET ")
}

// senders lists the functions that may write to a provider, or send a key elsewhere.
func (s *callSearch) senders() []*ir.Func {
	senders := s.Users(func(f *catalog.Function) bool {
		takesKey := (f.Does == catalog.Mail || f.Does == catalog.Effect) && f.Key != ""
		return writesToProvider(f) || f.Does == catalog.CardData || takesKey
	})
	s.namesKeyHeader = len(s.Mentioning(func(text string) bool { return strings.EqualFold(text, catalog.KeyHeader) })) > 0
	sendsThroughSDK := func(f *catalog.Function) bool { return f.Does == catalog.Send && f.Provider != "" }
	s.byHand = s.namesKeyHeader || len(s.Mentioning(s.AddressesProvider)) > 0 || len(s.Users(sendsThroughSDK)) > 0
	if s.byHand {
		return append(senders, s.Doing(catalog.Send)...)
	}
	return senders
}

func (s *callSearch) visit(fn *ir.Func) {
	found, ok := s.judgeRoot(rootAt(fn, nil))
	if !ok {
		return
	}
	found = append(found, s.judgeUnreached(fn, found)...)
	needsMiddleware := func(j *judgement) bool { return j.NeedsMiddleware }
	if s.TakesRequest(fn) && slices.ContainsFunc(found, needsMiddleware) && len(s.routesThrough(fn)) > 0 {
		s.record(fn, slices.DeleteFunc(slices.Clone(found), needsMiddleware))
		reached := s.visitRoutes(fn)
		// Middleware that cannot be followed to its end must not hide a call.
		found = slices.DeleteFunc(found, func(j *judgement) bool { return !j.NeedsMiddleware || reached[j.Place.Instr] })
	}
	s.record(fn, found)
}

// judgeRoot judges the calls that a root reaches. Most keys are shown to be sound,
// or to be missing, by a partial trace. Only the other verdicts need the whole one.
func (s *callSearch) judgeRoot(root effect.Root) (found []*judgement, ok bool) {
	l := s.laneFor(root.Func)
	evaluated := s.evaluate(l, root)
	if evaluated != nil && !evaluated.AnyOp(outbound.MayConcern) {
		return nil, true // it only computes, and a trace of that can be very large
	}
	judge := s.partialJudge(evaluated)
	if judge == nil || root.Routed && s.Open && judge.Guessed {
		return nil, false
	}
	found = s.judgeAll(judge, judge.Concerns)
	if !s.anyNeedsWholeTrace(found) {
		return found, true
	}
	isInDoubt := func(j *judgement) bool { return j.NeedsWholeTrace && !s.skipsWorkIn(j.inner) }
	skipsWork := l == s.forClaims && !slices.ContainsFunc(found, isInDoubt)
	if l == s.forClaims && !skipsWork {
		// What an outlined function returns is made of all its arguments, so a key may only seem fresh.
		evaluated = s.evaluate(s.lane, root)
		if judge = s.partialJudge(evaluated); judge == nil {
			return nil, false
		}
		if found = s.judgeAgain(judge, found); !s.anyNeedsWholeTrace(found) {
			return found, true
		}
	}
	t := s.expand(evaluated)
	if t == nil {
		return nil, false
	}
	judge = s.judgeOf(t)
	judge.ClaimsSkipWork = skipsWork
	return s.judgeAgain(judge, found), true
}

// partialJudge returns nil if the root could not be analysed.
func (s *callSearch) partialJudge(evaluated *effect.Evaluated) *outbound.Judge {
	if evaluated == nil {
		return nil
	}
	t := s.expandTowards(evaluated, s.focusOn(evaluated.Func))
	if t == nil {
		return nil
	}
	judge := s.judgeOf(t)
	judge.Partial = true
	return judge
}

// anyNeedsWholeTrace first settles the claims for which the functions further in have the answer.
func (s *callSearch) anyNeedsWholeTrace(found []*judgement) (needs bool) {
	for _, j := range found {
		switch {
		case j.onlyFailsOnRepeat():
			j.Open, j.NeedsWholeTrace = true, false
		case j.NeedsWholeTrace && j.inner.hidesOutcome() && !s.skipsWorkIn(j.inner):
			j.Open, j.NeedsWholeTrace = false, false
		}
		needs = needs || j.NeedsWholeTrace
	}
	return needs
}

// judgeAgain replaces the judgements on the lines that a smaller trace did not settle.
func (s *callSearch) judgeAgain(judge *outbound.Judge, found []*judgement) []*judgement {
	again := map[*ir.Instr]bool{}
	for _, j := range found {
		again[j.Place.Instr] = again[j.Place.Instr] || j.NeedsWholeTrace
	}
	found = slices.DeleteFunc(found, func(j *judgement) bool { return again[j.Place.Instr] })
	return append(found, s.judgeAll(judge, func(op *sym.Op) bool { return again[op.Place.Instr] && judge.Concerns(op) })...)
}

func (s *callSearch) judgeOf(t *effect.Trace) *outbound.Judge {
	return &outbound.Judge{Trace: t, Tables: s.stores.Tables, ByHand: s.byHand, Survey: s.survey}
}

// focusOn follows the calls that were left open, and those that no function further in has judged.
func (s *callSearch) focusOn(root *ir.Func) effect.Focus {
	return effect.Focus{
		Wants: func(op *sym.Op) bool {
			return op.WritesProvider() && s.judged[way{op.Place.Instr, op.Place.Instr}] == nil
		},
		Follows: func(fn *ir.Func) bool { return fn == root || slices.ContainsFunc(s.leftBy[fn], s.isOpen) },
		Skips: func(fn *ir.Func) bool {
			return s.visited[fn] && !s.TakesFunc(fn) && !fn.IsLiteral() && !s.TakesRequest(fn)
		},
	}
}

// judgeUnreached judges the provider calls in a function that its trace did not
// reach. They may be dead, but may as well wait for a value that was set out of view.
func (s *callSearch) judgeUnreached(fn *ir.Func, found []*judgement) []*judgement {
	unreached := map[*ir.Instr]bool{}
	for i := range fn.Code {
		in := &fn.Code[i]
		if (in.Op == ir.Call || in.Op == ir.Invoke) && writesToProvider(s.Library(link.Site{Func: fn, Instr: in}.Member())) {
			unreached[in] = true
		}
	}
	for _, j := range found {
		delete(unreached, j.Place.Instr)
	}
	if len(unreached) == 0 {
		return nil
	}
	root := rootAt(fn, nil)
	root.Everywhere = true
	t := s.trace(s.lane, root)
	if t == nil {
		return nil
	}
	judge := s.judgeOf(t)
	return s.judgeAll(judge, func(op *sym.Op) bool { return unreached[op.Place.Instr] && judge.Concerns(op) })
}

// visitRoutes judges a handler's calls again behind each route's middleware, and returns those that it reached.
func (s *callSearch) visitRoutes(fn *ir.Func) map[*ir.Instr]bool {
	reached := map[*ir.Instr]bool{}
	for _, route := range s.routesThrough(fn) {
		found, _ := s.judgeRoot(rootAt(fn, route))
		for _, j := range found {
			if j.Place.Frame.Func == fn || j.inner != nil {
				s.close(j)
				reached[j.Place.Instr] = true
			}
		}
	}
	return reached
}

// judgeAll judges the operations of a trace that no function further in has settled.
func (s *callSearch) judgeAll(judge *outbound.Judge, wanted func(*sym.Op) bool) (found []*judgement) {
	for _, op := range judge.Ops {
		if !wanted(op) {
			continue
		}
		if j := new(judgement); s.follow(j, op) && judge.Possible(op.When, nil) {
			j.Call = judge.Call(op, j.inner != nil)
			s.noteReturnURLs(j.Call)
			found = append(found, j)
			if second := judge.WhereKeyIsSent(op, j.Call); second != nil {
				found = append(found, &judgement{Call: second, way: j.way, chain: j.chain, inner: j.inner})
			}
		}
	}
	return slices.DeleteFunc(found, s.isReportedBelow)
}

// isReportedBelow recognises a round of an unrolled loop whose defect was settled
// further in. It shares its chain with the rounds that were left open.
func (s *callSearch) isReportedBelow(j *judgement) bool {
	for below := j.chain.rest; below != nil && j.Defect != outbound.Sound; below = below.rest {
		if slices.ContainsFunc(s.byChain[below], func(other *judgement) bool { return !other.Open && other.Defect == j.Defect }) {
			return true
		}
	}
	return false
}

// follow links a judgement to the one that a function further in made, and reports
// whether there is anything left to decide.
func (s *callSearch) follow(j *judgement, op *sym.Op) (isLeft bool) {
	for place := op.Place; place.Frame != nil; place = place.Frame.Caller {
		// If this very chain was not judged, then another one on the same way stood for it.
		candidates := s.byChain[j.chain]
		if len(candidates) == 0 {
			candidates = s.judged[j.way]
		}
		if len(candidates) > 0 {
			i := slices.IndexFunc(candidates, s.isOpen)
			if i < 0 {
				return false
			}
			j.inner, s.extended[j.way] = candidates[i], true
		}
		key := chain{place.Instr, j.chain}
		if s.chains[key] == nil {
			s.chains[key] = &key
		}
		j.way, j.chain = way{place.Instr, op.Place.Instr}, s.chains[key]
	}
	// An operation in a callee that was never judged alone, such as an SDK method
	// passed as a value, is judged here; a claim in one was of no interest.
	return j.inner != nil || op.Place.Frame.Depth == 0 || op.Kind != sym.StoreAccess || !s.isSeed[op.Place.Frame.Func]
}

func (s *callSearch) record(fn *ir.Func, found []*judgement) {
	isTop := s.isTop(fn) && !s.Open
	for _, j := range found {
		s.judged[j.way], s.byChain[j.chain] = append(s.judged[j.way], j), append(s.byChain[j.chain], j)
		needsWrittenCaller := j.Defect != outbound.Sound && fn.Generated()
		if j.Open = !isTop && (j.Open || needsWrittenCaller); !j.Open {
			s.close(j)
			continue
		}
		s.open, s.leftBy[fn] = append(s.open, j), append(s.leftBy[fn], j)
		for _, caller := range s.Callers(fn) {
			s.awaited[caller] = append(s.awaited[caller], j)
		}
	}
}

// close makes a judgement final.
func (s *callSearch) close(j *judgement) {
	if s.settled = append(s.settled, j); j.Defect == outbound.Unguarded {
		s.unguarded[j.origin()] = true
	}
}

// isOpen reports whether callers can still change a finding. One unguarded way to a call is enough for it.
func (s *callSearch) isOpen(j *judgement) bool { return j.Open && !s.unguarded[j.origin()] }

// origin is the judgement furthest in that already showed the defect. The finding sits there.
func (j *judgement) origin() *judgement {
	first := j
	for inner := j.inner; inner != nil; inner = inner.inner {
		if inner.Defect == j.Defect && !inner.Root.Generated() && !inner.Provisional {
			first = inner
		}
	}
	return first
}

// visitNearestTop takes an unguarded call up the shortest chain of callers first,
// which spares the others if it is unguarded there too.
func (s *callSearch) visitNearestTop(fn *ir.Func) {
	isUnguarded := func(j *judgement) bool { return j.Defect == outbound.Unguarded && s.isOpen(j) }
	if s.Open || !slices.ContainsFunc(s.leftBy[fn], isUnguarded) {
		return
	}
	var top *ir.Func
	climb(s.Callers(fn), s.Callers, func(caller *ir.Func) bool {
		if top == nil && s.isTop(caller) {
			top = caller
		}
		return top == nil
	})
	if top == nil || s.visited[top] {
		return
	}
	var found []*judgement
	if s.TakesRequest(top) && len(s.routesThrough(top)) > 0 {
		found, _ = s.judgeRoot(rootAt(top, s.routesThrough(top)[0]))
	} else {
		found, _ = s.judgeRoot(rootAt(top, nil))
	}
	for _, j := range found {
		if j.inner != nil && isUnguarded(j) {
			s.close(j)
		}
	}
}

// isTop reports whether nothing that calls a function can guard it or give it a key.
func (s *callSearch) isTop(fn *ir.Func) bool {
	if fn.IsLiteral() {
		return false
	}
	return len(s.Callers(fn)) == 0 || len(s.DirectCallers(fn)) == 0 && s.servesRequests(fn)
}
