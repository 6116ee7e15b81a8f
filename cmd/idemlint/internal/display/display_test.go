package display

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode"
)

func TestText(t *testing.T) {
	for in, want := range map[string]string{
		`plain "text", \ 支払い é`:   `plain "text", \ 支払い é`,
		"a\nb\r\tc":               `a\nb\r\tc`,
		"\x1b[2J\u009b2J\x7f":     `\x1b[2J\u009b2J\x7f`,
		"a\u202eb\u2028":          `a\u202eb\u2028`,
		"lone \x9b byte":          "lone \uFFFD byte",
		"  ::warning::x":          `  \x3a:warning::x`,
		"id::text":                "id::text",
		"x ##[group]y ##vso[z]":   `x ##\x5bgroup]y ##vso\x5bz]`,
		"\u00a0::warning::spaces": "\u00a0" + `\x3a:warning::spaces`,
	} {
		if got := Text(in); got != want {
			t.Errorf("Text(%q) = %q, want %q", in, got, want)
		}
	}
}

func TestFoldedLinesStayInert(t *testing.T) {
	for name, got := range map[string]string{
		"Lines": Lines("first\n\t::warning::x"),
		"Wrap":  Screen{Width: 12}.Wrap("first ::warning::x", 4),
	} {
		if want := "first\n    " + `\x3a:warning::x`; got != want {
			t.Errorf("%s gives %q, want %q", name, got, want)
		}
	}
}

func FuzzWriteJSON(f *testing.F) {
	f.Add("a\n::error::b ##[group] \\##[x \x1b\u009b\u202e\U000e0001 <é>")
	f.Fuzz(func(t *testing.T, s string) {
		var out strings.Builder
		if err := WriteJSON(&out, s); err != nil {
			t.Fatal(err)
		}
		var back string
		if err := json.Unmarshal([]byte(out.String()), &back); err != nil || back != string([]rune(s)) {
			t.Errorf("%q came back as %q, %v", s, back, err)
		}
		line := strings.TrimSuffix(out.String(), "\n")
		if strings.Contains(line, "##[") || strings.ContainsFunc(line, func(r rune) bool { return !unicode.IsGraphic(r) }) {
			t.Errorf("%q is not inert", line)
		}
	})
}

func TestPathsThroughALinkIntoTheRepository(t *testing.T) {
	dir := t.TempDir()
	for _, sub := range []string{"repo/.git", "repo/services/pay"} {
		if err := os.MkdirAll(filepath.Join(dir, sub), 0o777); err != nil {
			t.Fatal(err)
		}
	}
	link := filepath.Join(dir, "pay")
	if err := os.Symlink(filepath.Join(dir, "repo/services/pay"), link); err != nil {
		t.Skip(err)
	}
	paths, file := NewPaths(link), filepath.Join(link, "billing", "a.go")
	if got := paths.File(file); got != "billing/a.go" {
		t.Errorf("File = %q", got)
	}
	if got, inside := paths.InRepo(file); got != "services/pay/billing/a.go" || !inside {
		t.Errorf("InRepo = %q, %v", got, inside)
	}
}
