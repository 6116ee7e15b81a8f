package lsp

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/idemlint/idemlint/cmd/idemlint/internal/live"
)

const (
	refundFile = "billing/refund.go"
	hookFile   = "hooks/stripe.go"

	refundCall = "_, err := refund.New(params)"
	keyedCall  = "params.SetIdempotencyKey(\"refund-\" + r.ID); " + refundCall

	onRefund   = "billing/refund.go:16 missing-key"
	onPayout   = "billing/refund.go:21 missing-key"
	onCustomer = "billing/customer.go:9 missing-key"
	onWallet   = "hooks/stripe.go:45 webhook-dedupe"
)

func TestUnsavedEditsCountUntilTheFileIsClosed(t *testing.T) {
	t.Parallel()
	e := editShop(t)
	e.open("main.go")
	e.wantFindings(onRefund, onPayout, onCustomer)

	e.open(refundFile)
	e.replace(refundFile, refundCall, keyedCall)
	e.wantFindings(onPayout, onCustomer)
	if version, _ := e.published(refundFile).Version.Get(); version != e.version {
		t.Errorf("the diagnostics are for version %d, want %d", version, e.version)
	}

	e.close(refundFile)
	e.wantFindings(onRefund, onPayout, onCustomer)
	e.wantShown()
}

func TestUnsavedImportAndFlow(t *testing.T) {
	t.Parallel()
	e := editShop(t)
	e.open(refundFile)
	e.settle()
	e.replace(refundFile, "import (", `import ("os"; "hash/maphash"; "time"`)
	e.replace(refundFile, refundCall, "_, _ = os.Args, maphash.Hash{}; params.SetIdempotencyKey(time.Now().String())\n\t"+refundCall)

	d := e.published(refundFile).Diagnostics[0]
	if d.Code != protocol.String("unstable-key") || d.Severity != protocol.DiagnosticSeverityError || d.Range != e.find(refundFile, "New") {
		t.Errorf("got %+v", d)
	}
	if cause := d.RelatedInformation[0]; cause.Message != "time.Now is new on each run" || cause.Location.Range != e.find(refundFile, "Now") {
		t.Errorf("the flow starts with %+v", cause)
	}
}

func TestFileThatWasNeverSaved(t *testing.T) {
	t.Parallel()
	e := editShop(t)
	e.openWith("billing/new.go", "")
	e.wantFindings(onRefund, onPayout, onCustomer)
	e.setText("billing/new.go", strings.Replace(e.read("billing/customer.go"), "SignUp", "Invite", 1))
	e.wantFindings(onRefund, onPayout, onCustomer, "billing/new.go:9 missing-key")
}

func TestHalfTypedCodeKeepsTheFindings(t *testing.T) {
	t.Parallel()
	e := editShop(t)
	e.open(refundFile)
	whole := e.buffers[refundFile]
	for _, typed := range [][2]string{
		{"\tparams :=", "\tif r.Cents > 0 { params :="},
		{"\tparams :=", "\tr.; params :="},
		{"\tparams :=", "\tunknown(); params :="},
		{"\tparams :=", "\t_ = `; params :="},
		{"Refund(r Request) error", "Refund(r Request, error"},
		{"Cents      int64", "Cents      int64; Reason"},
		{"Cents      int64", "Cents      int64; Tags map["},
		{"import (", `import ("ti`},
		{"package billing", "packag"},
		{"package billing", "package bill"},
	} {
		e.setText(refundFile, whole)
		e.settle()
		e.replace(refundFile, typed[0], typed[1])
		t.Logf("typed %q", typed[1])
		e.wantFindings(onRefund, onPayout, onCustomer)
	}
	e.wantShown()
}

func TestCodeBesideHalfTypedCodeIsStillAnalysed(t *testing.T) {
	t.Parallel()
	e := editShop(t)
	e.openWith(refundFile, strings.Replace(e.read(refundFile), "\t_, err := payout", "\tfor { _, err := payout", 1))
	e.wantFindings(onRefund, onCustomer)
	e.replace(refundFile, refundCall, keyedCall)
	e.wantFindings(onCustomer)
}

func TestHeldFindingMovesWithItsLineAndGoesOnceMended(t *testing.T) {
	t.Parallel()
	e := editShop(t)
	e.open(refundFile)
	e.settle()
	e.replace(refundFile, "\t"+refundCall, "\tparams.SetIdem\n\t"+refundCall)
	e.wantFindings("billing/refund.go:17 missing-key", "billing/refund.go:22 missing-key", onCustomer)
	e.replace(refundFile, "SetIdem", "SetIdempotencyKey(\n")
	e.wantFindings("billing/refund.go:18 missing-key", "billing/refund.go:23 missing-key", onCustomer)
	e.replace(refundFile, "Key(\n", `Key("refund-" + r.ID)`)
	e.wantFindings("billing/refund.go:22 missing-key", onCustomer)
}

