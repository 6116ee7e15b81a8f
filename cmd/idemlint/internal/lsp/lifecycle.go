package lsp

import (
	"path/filepath"
	"slices"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// editor is what the other side can do.
type editor struct{ showsMarkdown, watchesFiles bool }

func editorOf(c protocol.ClientCapabilities) (e editor) {
	if c.TextDocument != nil && c.TextDocument.Hover != nil {
		e.showsMarkdown = slices.Contains(c.TextDocument.Hover.ContentFormat, protocol.MarkupKindMarkdown)
	}
	if c.Workspace != nil && c.Workspace.DidChangeWatchedFiles != nil {
		canRegister := c.Workspace.DidChangeWatchedFiles.DynamicRegistration
		e.watchesFiles = canRegister != nil && *canRegister
	}
	return e
}

// admit refuses a message that is out of turn.
func (s *server) admit(method string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch isInitialize := method == protocol.MethodInitialize; {
	case s.phase == starting && !isInitialize:
		return jsonrpc2.Errorf(jsonrpc2.ServerNotInitialized, "%s came before initialize", method)
	case s.phase == serving && isInitialize:
		return jsonrpc2.Errorf(jsonrpc2.InvalidRequest, "initialize came twice")
	case s.phase == shutDown:
		return jsonrpc2.Errorf(jsonrpc2.InvalidRequest, "%s came after shutdown", method)
	}
	return nil
}

func (s *server) initialize(_ request, p *protocol.InitializeParams) (*protocol.InitializeResult, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.phase, s.editor = serving, editorOf(p.Capabilities)
	folders, _ := p.WorkspaceFolders.Get()
	//nolint:staticcheck // Editors without workspace folders still send only the root.
	if root := p.RootURI; len(folders) == 0 && root != nil {
		folders = []protocol.WorkspaceFolder{{URI: *root}}
	}
	s.addFolders(folders)

	return &protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: "idemlint", Version: protocol.NewOptional(s.Version)},
		Capabilities: protocol.ServerCapabilities{
			TextDocumentSync: &protocol.TextDocumentSyncOptions{
				OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindIncremental), Save: protocol.Boolean(true),
			},
			HoverProvider:      protocol.Boolean(true),
			CodeActionProvider: &protocol.CodeActionOptions{CodeActionKinds: []protocol.CodeActionKind{protocol.CodeActionKindQuickFix}},
			Workspace: &protocol.WorkspaceOptions{
				WorkspaceFolders: &protocol.WorkspaceFoldersServerCapabilities{Supported: new(true), ChangeNotifications: protocol.Boolean(true)},
			},
		},
	}, nil
}

// initialized starts the work, since the editor may now be sent messages.
func (s *server) initialized() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.chooseModules()
	if !s.editor.watchesFiles {
		return nil
	}
	options, err := protocol.Marshal(&protocol.DidChangeWatchedFilesRegistrationOptions{Watchers: s.watchers()})
	if err != nil {
		return err
	}
	registration := protocol.Registration{ID: "files", Method: protocol.MethodWorkspaceDidChangeWatchedFiles, RegisterOptions: options}
	// The answer is read by the goroutine that runs this.
	go func() {
		params := &protocol.RegistrationParams{Registrations: []protocol.Registration{registration}}
		if _, err := s.conn.Call(s.ctx, protocol.MethodClientRegisterCapability, params, nil); err != nil {
			s.log(protocol.MessageTypeWarning, "changes on disk will be seen only after a save: "+err.Error())
		}
	}()
	return nil
}

func (s *server) watchers() []protocol.FileSystemWatcher {
	watchers := []protocol.FileSystemWatcher{
		{GlobPattern: protocol.Pattern("**/*.{go,sql,psql,pgsql,mysql,ddl,tmpl,tpl,gotmpl,template}")},
		{GlobPattern: protocol.Pattern("**/{go.mod,go.sum,go.work,.idemlint.yml,.idemlint.yaml}")},
		// A folder that is deleted is reported without the files in it.
		{GlobPattern: protocol.Pattern("**/*"), Kind: protocol.WatchKindDelete},
	}
	for _, file := range []string{s.ConfigFile, s.Baseline} {
		if file != "" {
			watchers = append(watchers, protocol.FileSystemWatcher{GlobPattern: protocol.Pattern("**/" + filepath.Base(file))})
		}
	}
	return watchers
}

func (s *server) shutDown() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.phase = shutDown
	clear(s.modules)
	s.announceProgress()
}
