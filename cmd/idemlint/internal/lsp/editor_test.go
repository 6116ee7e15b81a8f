package lsp

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
	"golang.org/x/tools/txtar"

	"github.com/idemlint/idemlint/cmd/idemlint/internal/live"
	"github.com/idemlint/idemlint/cmd/internal/lspconn"
)

// testEditor is the other end of the conversation. Files are named from its folder, with slashes.
type testEditor struct {
	t    *testing.T
	dir  string
	conn jsonrpc2.Conn
	// served gives what Serve returned.
	served chan error
	// registered gives the parameters of the server's registration.
	registered chan string
	buffers    map[string]string
	version    int32

	mu          sync.Mutex
	diagnostics map[uri.URI]protocol.PublishDiagnosticsParams
	shown       []string
	logged      []string
}

// unpack writes testdata/NAME.txtar into dir, as a module that may import the real SDKs.
func unpack(t *testing.T, name, dir string) {
	t.Helper()
	archive, err := txtar.ParseFile(filepath.Join("testdata", name+".txtar"))
	must(t, err)
	for _, name := range []string{"go.mod", "go.sum"} {
		data, err := os.ReadFile(filepath.Join("..", "..", "..", "..", "testdata", name))
		must(t, err)
		archive.Files = append(archive.Files, txtar.File{Name: name, Data: data})
	}
	files, err := txtar.FS(archive)
	must(t, err)
	must(t, os.CopyFS(dir, files))
}

// newFolder has a name that a URI must escape.
func newFolder(t *testing.T) string { return filepath.Join(t.TempDir(), "my café") }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// editShop starts an editor on testdata/shop.txtar.
func editShop(t *testing.T) *testEditor {
	dir := newFolder(t)
	unpack(t, "shop", dir)
	return startEditor(t, dir, live.Settings{})
}

func startEditor(t *testing.T, dir string, settings live.Settings) *testEditor {
	e := connect(t, dir, settings)
	e.initialize(protocol.ClientCapabilities{
		TextDocument: &protocol.TextDocumentClientCapabilities{Hover: &protocol.HoverClientCapabilities{ContentFormat: []protocol.MarkupKind{protocol.MarkupKindMarkdown}}},
		Workspace:    &protocol.WorkspaceClientCapabilities{DidChangeWatchedFiles: &protocol.DidChangeWatchedFilesClientCapabilities{DynamicRegistration: new(true)}},
	})
	return e
}

func connect(t *testing.T, dir string, settings live.Settings) *testEditor {
	serverIn, editorOut, err := os.Pipe()
	must(t, err)
	editorIn, serverOut, err := os.Pipe()
	must(t, err)
	t.Cleanup(func() { _, _, _, _ = editorOut.Close(), serverOut.Close(), editorIn.Close(), serverIn.Close() })
	e := &testEditor{
		t: t, dir: dir, conn: lspconn.New(editorIn, editorOut), served: make(chan error, 1), registered: make(chan string, 1),
		buffers: map[string]string{}, diagnostics: map[uri.URI]protocol.PublishDiagnosticsParams{},
	}
	settings.NoCache = true
	go func() { e.served <- Serve(t.Context(), serverIn, serverOut, Options{Settings: settings}) }()
	e.conn.Go(t.Context(), e.receive)
	return e
}

func (e *testEditor) initialize(can protocol.ClientCapabilities) {
	params := &protocol.InitializeParams{Capabilities: can}
	params.WorkspaceFolders = protocol.NewNullable([]protocol.WorkspaceFolder{{URI: uri.File(e.dir)}})
	must(e.t, e.call(protocol.MethodInitialize, params, nil))
	e.notify(protocol.MethodInitialized, &protocol.InitializedParams{})
}

func (e *testEditor) receive(_ context.Context, r *jsonrpc2.Request) (any, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	switch r.Method() {
	case protocol.MethodTextDocumentPublishDiagnostics:
		params, err := decode[protocol.PublishDiagnosticsParams](r)
		if err != nil {
			return nil, err
		}
		e.diagnostics[params.URI] = *params
	case protocol.MethodWindowShowMessage:
		e.shown = append(e.shown, string(r.Params()))
	case protocol.MethodWindowLogMessage:
		e.logged = append(e.logged, string(r.Params()))
	case protocol.MethodClientRegisterCapability:
		e.registered <- string(r.Params())
	}
	return nil, nil
}

func (e *testEditor) call(method string, params, result any) error {
	_, err := e.conn.Call(e.t.Context(), method, params, result)
	return err
}

func (e *testEditor) notify(method string, params any) {
	e.t.Helper()
	must(e.t, e.conn.Notify(e.t.Context(), method, params))
}

func (e *testEditor) path(name string) string { return filepath.Join(e.dir, filepath.FromSlash(name)) }

func (e *testEditor) id(name string) protocol.TextDocumentIdentifier {
	return protocol.TextDocumentIdentifier{URI: uri.File(e.path(name))}
}

func (e *testEditor) read(name string) string {
	e.t.Helper()
	text, err := os.ReadFile(e.path(name))
	must(e.t, err)
	return string(text)
}

// write changes a file as another program would, and tells the server.
func (e *testEditor) write(name, text string) {
	e.t.Helper()
	must(e.t, os.WriteFile(e.path(name), []byte(text), 0o666))
	e.report(name, protocol.FileChangeTypeChanged)
}

