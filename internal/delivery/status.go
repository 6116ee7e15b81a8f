package delivery

import (
	"slices"

	"github.com/idemlint/idemlint/internal/eval"
	"github.com/idemlint/idemlint/internal/sym"
)

// branchesOnStatusIn recognises an effect that runs only for one of the states which an earlier update
// copies from the provider. That update is made for every state, so the effect is the work of its own branch.
func (b *bookkeeper) branchesOnStatusIn(update, effect *Effect) bool {
	if !b.IsWebhook() || !update.IsUpdate() || update.Origins()&sym.FromProvider == 0 {
		return false
	}
	return b.AnyTestIn(effect.When, func(test *eval.Test) bool {
		isState := test.Against != nil && test.Against.IsConstant() && test.Subject.From(sym.FromProvider)
		isCopied := func(set sym.Assignment) bool {
			return slices.Contains(b.Leaves(set.Value), test.Subject) || set.Value == test.Subject
		}
		return isState && slices.ContainsFunc(update.Access.Set, isCopied) &&
			!b.Normally(effect.When, test.Holds.Not()) && b.Normally(update.When, test.Holds.Not())
	})
}
