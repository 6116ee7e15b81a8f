// Package lsp is the language server. It keeps track of the editor's documents
// and speaks its protocol; package live does the analysis.
package lsp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/idemlint/idemlint/cmd/idemlint/internal/live"
	"github.com/idemlint/idemlint/cmd/internal/lspconn"
)

// Options say how to analyse, and what to tell the editor of this build.
type Options struct {
	live.Settings
	Version string
}

// ErrNoShutdown means that the editor left without asking the server to shut down.
var ErrNoShutdown = errors.New("the editor left without a shutdown request")

// phase is how far the conversation has got.
type phase int

const (
	starting phase = iota
	serving
	shutDown
)

type server struct {
	Options
	conn jsonrpc2.Conn
	// ctx ends with the conversation, and exit ends it.
	ctx  context.Context
	exit context.CancelFunc
	// wake tells the one goroutine that analyses that there is work.
	wake chan struct{}

	mu        sync.Mutex
	phase     phase
	editor    editor
	documents map[string]*document // by path
	// folders maps each of the editor's folders to the modules that it stands for.
	folders map[string][]string
	modules map[string]*module // by folder
	// lastEdited is the file whose modules are analysed first.
	lastEdited string
	// published holds the diagnostics that the editor has, by path.
	published map[string][]protocol.Diagnostic
	// cancellers holds a function for each request that is being answered.
	cancellers map[jsonrpc2.ID]context.CancelFunc
	// progress is closed and replaced whenever an analysis ends or a module goes.
	progress chan struct{}
}

// Serve talks to one editor until that leaves.
func Serve(ctx context.Context, in io.Reader, out io.Writer, o Options) error {
	ctx, exit := context.WithCancel(ctx)
	defer exit()
	s := &server{
		Options: o, conn: lspconn.New(in, out), ctx: ctx, exit: exit,
		wake: make(chan struct{}, 1), progress: make(chan struct{}),
		documents: map[string]*document{}, folders: map[string][]string{}, modules: map[string]*module{},
		published: map[string][]protocol.Diagnostic{}, cancellers: map[jsonrpc2.ID]context.CancelFunc{},
	}
	go s.analyseUntilExit()
	s.conn.Go(ctx, s.survivingErrors(s.handle))
	// A read from standard input cannot be interrupted, so the reader ends with the process.
	select {
	case <-ctx.Done():
	case <-s.conn.Done():
		if err := s.conn.Err(); err != nil {
			return fmt.Errorf("reading from the editor: %w", err)
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.phase != shutDown {
		return ErrNoShutdown
	}
	return nil
}

// handle runs on the goroutine that reads, so edits are applied in their order.
func (s *server) handle(ctx context.Context, r *jsonrpc2.Request) (any, error) {
	if r.Method() == protocol.MethodExit {
		s.exit()
		return nil, nil
	}
	if err := s.admit(r.Method()); err != nil {
		return nil, err
	}
	switch r.Method() {
	case protocol.MethodInitialize:
		return answer(ctx, s, r, s.initialize)
	case protocol.MethodInitialized:
		return nil, s.initialized()
	case protocol.MethodShutdown:
		s.shutDown()
		return nil, nil
	case protocol.MethodCancelRequest:
		return notified(s, r, s.cancelRequest)
	case protocol.MethodTextDocumentDidOpen:
		return notified(s, r, s.didOpen)
	case protocol.MethodTextDocumentDidChange:
		return notified(s, r, s.didChange)
	case protocol.MethodTextDocumentDidSave:
		return notified(s, r, s.didSave)
	case protocol.MethodTextDocumentDidClose:
		return notified(s, r, s.didClose)
	case protocol.MethodWorkspaceDidChangeWatchedFiles:
		return notified(s, r, s.didChangeWatchedFiles)
	case protocol.MethodWorkspaceDidChangeWorkspaceFolders:
		return notified(s, r, s.didChangeFolders)
	case protocol.MethodTextDocumentHover:
		return answer(ctx, s, r, s.hover)
	case protocol.MethodTextDocumentCodeAction:
		return answer(ctx, s, r, s.codeActions)
	}
	if !r.IsCall() {
		return nil, nil
	}
	return nil, jsonrpc2.Errorf(jsonrpc2.MethodNotFound, "idemlint does not answer %s", r.Method())
}

// notify drops its error: a connection that cannot be written to ends Serve.
func (s *server) notify(method string, params any) { _ = s.conn.Notify(s.ctx, method, params) }

func (s *server) log(kind protocol.MessageType, message string) {
	s.notify(protocol.MethodWindowLogMessage, &protocol.LogMessageParams{Type: kind, Message: message})
}
