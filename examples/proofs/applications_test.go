package proofs

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/idemlint/idemlint/examples/internal/rig"
)

func TestBuggyHasThreeDefects(t *testing.T) {
	t.Parallel()
	wantFindings(t, idemlint(t, "..", "./buggy"), "missing-key=error", "unstable-key=error", "webhook-dedupe=error")
}

func TestShopIsCleanUnderStrict(t *testing.T) {
	t.Parallel()
	out := idemlint(t, "..", "-strict", "./shop/...")
	wantFindings(t, out)
	rig.Equal(t, "provider calls checked", out.Checked.Calls, 2)
	rig.Equal(t, "webhook handlers checked", out.Checked.Handlers, 2)
}

// wantAudit wants a definite answer to each question, and a safe one to all but unsafe.
func wantAudit(t *testing.T, out output, unsafe string) {
	t.Helper()
	for _, question := range []struct{ id, safe, unsafe string }{
		{"charges-twice", "no", "yes"},
		{"paid-after-tab-closed", "yes", "no"},
		{"reconciles", "yes", "no"},
	} {
		i := slices.IndexFunc(out.Answers, func(a answer) bool { return a.ID == question.id })
		if i < 0 {
			t.Fatalf("no answer to %s in %+v", question.id, out.Answers)
		}
		switch got := out.Answers[i]; {
		case question.id == unsafe && (got.Verdict != question.unsafe || got.Safe):
			t.Errorf("got %+v, want an unsafe %q", got, question.unsafe)
		case question.id != unsafe && (got.Verdict != question.safe || !got.Safe || len(got.Evidence) == 0):
			t.Errorf("got %+v, want a safe %q with evidence", got, question.safe)
		}
	}
}

func TestShopPassesAudit(t *testing.T) {
	t.Parallel()
	wantAudit(t, idemlint(t, "..", "audit", "./shop/..."), "")
}

func TestAuditFlipsWithoutSafeguard(t *testing.T) {
	for question, removeSafeguard := range map[string]func(t *testing.T, shop string){
		"charges-twice": func(t *testing.T, shop string) {
			edit(t, filepath.Join(shop, "charge.go"), `params.SetIdempotencyKey("charge:" + o.id)`, "")
		},
		"paid-after-tab-closed": func(t *testing.T, shop string) {
			for _, provider := range []string{"stripe", "paddle"} {
				rig.Must(t, os.Remove(filepath.Join(shop, provider+"_webhook.go")))
				edit(t, filepath.Join(shop, "shop.go"),
					fmt.Sprintf(`mux.HandleFunc("POST /webhooks/%s", s.%[1]sWebhook)`, provider), "")
			}
		},
		"reconciles": func(t *testing.T, shop string) {
			rig.Must(t, os.Remove(filepath.Join(shop, "reconcile.go")))
			edit(t, filepath.Join(shop, "cmd", "shop", "main.go"),
				"s.Reconcile(ctx, now.AddDate(0, -1, 0), now.Add(-time.Hour))", "[]string(nil), error(nil)")
		},
	} {
		t.Run(question, func(t *testing.T) {
			t.Parallel()
			dir := isolate(t, "shop")
			removeSafeguard(t, filepath.Join(dir, "shop"))
			wantAudit(t, idemlint(t, dir, "audit"), question)
		})
	}
}

// The shop is clean because of its guards, not because idemlint cannot see into it.
func TestShopIsReportedWithoutGuard(t *testing.T) {
	for _, c := range []struct{ name, file, old, replacement, rule string }{
		{"claim not tested", "once.go", "if !first {", "if _ = first; false {", "webhook-dedupe"},
		{"record expires in a day", "once.go", "100 * 24 * time.Hour", "24 * time.Hour", "forgetful-dedupe"},
		{"welcome not claimed", "welcome.go", " AND welcomed = 0", "", "webhook-dedupe"},
		{"stored key not used", "refund.go", "SetIdempotencyKey(key)", "SetIdempotencyKey(key + uuid.NewString())", "unstable-key"},
		{"wrong signature accepted", "paddle_webhook.go", "ok, err := verifier.Verify(r); err != nil || !ok",
			"_, err := verifier.Verify(r); err != nil", "unverified-webhook"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			dir := isolate(t, "shop")
			edit(t, filepath.Join(dir, "shop", c.file), c.old, c.replacement)
			var reported []string
			for _, f := range idemlint(t, dir).Findings {
				reported = append(reported, f.Rule)
			}
			if !slices.Equal(slices.Compact(reported), []string{c.rule}) {
				t.Errorf("got %q, want only %s", reported, c.rule)
			}
		})
	}
}
