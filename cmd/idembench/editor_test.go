package main

import (
	"context"
	"io"
	"os"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/idemlint/idemlint/cmd/internal/lspconn"
)

// actAsLanguageServer answers each text with diagnostics for an old version, and then for its own.
func actAsLanguageServer() {
	conn := lspconn.New(os.Stdin, os.Stdout)
	conn.Go(context.Background(), func(ctx context.Context, r *jsonrpc2.Request) (any, error) {
		if r.Method() == protocol.MethodExit {
			os.Exit(0)
		}
		var params protocol.DidChangeTextDocumentParams
		if !strings.HasPrefix(r.Method(), "textDocument/") {
			return nil, nil
		}
		err := protocol.Unmarshal(r.Params(), &params)
		for version := params.TextDocument.Version - 1; err == nil && version <= params.TextDocument.Version; version++ {
			published := &protocol.PublishDiagnosticsParams{URI: params.TextDocument.URI, Version: protocol.NewOptional(version)}
			err = conn.Notify(ctx, protocol.MethodTextDocumentPublishDiagnostics, published)
		}
		return nil, err
	})
	<-conn.Done()
}

func TestTypingRow(t *testing.T) {
	table, _, err := benchStandIns(t, "-rows=typing", "-edits=2", writeShop(t, shopSource))
	if err != nil || !strings.Contains(table, "idemlint after 2 edits") || !strings.Contains(table, "| 20, 2 |") {
		t.Errorf("got %v and\n%s", err, table)
	}
}

func TestServerThatEndsIsNamed(t *testing.T) {
	b := &bench{options: options{editFile: "shop.go"}, dir: writeShop(t, shopSource), scratch: t.TempDir(), progress: io.Discard}
	_, err := b.editWith(t.Context(), languageServer{name: "no server", args: []string{"go", "no-such-command"}, settings: "{}"}, 1)
	if err == nil || !strings.HasPrefix(err.Error(), "no server: ") {
		t.Errorf("got %v", err)
	}
}
