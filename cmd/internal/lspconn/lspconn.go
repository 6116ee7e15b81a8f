// Package lspconn joins the protocol library to a pair of pipes, for either end of a conversation.
package lspconn

import (
	"io"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// New returns a connection that is not yet reading. Closing it leaves the pipes open.
func New(in io.Reader, out io.Writer) jsonrpc2.Conn {
	return jsonrpc2.NewConn(jsonrpc2.NewHeaderStream(pipes{in, out}), jsonrpc2.WithCodec(codec{}))
}

type pipes struct {
	io.Reader
	io.Writer
}

func (pipes) Close() error { return nil }

// codec knows the protocol's unions, which plain JSON decoding does not. The library
// hands its own out only with a handler that takes notifications in any order.
type codec struct{}

func (codec) Marshal(v any) ([]byte, error)      { return protocol.Marshal(v) }
func (codec) Unmarshal(data []byte, v any) error { return protocol.Unmarshal(data, v) }
