package idemtest

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"
)

const pendingApproval = "pending_approval"

// adjustments holds the refunds and credits made at a [PaddleAPI].
type adjustments struct {
	mu  sync.Mutex
	all []adjustment // oldest first
}

type adjustment struct {
	id, transactionID, action, reason, status string
	scope                                     string // "full" or "partial", which Paddle calls the type
	items                                     []adjustedItem
	created                                   time.Time
}

type adjustedItem struct{ id, scope, amount string }

func (s *adjustments) create(params url.Values) response {
	next := newAdjustment(params)
	if problems := next.validate(params); len(problems) > 0 {
		return invalidFields(problems)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	// Only the newest adjustment can be pending, and Paddle names that obstacle first.
	for i := len(s.all) - 1; i >= 0; i-- {
		if refusal, refused := s.all[i].refuse(next); refused {
			return refusal
		}
	}
	s.all = append(s.all, next)
	return paddleCreated(next.entity())
}

func newAdjustment(params url.Values) adjustment {
	a := adjustment{
		id: "adj_" + randomToken(), transactionID: params.Get("transaction_id"), action: params.Get("action"),
		reason: params.Get("reason"), status: "approved", scope: cmp.Or(params.Get("type"), "partial"), created: time.Now(),
	}
	if a.action == "refund" {
		a.status = pendingApproval
	}
	for i := 0; ; i++ {
		item := mapParam(params, fmt.Sprintf("items[%d]", i))
		if len(item) == 0 {
			return a
		}
		a.items = append(a.items, adjustedItem{id: item["item_id"], scope: item["type"], amount: item["amount"]})
	}
}

func (a adjustment) validate(params url.Values) []fieldProblem {
	problems := requireOneOf(params, "action", "credit", "refund")
	for _, name := range []string{"transaction_id", "reason"} {
		if params.Get(name) == "" {
			problems = append(problems, missingField(name))
		}
	}
	if a.scope != "full" && len(a.items) == 0 {
		problems = append(problems, missingField("items"))
	}
	return problems
}

// refuse says whether this earlier adjustment stands in the way of the next.
// The stand-in knows no totals, so only a full adjustment uses anything up.
func (a adjustment) refuse(next adjustment) (refusal response, refused bool) {
	switch {
	case a.transactionID != next.transactionID:
		return response{}, false
	case a.status == pendingApproval:
		return paddleRefusal(http.StatusBadRequest, "adjustment_pending_refund_request",
			"The transaction has a refund that awaits approval."), true
	case a.scope == "full":
		return paddleRefusal(http.StatusBadRequest, "adjustment_total_amount_above_remaining_allowed",
			"Nothing of the transaction is left to adjust."), true
	}
	for i, item := range next.items {
		if a.usedUp(item.id) {
			return paddleRefusal(http.StatusBadRequest, "adjustment_transaction_item_invalid", "An item cannot be adjusted.",
				fieldProblem{fmt.Sprintf("adjustment.transaction.items[%d]", i), item.id + " has already been fully adjusted"}), true
		}
	}
	return response{}, false
}

func (a adjustment) usedUp(itemID string) bool {
	return slices.ContainsFunc(a.items, func(item adjustedItem) bool { return item.id == itemID && item.scope == "full" })
}

func (a adjustment) entity() object {
	items := []object{}
	for _, item := range a.items {
		entity := object{"item_id": encode(item.id), "type": encode(item.scope)}
		if item.amount != "" {
			entity["amount"] = encode(item.amount)
		}
		items = append(items, entity)
	}
	return object{
		"id": encode(a.id), "transaction_id": encode(a.transactionID), "action": encode(a.action), "reason": encode(a.reason),
		"status": encode(a.status), "type": encode(a.scope), "items": encode(items),
		"created_at": encode(a.created.UTC().Format(time.RFC3339Nano)),
	}
}

// list refuses a param that it does not know: to ignore it would give the code
// under test a wrong list.
func (s *adjustments) list(params url.Values) response {
	matches := s.newestFirst()
	for name, values := range params {
		switch name {
		case "id", "action", "status", "transaction_id":
			wanted := strings.Split(strings.Join(values, ","), ",")
			matches = slices.DeleteFunc(matches, func(o object) bool { return !slices.Contains(wanted, field[string](o, name)) })
		case "order_by":
			if params.Get(name) == "id[ASC]" {
				slices.Reverse(matches)
			}
		case "per_page":
		default:
			return paddleRefusal(http.StatusBadRequest, "bad_request",
				fmt.Sprintf("idemtest cannot filter adjustments by %s; replace the endpoint with HandleFunc", name))
		}
	}
	return paddleList(matches)
}

func (s *adjustments) newestFirst() []object {
	s.mu.Lock()
	defer s.mu.Unlock()
	entities := []object{}
	for _, a := range s.all {
		entities = append(entities, a.entity())
	}
	slices.Reverse(entities)
	return entities
}

func (s *adjustments) approveRefunds() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for i := range s.all {
		s.all[i].status = "approved"
	}
}
