package effect

import (
	"sync"

	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/sym"
)

// table finds the summary that fits a call. A summary depends on its caller only
// through the forms of its arguments and the answers to the questions that it
// asked, so each function has a decision tree over those. A field that the
// function never reads then does not make a second summary.
//
// It is safe for concurrent use.
type table struct {
	mu    sync.RWMutex
	roots map[*ir.Func]*decision
}

// decision is a node of the tree: the next question, or else the outcome.
type decision struct {
	question question
	outcome  *outcome
	// Most questions get only one answer, which needs no map.
	firstAnswer fingerprint
	first       *decision
	others      map[fingerprint]*decision
}

// question is an eval.Question about a slot.
type question struct {
	topic  eval.Topic
	slot   int32
	member ir.Member
	typ    ir.Type
}

// exchange is a question and the fingerprint of its answer. The first of a call has no question: it is for the arguments.
type exchange struct {
	question question
	answer   fingerprint
}

// outcome is a summary; or, with none, that the function must be evaluated inside its caller.
type outcome struct {
	summary *Summary
	// shapes keeps those of its fingerprints alive; see printer.
	shapes []*sym.Shape
	// Only one that leads to recursion may be withdrawn; see Series.
	isRecursive, withdrawn bool
}

func (t *table) has(fn *ir.Func) bool {
	t.mu.RLock()
	defer t.mu.RUnlock()
	return t.roots[fn] != nil
}

// find walks a function's tree, and returns nil if no earlier call fits.
func (t *table) find(fn *ir.Func, args fingerprint, answer func(question) fingerprint) *outcome {
	t.mu.RLock()
	node := t.roots[fn].after(args)
	for node != nil && node.outcome == nil {
		asked, at := node.question, node
		t.mu.RUnlock()
		given := answer(asked)
		t.mu.RLock()
		node = at.after(given)
	}
	defer t.mu.RUnlock()
	if node == nil {
		return nil
	}
	return node.outcome
}

func (d *decision) after(answer fingerprint) *decision {
	if d == nil {
		return nil
	}
	if d.first == nil || d.firstAnswer == answer {
		return d.first
	}
	return d.others[answer]
}

func (d *decision) setAfter(answer fingerprint, next *decision) {
	if d.first == nil || d.firstAnswer == answer {
		d.firstAnswer, d.first = answer, next
	} else {
		keep(&d.others, answer, next)
	}
}

// add stores an outcome. If another goroutine was quicker it returns that one's,
// so that equal calls have one summary.
func (t *table) add(fn *ir.Func, exchanges []exchange, o *outcome) *outcome {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.roots == nil {
		t.roots = map[*ir.Func]*decision{}
	}
	if t.roots[fn] == nil {
		t.roots[fn] = &decision{}
	}
	node := t.roots[fn]
	for i, e := range exchanges {
		wanted := &decision{outcome: o}
		if i+1 < len(exchanges) {
			wanted = &decision{question: exchanges[i+1].question}
		}
		if known := node.after(e.answer); known == nil || !known.agrees(wanted) {
			node.setAfter(e.answer, wanted)
		}
		node = node.after(e.answer)
	}
	return node.outcome
}

// agrees is false only inside recursion, where what was assumed may have changed.
func (d *decision) agrees(other *decision) bool {
	if d.outcome != nil {
		return other.outcome != nil && !d.outcome.isRecursive
	}
	return other.outcome == nil && d.question == other.question
}
