package link

import (
	"slices"

	"github.com/idemlint/idemlint/internal/ir"
)

// This file joins the two ends of a channel that outlives a call.

// ChannelIn names the channel that a node holds, alike wherever it is passed: by the
// one place that makes it or, if there is no such place, by the field or variable that keeps it.
func (p *Program) ChannelIn(n Node) Node {
	if n.Func != nil {
		if home, ok := sharedHome(n.Func, n.Operand); ok {
			n = Node{Member: home}
		}
	}
	makers := slices.DeleteFunc(p.makersOf(n), func(maker Node) bool {
		return maker.Func == nil || !p.Underlying(maker.Func.Type(maker.Func.Def(maker.Operand).Type)).IsChannel()
	})
	if len(makers) == 1 {
		return makers[0]
	}
	return n
}

// Receivers lists the functions that receive from a channel, as ChannelIn names it.
func (p *Program) Receivers(channel Node) []*ir.Func { return p.receivers()[channel] }

func (p *Program) findReceivers() map[Node][]*ir.Func {
	receivers := map[Node][]*ir.Func{}
	for _, from := range p.receives {
		channel := p.ChannelIn(from)
		receivers[channel] = appendNew(receivers[channel], from.Func)
	}
	return receivers
}
