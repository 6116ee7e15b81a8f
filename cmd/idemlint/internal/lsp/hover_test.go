package lsp

import (
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"github.com/idemlint/idemlint/cmd/idemlint/internal/live"
	"github.com/idemlint/idemlint/internal/golden"
)

func TestHover(t *testing.T) {
	t.Parallel()
	e := editShop(t)
	e.open(refundFile)
	e.open(hookFile)
	e.open("main.go")
	var shown []string
	show := func(name, text string) { shown = append(shown, e.hover(name, e.find(name, text).Start).Value+"\n") }

	show(refundFile, "refund.New")
	e.replace(refundFile, refundCall, keyedCall)
	show(refundFile, "refund.New")
	e.replace("main.go", "POST /stripe", "POST /`[x](y)`<b>*")
	show(hookFile, "ServeHTTP")
	golden.Check(t, "hover.golden", strings.Join(shown, "\n---\n\n"))

	if other := e.hover(refundFile, e.find(refundFile, "Request struct").Start); other.Value != "" {
		t.Errorf("a type has the hover %q", other.Value)
	}
}

func TestHoverInPlainText(t *testing.T) {
	t.Parallel()
	dir := newFolder(t)
	unpack(t, "shop", dir)
	e := connect(t, dir, live.Settings{})
	e.initialize(protocol.ClientCapabilities{})
	e.open(refundFile)
	if got := e.hover(refundFile, e.find(refundFile, "refund.New").Start); got.Kind != protocol.MarkupKindPlainText || !strings.Contains(got.Value, "Key: none") {
		t.Errorf("got %+v", got)
	}
}
