package report

import (
	"os"
	"strings"
	"unicode/utf16"

	"github.com/idemlint/idemlint/internal/finding"
)

// sources holds the lines of the files read so far.
type sources map[string][]string

// split returns p's line, cut at p's column. It fails for a place that a //line
// directive invented, or a file that has changed since the analysis.
func (s sources) split(p finding.Position) (before, after string, ok bool) {
	lines, seen := s[p.File]
	if !seen {
		if data, err := os.ReadFile(p.File); err == nil {
			lines = strings.Split(string(data), "\n")
		}
		s[p.File] = lines
	}
	if p.Line < 1 || p.Line > len(lines) {
		return "", "", false
	}
	line := strings.TrimSuffix(lines[p.Line-1], "\r")
	if p.Column < 1 || p.Column > len(line) {
		return "", "", false
	}
	return strings.TrimPrefix(line[:p.Column-1], "\uFEFF"), line[p.Column-1:], true
}

// editorColumn counts in UTF-16 units, as code hosts do, where Go counts bytes.
func (s sources) editorColumn(p finding.Position) int {
	before, _, ok := s.split(p)
	if !ok {
		return p.Column
	}
	return 1 + len(utf16.Encode([]rune(before)))
}
