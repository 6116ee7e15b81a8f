package catalog

import (
	"slices"
	"strings"
)

// Unversioned removes major versions from an import path or a name in it:
// "/v76" and gopkg.in's ".v2".
func Unversioned(name string) string {
	for at := 1; at < len(name)-1; at++ {
		if name[at] != 'v' || name[at-1] != '/' && (name[at-1] != '.' || !strings.HasPrefix(name, "gopkg.in/")) {
			continue
		}
		end := at + 1
		for end < len(name) && '0' <= name[end] && name[end] <= '9' {
			end++
		}
		isMajor := end > at+1 && (name[at:end] != "v1" || name[at-1] == '.')
		if isMajor && (end == len(name) || name[end] == '/' || name[end] == '.') {
			name = name[:at-1] + name[end:]
			at--
		}
	}
	return name
}

// expand spells out every alternative of a name with braces.
func expand(name string) []string {
	before, rest, found := strings.Cut(name, "{")
	if !found {
		return []string{name}
	}
	choices, after, _ := strings.Cut(rest, "}")
	var names []string
	for choice := range strings.SplitSeq(choices, ",") {
		for _, tail := range expand(after) {
			names = append(names, before+strings.TrimSpace(choice)+tail)
		}
	}
	return names
}

// patterns lists the names that match id, the most exact first.
func patterns(id string) []string {
	base := strings.LastIndexByte(id, '/')
	member := strings.LastIndexByte(id, '.')
	if member <= base {
		return []string{id}
	}
	owner := strings.LastIndexByte(id[:member], '.')
	if owner <= base {
		return []string{id, id[:member] + ".*"}
	}
	return []string{id, id[:owner] + ".*" + id[member:], id[:member] + ".*", id[:owner] + ".*.*"}
}

func lookup[T any](entries map[string]*T, id string) *T {
	for _, pattern := range patterns(id) {
		if entry := entries[pattern]; entry != nil {
			return entry
		}
	}
	return nil
}

// Matcher returns a test for the IDs that a name pattern covers.
func Matcher(name string) func(id string) bool {
	wanted := expand(name)
	for i := range wanted {
		wanted[i] = Unversioned(wanted[i])
	}
	return func(id string) bool {
		return slices.ContainsFunc(patterns(Unversioned(id)), func(p string) bool { return slices.Contains(wanted, p) })
	}
}
