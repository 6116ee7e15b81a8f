package lsp

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/idemlint/idemlint/cmd/idemlint/internal/live"
)

// request is one that is being answered.
type request struct {
	// ctx ends when the editor cancels it.
	ctx context.Context
	// letOthersIn has later messages handled meanwhile. It may be called once.
	letOthersIn func()
}

// answer decodes a request for its handler.
func answer[P, R any](libraryCtx context.Context, s *server, r *jsonrpc2.Request, handler func(request, *P) (R, error)) (any, error) {
	params, err := decode[P](r)
	if err != nil {
		return nil, err
	}
	// The library reuses its contexts, and one that is derived from them can
	// panic once the request is over. That rules out its CancelHandler too.
	ctx, cancel := context.WithCancel(s.ctx)
	defer cancel()
	s.setCanceller(r.ID(), cancel)
	defer s.setCanceller(r.ID(), nil)

	result, err := handler(request{ctx, func() { jsonrpc2.Async(libraryCtx) }}, params)
	switch {
	case errors.Is(err, context.Canceled):
		return nil, protocol.ErrRequestCancelled
	case errors.Is(err, live.ErrOutdated):
		return nil, protocol.ErrContentModified
	}
	return result, err
}

func (s *server) setCanceller(id jsonrpc2.ID, cancel context.CancelFunc) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if cancel == nil {
		delete(s.cancellers, id)
	} else {
		s.cancellers[id] = cancel
	}
}

// cancelRequest needs the lock. The request may well have been answered already.
func (s *server) cancelRequest(p *protocol.CancelParams) error {
	var id jsonrpc2.ID
	switch given := p.ID.(type) {
	case protocol.Integer:
		id = jsonrpc2.NewNumberID(int64(given))
	case protocol.String:
		id = jsonrpc2.NewStringID(string(given))
	default:
		return fmt.Errorf("%s names no request", protocol.MethodCancelRequest)
	}
	if cancel := s.cancellers[id]; cancel != nil {
		cancel()
	}
	return nil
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

// decode works on a copy, since the library reads the next message into the same bytes.
func decode[P any](r *jsonrpc2.Request) (*P, error) {
	params := new(P)
	if err := protocol.Unmarshal(bytes.Clone(r.Params()), params); err != nil {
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