func TestColumnsCountUTF16Units(t *testing.T) {
	t.Parallel()
	e := editShop(t)
	e.openWith(refundFile, strings.ReplaceAll(e.read(refundFile), "\n", "\r\n"))
	e.replace(refundFile, refundCall, "/* 💳 é */ "+refundCall)
	e.replace(refundFile, "*/ _", "€ */ _")
	want := protocol.Range{Start: protocol.Position{Line: 15, Character: 31}, End: protocol.Position{Line: 15, Character: 34}}
	if got := e.published(refundFile).Diagnostics[0].Range; got != want {
		t.Errorf("got %v, want %v", got, want)
	}

	// An editor hides the byte order mark of a file that it opens.
	oneLine := `package billing; import "github.com/stripe/stripe-go/v76/customer"; func Add() { customer.New(nil) }`
	e.write("billing/customer.go", byteOrderMark+oneLine)
	if got := e.published("billing/customer.go").Diagnostics[0].Range.Start; int(got.Character) != strings.Index(oneLine, "New") {
		t.Errorf("after a byte order mark, the finding is at %v", got)
	}
}

func TestDeletedFilesAndFolders(t *testing.T) {
	t.Parallel()
	e := editShop(t)
	e.open("main.go")
	e.settle()
	e.remove("billing/customer.go")
	e.wantFindings(onRefund, onPayout)
	e.remove("billing")
	e.wantFindings()
	e.wantShown()
}

func TestMigrationsAndSettings(t *testing.T) {
	t.Parallel()
	e := editShop(t)
	e.open(hookFile)
	e.settle()
	const migration = "migrations/001_init.up.sql"
	e.write(migration, strings.Replace(e.read(migration), " PRIMARY KEY", "", 1))
	e.wantFindings(onRefund, onPayout, onCustomer, onWallet)

	// An editor that watches no files still tells of those that it saves.
	must(t, os.WriteFile(e.path(".idemlint.yml"), []byte("exclude: [billing]\n"), 0o666))
	e.notify(protocol.MethodTextDocumentDidSave, &protocol.DidSaveTextDocumentParams{TextDocument: e.id(".idemlint.yml")})
	e.wantFindings(onWallet)

	e.write(".idemlint.yml", "exclud: [billing]\n")
	e.settle()
	e.replace(hookFile, "package hooks", "package hooks // edited")
	e.wantFindings(onWallet)
	e.wantShown(".idemlint.yml:1")

	e.remove(".idemlint.yml")
	e.wantFindings(onRefund, onPayout, onCustomer, onWallet)
	if registered := <-e.registered; !strings.Contains(registered, ".idemlint.yml") || !strings.Contains(registered, "sql") {
		t.Errorf("the server asked to watch %s", registered)
	}
}

func TestIgnoresAndBaseline(t *testing.T) {
	t.Parallel()
	dir := newFolder(t)
	unpack(t, "shop", dir)
	e := startEditor(t, dir, live.Settings{Baseline: filepath.Join(dir, "accepted.json")})
	e.open(refundFile)
	e.wantFindings(onRefund, onPayout, onCustomer)
	e.wantShown("accepted.json does not exist; create it with -write-baseline")

	e.write("accepted.json", `{"version": 2, "findings": [{"file": "billing/refund.go", "function": "example.com/shop/billing.Refund",
		"rule": "missing-key", "subject": "POST /v1/refunds", "level": "error", "count": 1}]}`)
	e.wantFindings(onPayout, onCustomer)
	e.replace(refundFile, "&cents})", "&cents}) //idemlint:ignore missing-key run by hand")
	e.wantFindings(onCustomer)
}

func TestSeveralModulesInOneFolder(t *testing.T) {
	t.Parallel()
	dir := newFolder(t)
	for _, module := range []string{"eu", "us"} {
		unpack(t, "shop", filepath.Join(dir, module))
		must(t, os.Remove(filepath.Join(dir, module, refundFile)))
	}
	e := startEditor(t, dir, live.Settings{})
	e.open("eu/main.go")
	e.open("us/billing/customer.go")
	e.wantFindings("eu/"+onCustomer, "us/"+onCustomer)

	e.replace("us/billing/customer.go", "\n", "\n\n")
	e.wantFindings("eu/"+onCustomer, "us/billing/customer.go:10 missing-key")

	e.close("us/billing/customer.go")
	e.remove("us")
	e.wantFindings("eu/" + onCustomer)

	e.close("eu/main.go")
	e.notify(protocol.MethodWorkspaceDidChangeWorkspaceFolders, &protocol.DidChangeWorkspaceFoldersParams{
		Event: protocol.WorkspaceFoldersChangeEvent{Removed: []protocol.WorkspaceFolder{{URI: uri.File(dir)}}},
	})
	e.openWith("outside.go", "package outside\n")
	e.wantFindings()
}

func TestNestedModuleIsAnalysedWhileOneOfItsFilesIsOpen(t *testing.T) {
	t.Parallel()
	e := editShop(t)
	unpack(t, "shop", e.path("tools"))
	e.open("main.go")
	e.open("tools/main.go")
	e.wantFindings(onRefund, onPayout, onCustomer, "tools/"+onRefund, "tools/"+onPayout, "tools/"+onCustomer)
	e.close("tools/main.go")
	e.wantFindings(onRefund, onPayout, onCustomer)
}
