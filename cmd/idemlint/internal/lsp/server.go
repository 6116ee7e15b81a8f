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
		published: map[string][]protocol.Diagnostic{},
	}
	go s.analyseUntilExit()
	s.conn.Go(ctx, s.survivingErrors(protocol.CancelHandler(s.handle)))
	// Neither the reader nor the rules can be interrupted, so they end with the process.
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
		return answer(ctx, r, s.initialize)
	case protocol.MethodInitialized:
		return nil, s.initialized()
	case protocol.MethodShutdown:
		s.shutDown()
		return nil, nil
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
		return answer(ctx, r, s.hover)
	case protocol.MethodTextDocumentCodeAction:
		return answer(ctx, r, s.codeActions)
	}
	if !r.IsCall() {
		return nil, nil
	}
	return nil, jsonrpc2.Errorf(jsonrpc2.MethodNotFound, "idemlint does not answer %s", r.Method())
}

// answer decodes a request for its handler.
func answer[P, R any](ctx context.Context, r *jsonrpc2.Request, handler func(context.Context, *P) (R, error)) (any, error) {
	params, err := decode[P](r)
	if err != nil {
		return nil, err
	}
	result, err := handler(ctx, params)
	switch {
	case errors.Is(err, context.Canceled):
		return nil, protocol.ErrRequestCancelled
	case errors.Is(err, live.ErrOutdated):
		return nil, protocol.ErrContentModified
	}
	return result, err
}

// notified decodes a notification for its handler, which runs with the lock held.
func notified[P any](s *server, r *jsonrpc2.Request, handler func(*P) error) (any, error) {
	params, err := decode[P](r)
	if err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return nil, handler(params)
}

func decode[P any](r *jsonrpc2.Request) (*P, error) {
	params := new(P)
	if err := protocol.Unmarshal(r.Params(), params); err != nil {
		return nil, jsonrpc2.Errorf(jsonrpc2.InvalidParams, "the parameters of %s: %v", r.Method(), err)
	}
	return params, nil
}

// survivingErrors exists because the library ends the connection after a panic,
// and after an error for a notification, which has no answer to carry it.
func (s *server) survivingErrors(next jsonrpc2.Handler) jsonrpc2.Handler {
	return func(ctx context.Context, r *jsonrpc2.Request) (result any, err error) {
		defer func() {
			if cause := recover(); cause != nil {
				result, err = nil, jsonrpc2.Errorf(jsonrpc2.InternalError, "internal error in %s: %v", r.Method(), cause)
			}
			if err != nil && !r.IsCall() {
				s.log(protocol.MessageTypeError, err.Error())
				err = nil
			}
		}()
		return next(ctx, r)
	}
}

// notify drops its error: a connection that cannot be written to ends Serve.
func (s *server) notify(method string, params any) { _ = s.conn.Notify(s.ctx, method, params) }

func (s *server) log(kind protocol.MessageType, message string) {
	s.notify(protocol.MethodWindowLogMessage, &protocol.LogMessageParams{Type: kind, Message: message})
}
