package fix

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/idemlint/idemlint/internal/finding"
)

// mostKeys bounds a menu, each entry of which costs an analysis.
const mostKeys = 6

// proposeKeys keys a call on each value in scope that suits its endpoint.
func (s *typedSource) proposeKeys(f finding.Finding) (proposals []proposal) {
	call, ok := s.callAt(f.Position)
	if !ok {
		return nil
	}
	if edits := Edits(s.fset, s.file, f); len(edits) > 0 {
		proposals = append(proposals, proposal{title: certainTitle(f.Repair.Kind), edits: edits, isCertain: true})
	}
	place, ok := s.placeOfKey(call, f.Rule == "missing-key")
	if !ok {
		return proposals
	}
	resource := resourceOf(f.Subject)
	keys := suitableKeys(resource, s.valuesAt(call, place.scope))
	if len(proposals) > 0 && f.Repair.Kind == finding.KeyFromEvent {
		keys = slices.DeleteFunc(keys, func(key []value) bool { return key[0].noun == "event" })
	}
	for _, key := range keys[:min(len(keys), mostKeys)] {
		proposals = append(proposals, s.proposeKey(place, strings.TrimSuffix(resource, "s"), key))
	}
	return proposals
}

func certainTitle(kind finding.RepairKind) string {
	if kind == finding.KeyFromEvent {
		return "Key the call on the event's ID"
	}
	return "Send the key in Metadata as the idempotency key"
}

// resourceOf returns the last word of an endpoint: "refunds" for "POST /v1/charges/*/refunds".
func resourceOf(subject string) string {
	endpoint := subject[strings.LastIndex(subject, " ")+1:]
	return path.Base(strings.ReplaceAll(endpoint, "/*", ""))
}

// proposeKey starts the key with the operation, since all calls of an account share their keys.
func (s *typedSource) proposeKey(place keyPlace, operation string, key []value) proposal {
	var parts []string
	for _, v := range key {
		parts = append(parts, v.text)
	}
	var edits []analysis.TextEdit
	text, fmtName := strconv.Quote(operation+"-")+" + "+parts[0], ""
	if len(key) > 1 || !key[0].isString {
		fmtName, edits = s.needImport("fmt")
		format := strconv.Quote(operation + strings.Repeat("-%v", len(key)))
		text = fmtName + ".Sprintf(" + format + ", " + strings.Join(parts, ", ") + ")"
	}
	if place.old != nil {
		edits = append(edits, s.dropImportsOf(place.old, fmtName)...)
	}
	return proposal{title: "Key the call on " + strings.Join(parts, " and "), edits: append(edits, place.set(text)...)}
}