func (e *testEditor) remove(name string) {
	e.t.Helper()
	must(e.t, os.RemoveAll(e.path(name)))
	e.report(name, protocol.FileChangeTypeDeleted)
}

func (e *testEditor) report(name string, change protocol.FileChangeType) {
	e.notify(protocol.MethodWorkspaceDidChangeWatchedFiles, &protocol.DidChangeWatchedFilesParams{Changes: []protocol.FileEvent{{URI: e.id(name).URI, Type: change}}})
}

func (e *testEditor) open(name string) { e.openWith(name, e.read(name)) }

func (e *testEditor) openWith(name, text string) {
	e.buffers[name] = text
	e.notify(protocol.MethodTextDocumentDidOpen, &protocol.DidOpenTextDocumentParams{TextDocument: protocol.TextDocumentItem{URI: e.id(name).URI, LanguageID: "go", Text: text}})
}

func (e *testEditor) close(name string) {
	delete(e.buffers, name)
	e.notify(protocol.MethodTextDocumentDidClose, &protocol.DidCloseTextDocumentParams{TextDocument: e.id(name)})
}

func (e *testEditor) change(name string, change protocol.TextDocumentContentChangeEvent) {
	e.version++
	e.notify(protocol.MethodTextDocumentDidChange, &protocol.DidChangeTextDocumentParams{
		TextDocument:   protocol.VersionedTextDocumentIdentifier{TextDocumentIdentifier: e.id(name), Version: e.version},
		ContentChanges: []protocol.TextDocumentContentChangeEvent{change},
	})
}

func (e *testEditor) setText(name, text string) {
	e.buffers[name] = text
	e.change(name, &protocol.TextDocumentContentChangeWholeDocument{Text: text})
}

// replace sends only the part that changes.
func (e *testEditor) replace(name, old, replacement string) {
	e.t.Helper()
	where := e.find(name, old)
	e.buffers[name] = strings.Replace(e.buffers[name], old, replacement, 1)
	e.change(name, &protocol.TextDocumentContentChangePartial{Range: where, Text: replacement})
}

// find returns the range of a text's first occurrence in a buffer.
func (e *testEditor) find(name, text string) protocol.Range {
	e.t.Helper()
	before, _, ok := strings.Cut(e.buffers[name], text)
	if !ok {
		e.t.Fatalf("%s does not hold %q", name, text)
	}
	return protocol.Range{Start: endOf(before), End: endOf(before + text)}
}

func endOf(text string) protocol.Position {
	return protocol.Position{Line: uint32(strings.Count(text, "\n")), Character: unitsIn(text[strings.LastIndex(text, "\n")+1:])}
}

func (e *testEditor) hoverParams(name string, at protocol.Position) *protocol.HoverParams {
	return &protocol.HoverParams{TextDocumentPositionParams: protocol.TextDocumentPositionParams{TextDocument: e.id(name), Position: at}}
}

func (e *testEditor) hover(name string, at protocol.Position) protocol.MarkupContent {
	e.t.Helper()
	var hover *protocol.Hover
	must(e.t, e.call(protocol.MethodTextDocumentHover, e.hoverParams(name, at), &hover))
	if hover == nil {
		return protocol.MarkupContent{}
	}
	return *hover.Contents.(*protocol.MarkupContent)
}

func (e *testEditor) actions(name string, where protocol.Range) (actions []protocol.CodeAction) {
	e.t.Helper()
	must(e.t, e.call(protocol.MethodTextDocumentCodeAction, &protocol.CodeActionParams{TextDocument: e.id(name), Range: where}, &actions))
	return actions
}

// settle waits without a clock: a hover is answered only after its module's diagnostics were sent.
func (e *testEditor) settle() {
	e.t.Helper()
	for name := range e.buffers {
		e.hover(name, protocol.Position{})
	}
}

func (e *testEditor) published(name string) protocol.PublishDiagnosticsParams {
	e.t.Helper()
	e.settle()
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.diagnostics[e.id(name).URI]
}

// findings lists all diagnostics as "file:line rule", with lines from 1.
func (e *testEditor) findings() (all []string) {
	e.t.Helper()
	e.settle()
	e.mu.Lock()
	defer e.mu.Unlock()
	for file := range maps.Values(e.diagnostics) {
		name, err := filepath.Rel(e.dir, file.URI.FsPath())
		must(e.t, err)
		for _, d := range file.Diagnostics {
			all = append(all, fmt.Sprintf("%s:%d %s", filepath.ToSlash(name), d.Range.Start.Line+1, d.Code))
		}
	}
	slices.Sort(all)
	return all
}

func (e *testEditor) wantFindings(want ...string) {
	e.t.Helper()
	slices.Sort(want)
	if got := e.findings(); !slices.Equal(got, want) {
		e.t.Errorf("the findings are\n%q, want\n%q", got, want)
	}
}

// wantShown checks the messages for the user so far, each by a part of it.
func (e *testEditor) wantShown(parts ...string) {
	e.t.Helper()
	e.settle()
	e.mu.Lock()
	defer e.mu.Unlock()
	if !slices.EqualFunc(e.shown, parts, strings.Contains) {
		e.t.Errorf("the user was shown %q, want %q", e.shown, parts)
	}
}
