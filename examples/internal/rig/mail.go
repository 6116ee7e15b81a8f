package rig

import (
	"net"
	"net/textproto"
	"strings"
	"sync"
	"testing"
)

// MailServer is a loopback SMTP server that counts what it accepts.
type MailServer struct {
	Addr string

	mu       sync.Mutex
	received map[string]int
}

// NewMailServer starts a server, which stops when the test ends.
func NewMailServer(t *testing.T) *MailServer {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	Must(t, err)
	m := &MailServer{Addr: listener.Addr().String(), received: map[string]int{}}
	var running sync.WaitGroup
	running.Go(func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			running.Go(func() {
				if err := m.converse(textproto.NewConn(conn)); err != nil {
					t.Errorf("mail server: %v", err)
				}
				_ = conn.Close()
			})
		}
	})
	t.Cleanup(func() {
		Must(t, listener.Close())
		running.Wait()
	})
	return m
}

// Received counts the mails that an address has received.
func (m *MailServer) Received(address string) int {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.received[address]
}

func (m *MailServer) converse(conn *textproto.Conn) error {
	var recipient string
	for reply := "220 ready"; ; {
		if err := conn.PrintfLine("%s", reply); err != nil {
			return err
		}
		line, err := conn.ReadLine()
		if err != nil {
			return err
		}
		reply = "250 ok"
		switch command, argument, _ := strings.Cut(line, ":"); command {
		case "RCPT TO":
			recipient = strings.Trim(argument, "<>")
		case "DATA":
			if err := m.accept(conn, recipient); err != nil {
				return err
			}
		case "QUIT":
			return conn.PrintfLine("221 bye")
		}
	}
}

func (m *MailServer) accept(conn *textproto.Conn, recipient string) error {
	if err := conn.PrintfLine("354 go on"); err != nil {
		return err
	}
	if _, err := conn.ReadDotBytes(); err != nil {
		return err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.received[recipient]++
	return nil
}
