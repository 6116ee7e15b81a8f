package main

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

// row is one situation, and what idemlint should achieve in it.
type row struct {
	name, situation, target string
	// measure returns idemlint's result, then the peers'.
	measure func(*bench, context.Context) ([]result, error)
	// judge compares idemlint with the fastest peer.
	judge func(own, peer result) (outcome string, met bool)
	// peers are the programs that it needs besides idemlint and go.
	peers func(*options) []*string
}

func noPeers(*options) []*string           { return nil }
func onlyStaticcheck(o *options) []*string { return []*string{&o.staticcheck} }

// The cold row comes first: its go vet fills the build cache for the others.
var rows = []row{
	{"cold", "Every cache empty", "50× faster", (*bench).cold, faster(50), noPeers},
	{"warm", "Build cache filled", "10× faster", (*bench).warm, faster(10), func(o *options) []*string { return []*string{&o.staticcheck, &o.gosec} }},
	{"ssa", "Build cache filled", "5× faster, 5× less memory", (*bench).againstSSA, fasterAndSmaller(5), noPeers},
	{"edit", "After a one-line edit", "3× faster", (*bench).afterEdit, faster(3), onlyStaticcheck},
	{"unchanged", "Nothing changed", "no slower", (*bench).unchanged, faster(1), onlyStaticcheck},
	{"gopls", "From an unsaved edit to diagnostics", "no slower", (*bench).againstGopls, faster(1), func(o *options) []*string { return []*string{&o.gopls} }},
	{"typing", "The language server's memory after many edits", "at most 1.1× the memory", (*bench).whileTyping, flatMemory, noPeers},
	{"vettool", "As a vettool", "at most 1.15× the time", (*bench).asVettool, atMost(1.15), noPeers},
	{"golangci", "Added to golangci-lint", "at most 1.1× the time", (*bench).inGolangci, atMost(1.1), func(o *options) []*string { return []*string{&o.golangci} }},
	{"memory", "Peak memory, cache empty", "under 1 GB", (*bench).alone, underOneGB, noPeers},
}

var rowsThatEdit = []string{"edit", "gopls", "typing"}

func rowNames() (names []string) {
	for _, r := range rows {
		names = append(names, r.name)
	}
	return names
}

// defaultRows leaves out the one that would take hours on a large module.
func defaultRows() []string {
	return slices.DeleteFunc(rowNames(), func(name string) bool { return name == "typing" })
}

func faster(times float64) func(own, peer result) (string, bool) {
	return func(own, peer result) (string, bool) {
		ratio := peer.time.Seconds() / own.time.Seconds()
		if ratio < 1 {
			return fmt.Sprintf("%.1f× slower", 1/ratio), false
		}
		return fmt.Sprintf("%.1f× faster", ratio), ratio >= times
	}
}

func fasterAndSmaller(times float64) func(own, peer result) (string, bool) {
	return func(own, peer result) (string, bool) {
		outcome, met := faster(times)(own, peer)
		ratio := float64(peer.memory) / float64(own.memory)
		return fmt.Sprintf("%s, %.1f× less memory", outcome, ratio), met && ratio >= times
	}
}

func atMost(times float64) func(own, peer result) (string, bool) {
	return func(own, peer result) (string, bool) {
		ratio := own.time.Seconds() / peer.time.Seconds()
		return fmt.Sprintf("%.2f× the time", ratio), ratio <= times
	}
}

func flatMemory(long, short result) (string, bool) {
	ratio := float64(long.memory) / float64(short.memory)
	return fmt.Sprintf("%.2f× the memory", ratio), ratio <= 1.1
}

func underOneGB(own, _ result) (string, bool) {
	return fmt.Sprintf("%.2f GB", float64(own.memory)/1e9), 0 < own.memory && own.memory < 1e9
}

// chooseRows fails before anything slow has run if a row or a program is unknown.
func (b *bench) chooseRows() ([]row, error) {
	names := strings.Split(b.rows, ",")
	for _, name := range names {
		if !slices.Contains(rowNames(), name) {
			return nil, fmt.Errorf("unknown row %q; the rows are %s", name, strings.Join(rowNames(), ", "))
		}
	}
	chosen := slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return !slices.Contains(names, r.name) })
	programs := []*string{&b.idemlint}
	for _, r := range chosen {
		programs = append(programs, r.peers(&b.options)...)
	}
	return chosen, locate(programs...)
}

func (b *bench) measureModule(ctx context.Context, module string) error {
	chosen, err := b.chooseRows()
	if err != nil {
		return err
	}
	if err := b.copyModule(ctx, module); err != nil {
		return err
	}
	if slices.ContainsFunc(chosen, func(r row) bool { return slices.Contains(rowsThatEdit, r.name) }) {
		if err := b.chooseEditFile(ctx); err != nil {
			return err
		}
	}
	if err := b.printHeader("Situation", "idemlint", "Peer", "Runs", "Result", "Target", "Met"); err != nil {
		return err
	}
	for _, r := range chosen {
		results, err := r.measure(b, ctx)
		if err != nil {
			return fmt.Errorf("row %s: %w", r.name, err)
		}
		if err := b.printRow(r.cells(results[0], results[1:])...); err != nil {
			return err
		}
	}
	return nil
}

func (r row) cells(own result, peers []result) []string {
	var fastest result
	var figures []string
	runs := fmt.Sprint(own.runs)
	for i, peer := range peers {
		if i == 0 || peer.time < fastest.time {
			fastest = peer
		}
		figures = append(figures, peer.name+": "+peer.String())
		runs += fmt.Sprint(", ", peer.runs)
	}
	outcome, met := r.judge(own, fastest)
	if own.exit > 1 {
		outcome += " (exit 2: not all was analysed)"
	}
	return []string{r.situation, own.String(), strings.Join(figures, "; "), runs, outcome, r.target, yesOrNo(met)}
}
