package idemtest

import (
	"cmp"
	"fmt"
	"net/http"
)

// payment is what a refund gives back. A test may refund one that the stand-in
// has never seen, so any of the fields may be unknown.
type payment struct {
	intentID, chargeID string
	amount             int64
}

func (s *resources) createRefund(at address, refund object) response {
	paid := s.paymentOf(refund)
	refunded, refundedInFull := s.refundedOf(paid)
	left, amountIsKnown := paid.amount-refunded, paid.amount > 0
	amount := field[int64](refund, "amount")
	switch {
	case refundedInFull, amountIsKnown && left <= 0:
		return invalidRequest(http.StatusBadRequest, "charge_already_refunded",
			fmt.Sprintf("Charge %s has already been refunded.", cmp.Or(paid.chargeID, paid.intentID)))
	case amountIsKnown && amount > left:
		return invalidParam("amount", "",
			fmt.Sprintf("Refund amount (%d) is greater than unrefunded amount on charge (%d)", amount, left))
	case amountIsKnown && !refund.has("amount"):
		refund["amount"] = encode(left)
	}
	s.store(at, refund)
	return success(refund)
}

// paymentOf joins a charge to its intent, since a refund may name either.
func (s *resources) paymentOf(refund object) payment {
	paid := payment{intentID: field[string](refund, "payment_intent"), chargeID: field[string](refund, "charge")}
	join := func(intentID, chargeID string) {
		if link := (payment{intentID: intentID, chargeID: chargeID}); link.isSameAs(paid) {
			paid.intentID, paid.chargeID = cmp.Or(paid.intentID, intentID), cmp.Or(paid.chargeID, chargeID)
		}
	}
	for _, charge := range s.newestFirst("charges") {
		join(field[string](charge, "payment_intent"), field[string](charge, "id"))
	}
	for _, intent := range s.newestFirst("payment_intents") {
		join(field[string](intent, "id"), field[string](intent, "latest_charge"))
	}

	intent, charge := s.objects[address{"payment_intents", paid.intentID}], s.objects[address{"charges", paid.chargeID}]
	paid.amount = cmp.Or(field[int64](intent, "amount_received"), field[int64](charge, "amount"), field[int64](intent, "amount"))
	return paid
}

func (p payment) isSameAs(other payment) bool {
	sameIntent := p.intentID != "" && p.intentID == other.intentID
	sameCharge := p.chargeID != "" && p.chargeID == other.chargeID
	return sameIntent || sameCharge
}

// refundedOf adds up the stored refunds, so that those made or failed with Put
// count as they should. One with no amount took all of an unknown amount.
func (s *resources) refundedOf(paid payment) (amount int64, inFull bool) {
	for _, refund := range s.newestFirst("refunds") {
		status := field[string](refund, "status")
		if status == "failed" || status == "canceled" {
			continue
		}
		if paid.isSameAs(payment{intentID: field[string](refund, "payment_intent"), chargeID: field[string](refund, "charge")}) {
			amount += field[int64](refund, "amount")
			inFull = inFull || !refund.has("amount")
		}
	}
	return amount, inFull
}
