package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/idemlint/idemlint/cmd/internal/lspconn"
)

// longestWait is far beyond any server's first analysis, and ends a run whose server has hung.
const longestWait = 15 * time.Minute

// languageServer is a program to edit with.
type languageServer struct {
	name string
	args []string
	// settings are its initialization options, in JSON.
	settings string
	// lingers is how long it may put off work, which must not fall into the next edit's time.
	lingers time.Duration
}

// editor has the edited file open in one server.
type editor struct {
	cmd     *exec.Cmd
	conn    jsonrpc2.Conn
	file    protocol.TextDocumentIdentifier
	version int32
	// diagnosed gives the version of each publication for the file.
	diagnosed chan int32
	// complained gives an error that the server showed. One that cannot analyse would seem fast.
	complained chan string
}

// editWith opens the file, makes one edit that is not timed, and then so many
// that are. The memory is the peak of the whole session.
func (b *bench) editWith(ctx context.Context, server languageServer, edits int) (_ result, err error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	e, err := b.startEditor(ctx, server)
	if err != nil {
		return result{}, fmt.Errorf("%s: %w", server.name, err)
	}
	var samples []result
	for range 1 + edits {
		text, err := b.nextEdit()
		if err != nil {
			return result{}, err
		}
		time.Sleep(server.lingers)
		start := time.Now()
		if err := e.change(ctx, text); err != nil {
			return result{}, fmt.Errorf("%s: %w", server.name, err)
		}
		samples = append(samples, result{time: time.Since(start)})
	}
	if err := e.leave(ctx); err != nil {
		return result{}, fmt.Errorf("%s: %w", server.name, err)
	}
	r := result{name: server.name, runs: edits, memory: peakMemory(e.cmd.ProcessState), time: median(samples[1:], func(r result) time.Duration { return r.time })}
	_, err = fmt.Fprintf(b.progress, "  %s: %s\n", r.name, r)
	return r, err
}

// startEditor returns once the file has its first diagnostics.
func (b *bench) startEditor(ctx context.Context, server languageServer) (*editor, error) {
	path := filepath.Join(b.dir, b.editFile)
	e := &editor{
		cmd: b.command(ctx, server.args, nil), file: protocol.TextDocumentIdentifier{URI: uri.File(path)}, version: 1,
		diagnosed: make(chan int32, 64), complained: make(chan string, 1),
	}
	text, readErr := os.ReadFile(path)
	toServer, inErr := e.cmd.StdinPipe()
	fromServer, outErr := e.cmd.StdoutPipe()
	if err := errors.Join(readErr, inErr, outErr); err != nil {
		return nil, err
	}
	if err := e.cmd.Start(); err != nil {
		return nil, err
	}
	e.conn = lspconn.New(fromServer, toServer)
	e.conn.Go(ctx, e.receive)

	params := &protocol.InitializeParams{InitializationOptions: protocol.LSPAny(server.settings)}
	params.WorkspaceFolders = protocol.NewNullable([]protocol.WorkspaceFolder{{URI: uri.File(b.dir), Name: "module"}})
	if _, err := e.conn.Call(ctx, protocol.MethodInitialize, params, nil); err != nil {
		return nil, err
	}
	opened := protocol.TextDocumentItem{URI: e.file.URI, LanguageID: "go", Version: e.version, Text: string(text)}
	err := errors.Join(
		e.conn.Notify(ctx, protocol.MethodInitialized, &protocol.InitializedParams{}),
		e.conn.Notify(ctx, protocol.MethodTextDocumentDidOpen, &protocol.DidOpenTextDocumentParams{TextDocument: opened}))
	if err != nil {
		return nil, err
	}
	return e, e.awaitDiagnostics(ctx)
}

func (e *editor) receive(_ context.Context, r *jsonrpc2.Request) (_ any, err error) {
	switch r.Method() {
	case protocol.MethodTextDocumentPublishDiagnostics:
		var published protocol.PublishDiagnosticsParams
		err = protocol.Unmarshal(r.Params(), &published)
		if version, ok := published.Version.Get(); ok && published.URI.FsPath() == e.file.URI.FsPath() {
			e.diagnosed <- version
		}
	case protocol.MethodWindowShowMessage:
		var shown protocol.ShowMessageParams
		err = protocol.Unmarshal(r.Clone().Params(), &shown)
		if shown.Type == protocol.MessageTypeError && len(e.complained) == 0 {
			e.complained <- shown.Message
		}
	}
	return nil, err
}

// change returns once the new text has diagnostics.
func (e *editor) change(ctx context.Context, text []byte) error {
	e.version++
	err := e.conn.Notify(ctx, protocol.MethodTextDocumentDidChange, &protocol.DidChangeTextDocumentParams{
		TextDocument:   protocol.VersionedTextDocumentIdentifier{TextDocumentIdentifier: e.file, Version: e.version},
		ContentChanges: []protocol.TextDocumentContentChangeEvent{&protocol.TextDocumentContentChangeWholeDocument{Text: string(text)}},
	})
	if err != nil {
		return err
	}
	return e.awaitDiagnostics(ctx)
}

func (e *editor) awaitDiagnostics(ctx context.Context) error {
	for timeout := time.After(longestWait); ; {
		select {
		case version := <-e.diagnosed:
			if version == e.version && len(e.complained) == 0 {
				return nil
			}
		case message := <-e.complained:
			return fmt.Errorf("the server showed an error: %s", message)
		case <-e.conn.Done():
			return errors.Join(errors.New("the server ended before it sent diagnostics"), e.conn.Err())
		case <-timeout:
			return fmt.Errorf("no diagnostics came within %s", longestWait)
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (e *editor) leave(ctx context.Context) error {
	if _, err := e.conn.Call(ctx, protocol.MethodShutdown, nil, nil); err != nil {
		return err
	}
	return errors.Join(e.conn.Notify(ctx, protocol.MethodExit, nil), e.cmd.Wait())
}
