package trace

import (
	"slices"

	"github.com/idemlint/idemlint/internal/link"
	"github.com/idemlint/idemlint/internal/logic"
)

// goroutine is a go statement, kept so that it can be run again on a value that
// is sent to it later.
type goroutine struct {
	at      Place
	work    func()
	running bool
}

// spawn runs work as a goroutine, at once and to its end.
func (m *machine) spawn(work func()) { m.resume(&goroutine{at: m.here(), work: work}) }

func (m *machine) resume(g *goroutine) {
	if g.running {
		return
	}
	pc, lost, outer, instr := m.pc, m.lost, m.goroutine, m.instr
	m.goroutine, g.running = g, true
	g.work()
	m.pc, m.lost, m.goroutine, m.instr, g.running = pc, lost, outer, instr, false
}

func (m *machine) receive(channel *Value) *Value {
	return m.transform(channel, func(channel *Value) *Value {
		if sent := m.inFlight[m.homeOf(channel)]; sent != nil {
			return sent
		}
		if channel.kind != pointer {
			return m.element(channel, m.symbol(FromLoop, ""))
		}
		m.emit(&Op{Kind: Wait})
		c := channel.cell
		if m.goroutine != nil && len(c.entries) == 0 && !slices.Contains(c.listeners, m.goroutine) {
			c.listeners = append(c.listeners, m.goroutine)
		}
		var sent []*Value
		for _, e := range c.entries {
			sent = append(sent, choose(e.when, e.value, zero))
		}
		return m.anyOf(sent)
	})
}

// sendOn follows a delivery through a channel to the goroutines that receive from it.
func (m *machine) sendOn(channel, v *Value) {
	m.setEntry(channel, zero, v)
	sent := m.snapshot(v)
	if !m.Mode.delivers() || sent.Origins&(FromEvent|FromPayload|FromStore) == 0 {
		return
	}
	channel = m.likeliest(channel)
	if channel.kind == pointer {
		for _, g := range channel.cell.listeners {
			m.resume(g)
		}
		return
	}
	home := m.homeOf(channel)
	if home == (link.Node{}) || m.inFlight[home] != nil {
		return
	}
	receivers := m.program.Receivers(home)
	if len(receivers) == 0 && sent.Origins&(FromEvent|FromPayload) != 0 {
		m.spawn(func() {
			m.emit(&Op{Kind: Publish, Text: "a channel", Value: sent, Key: zero, NoKey: logic.True, InMemory: true})
		})
	}
	m.inFlight[home] = v
	for _, fn := range receivers {
		if m.active[fn] == 0 {
			m.spawn(func() { m.enter(fn, nil, nil) })
		}
	}
	delete(m.inFlight, home)
}

// home is the field or variable that a long-lived channel is kept in.
func (m *machine) homeOf(v *Value) link.Node {
	if v.kind != symbol || v.Origins&(FromParam|FromGlobal) == 0 {
		return link.Node{}
	}
	return v.Source.node
}
