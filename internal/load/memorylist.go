package load

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
)

// keptListing is the go command's latest answer.
type keptListing struct {
	// inputs digests the question, the files on disk and the unsaved ones.
	inputs   []byte
	packages []listed
	// isWatched means that inputs covers all that could change the answer.
	isWatched bool
}

// list asks the go command only when an edit may have changed its answer.
func (m *Memory) list(ctx context.Context, l *loader, call *listing) ([]*pkg, error) {
	call.headerOf = m.headerOnDisk
	call.overlay = m.changedHeaders(l.unsaved)
	inputs := inputsOf(call)
	if inputs != nil && m.listing != nil && bytes.Equal(inputs, m.listing.inputs) {
		return linkGraph(m.listing.packages), nil
	}
	packages, err := l.recallOrList(ctx, call)
	if err != nil {
		return nil, err
	}
	m.listing = &keptListing{inputs: inputs, isWatched: call.isWatched(packages)}
	for _, p := range packages {
		m.listing.packages = append(m.listing.packages, p.listed)
	}
	return packages, nil
}

// inputsOf returns nil if the module cannot be read in full.
func inputsOf(call *listing) []byte {
	state, err := call.readState()
	if err != nil {
		return nil
	}
	for _, path := range slices.Sorted(maps.Keys(call.overlay)) {
		state.add(path, call.overlay[path])
	}
	return fmt.Appendf(state.digest.Sum(nil), "%x", call.key())
}

func (m *Memory) headerOnDisk(path string) ([]byte, error) {
	// The copy lets go of the rest of the file.
	return m.headers.ofDisk(path, func(text []byte) []byte { return bytes.Clone(header(text)) })
}

// changedHeaders returns the headers of the unsaved Go files that the go command would list differently.
func (m *Memory) changedHeaders(unsaved Overlay) Overlay {
	changed := Overlay{}
	for path := range unsaved {
		if !isProgramFile(filepath.Base(path)) {
			continue
		}
		file, _ := m.readFile(path, unsaved) // only reading from disk can fail
		current := header(file.text)
		// A file that was only just created has no package clause, and would fail its whole package.
		if file.isNew {
			current = []byte(ignoredFile)
		}
		if onDisk, err := m.headerOnDisk(path); err != nil || !bytes.Equal(onDisk, current) {
			changed[path] = current
		}
	}
	return changed
}

const ignoredFile = "//go:build ignore\n\npackage ignored\n"
