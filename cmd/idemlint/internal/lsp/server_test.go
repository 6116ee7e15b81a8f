package lsp

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/idemlint/idemlint/cmd/idemlint/internal/live"
)

func codeOf(err error) jsonrpc2.Code {
	if answered, ok := errors.AsType[*jsonrpc2.Error](err); ok {
		return answered.Code
	}
	return 0
}

func TestMessagesOutOfTurnOrMalformed(t *testing.T) {
	t.Parallel()
	e := connect(t, t.TempDir(), live.Settings{})
	wantCode := func(want jsonrpc2.Code, method string, params any) {
		t.Helper()
		if err := e.call(method, params, nil); codeOf(err) != want {
			t.Errorf("%s gave %v, want code %d", method, err, want)
		}
	}
	hover := e.hoverParams("closed.go", protocol.Position{})
	wantCode(jsonrpc2.ServerNotInitialized, protocol.MethodTextDocumentHover, hover)
	e.initialize(protocol.ClientCapabilities{})
	wantCode(jsonrpc2.InvalidRequest, protocol.MethodInitialize, &protocol.InitializeParams{})
	wantCode(jsonrpc2.MethodNotFound, protocol.MethodTextDocumentRename, hover)
	wantCode(jsonrpc2.InvalidParams, protocol.MethodTextDocumentHover, map[string]string{"position": "here"})

	e.notify(protocol.MethodTextDocumentDidOpen, map[string]int{"textDocument": 1})
	e.notify(protocol.MethodCancelRequest, map[string]bool{"id": true})
	e.notify("$/unknown", nil)
	e.setText("closed.go", "package closed")
	wantCode(0, protocol.MethodTextDocumentHover, hover)
	if !slices.ContainsFunc(e.logged, func(m string) bool { return strings.Contains(m, "closed.go was changed without being opened") }) {
		t.Errorf("the log holds %q", e.logged)
	}

	wantCode(0, protocol.MethodShutdown, nil)
	wantCode(jsonrpc2.InvalidRequest, protocol.MethodTextDocumentHover, hover)
	e.notify(protocol.MethodExit, nil)
	must(t, <-e.served)
}

func TestInputThatEndsOrIsNoMessage(t *testing.T) {
	t.Parallel()
	if err := Serve(t.Context(), strings.NewReader(""), io.Discard, Options{}); !errors.Is(err, ErrNoShutdown) {
		t.Errorf("empty input gave %v", err)
	}
	if err := Serve(t.Context(), strings.NewReader("hello\n\n"), io.Discard, Options{}); !errors.Is(err, jsonrpc2.ErrInvalidHeader) {
		t.Errorf("a line of text gave %v", err)
	}
}

func TestCancelledRequest(t *testing.T) {
	t.Parallel()
	e := editShop(t)
	e.open(refundFile)
	// The request waits for the first analysis. Should that win the race, it is answered as usual.
	answered := make(chan error)
	go func() {
		answered <- e.call(protocol.MethodTextDocumentCodeAction, &protocol.CodeActionParams{TextDocument: e.id(refundFile), Range: e.find(refundFile, refundCall)}, nil)
	}()
	const secondRequest = 2
	for isAnswered := false; !isAnswered; {
		select {
		case err := <-answered:
			if isAnswered = true; err != nil && codeOf(err) != protocol.CodeRequestCancelled {
				t.Errorf("the cancelled request gave %v", err)
			}
		default:
			e.notify(protocol.MethodCancelRequest, &protocol.CancelParams{ID: protocol.Integer(secondRequest)})
		}
	}
	e.wantFindings(onRefund, onPayout, onCustomer)
	if actions := e.actions(refundFile, e.find(refundFile, refundCall)); len(actions) != 2 {
		t.Errorf("afterwards there are %d actions, want a key and an ignore", len(actions))
	}
}

func TestRequestEndsWithItsContextOrItsText(t *testing.T) {
	t.Parallel()
	// No goroutine analyses here, so the module never becomes current.
	e := &testEditor{dir: t.TempDir()}
	doc := &document{moduleDir: e.dir}
	s := &server{
		documents: map[string]*document{e.path("a.go"): doc}, modules: map[string]*module{e.dir: {changes: 1}},
		progress: make(chan struct{}),
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := s.awaitAnalysis(request{cancelled, func() {}}, e.id("a.go").URI); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled request gave %v", err)
	}

	waited := make(chan error)
	go func() {
		_, err := s.awaitAnalysis(request{t.Context(), func() {}}, e.id("a.go").URI)
		waited <- err
	}()
	for {
		select {
		case err := <-waited:
			if !errors.Is(err, live.ErrOutdated) {
				t.Errorf("a request about replaced text gave %v", err)
			}
			return
		default:
			s.mu.Lock()
			doc.version++
			s.announceProgress()
			s.mu.Unlock()
		}
	}
}
