package eval

import (
	"slices"

	"github.com/idemlint/idemlint/internal/ir"
	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sym"
)

// goroutine is a go statement, kept so that it can be run again on a value that
// is sent to it later.
type goroutine struct {
	at      sym.Place
	work    func()
	running bool
}

type channels struct {
	// listeners wait on each local channel for something to be sent.
	listeners map[*sym.Cell][]*goroutine
	// inFlight holds what is being sent on each long-lived channel.
	inFlight map[link.Node]*sym.Value
}

// Spawn runs work as a goroutine, at once and to its end.
func (m *Machine) Spawn(work func()) { m.resume(&goroutine{at: m.at, work: work}) }

func (m *Machine) resume(g *goroutine) {
	if g.running {
		return
	}
	path, lost, outer, at := m.Path, m.lost, m.goroutine, m.at
	m.goroutine, m.at, g.running = g, g.at, true
	g.work()
	m.Path, m.lost, m.goroutine, m.at, g.running = path, lost, outer, at, false
}

func (m *Machine) receive(channel *sym.Value) *sym.Value {
	return m.Transform(channel, func(channel *sym.Value) *sym.Value {
		if len(m.inFlight) > 0 && m.inFlight[m.homeOf(channel)] != nil {
			return m.inFlight[m.homeOf(channel)]
		}
		if channel.Kind != sym.Pointer {
			return m.Element(channel, m.Symbol(sym.FromLoop, ""))
		}
		m.Emit(&sym.Op{Kind: sym.Wait})
		c := channel.Cell
		if m.goroutine != nil && len(c.Entries) == 0 && !slices.Contains(m.listeners[c], m.goroutine) {
			if m.listeners == nil {
				m.listeners = map[*sym.Cell][]*goroutine{}
			}
			m.listeners[c] = append(m.listeners[c], m.goroutine)
		}
		if len(c.Entries) == 0 {
			return m.Symbol(sym.FromUnknown, c.Type.Elem()) // the sender comes later, or is not in view
		}
		var sent []*sym.Value
		for _, e := range c.Entries {
			sent = append(sent, sym.Choose(e.When, e.Value, sym.Nil))
		}
		return m.AnyOf(sent)
	})
}

// selectCase runs a select statement, whose operands start with the channels that it receives from. Any case may be taken.
func (m *Machine) selectCase(operands []*sym.Value, receives int) *sym.Value {
	results := []*sym.Value{m.Symbol(sym.FromUnknown, ir.IntType), sym.NewBool(m.Atom())}
	for _, channel := range operands[:receives] {
		results = append(results, m.receive(channel))
	}
	for sent := range slices.Chunk(operands[receives:], 2) {
		m.Under(m.Atom(), func() { m.send(sent[0], sent[1]) })
	}
	return sym.Gather(results...)
}

// send follows a delivery through a channel to the goroutines that receive from it.
func (m *Machine) send(channel, v *sym.Value) {
	if m.Representative(channel).Kind == sym.Pointer {
		m.SetEntry(channel, sym.Nil, v)
	}
	if !m.Mode.Delivers() {
		return
	}
	sent := m.Snapshot(v)
	if sent.Kind == sym.Function {
		sent = sym.Derive(m.Snapshot(sym.Gather(sent.Args...)).Spread()...) // a task holds the delivery in the variables that it captures
	}
	if !sent.From(sym.FromEvent | sym.FromPayload | sym.FromStore) {
		return
	}
	if channel = m.Representative(channel); channel.Kind == sym.Pointer {
		for _, g := range m.listeners[channel.Cell] {
			m.resume(g)
		}
	} else if home := m.homeOf(channel); home != (link.Node{}) && m.inFlight[home] == nil {
		m.handOver(home, v, sent)
	}
}

// handOver runs the functions that receive from a long-lived channel.
func (m *Machine) handOver(home link.Node, v, sent *sym.Value) {
	receivers := m.Program.Receivers(home)
	if len(receivers) == 0 && sent.From(sym.FromEvent|sym.FromPayload) {
		m.Spawn(func() {
			m.Emit(&sym.Op{Kind: sym.Publish, Text: "a channel", Value: sent, Key: sym.Nil, NoKey: logic.True, InMemory: true})
		})
	}
	if m.inFlight == nil {
		m.inFlight = map[link.Node]*sym.Value{}
	}
	m.inFlight[home] = v
	for _, fn := range receivers {
		if !m.Boundary.Active(fn) {
			m.Spawn(func() { m.Boundary.Inline(fn, nil) })
		}
	}
	delete(m.inFlight, home)
}

// homeOf names a long-lived channel.
func (m *Machine) homeOf(v *sym.Value) link.Node {
	if !v.From(sym.FromParam | sym.FromGlobal) {
		return link.Node{}
	}
	return m.Program.ChannelIn(m.NodeOf(v))
}
