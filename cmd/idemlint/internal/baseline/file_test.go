package baseline

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/idemlint/idemlint/internal/finding"
)

// frozen reads a file as one format version has it. Users have committed such files: never edit them.
func frozen(t testing.TB, name string) string {
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

const (
	refundFunc  = "example.com/shop/billing.Service.Refund"
	handlerFunc = "example.com/shop/hooks.Handle"
)

func TestVersion1AlwaysLoads(t *testing.T) {
	want := Baseline{
		{File: "/shop/billing/refund.go", Function: refundFunc, Rule: "missing-key", Subject: "POST /v1/refunds", Level: finding.Error, Count: 2, FromVersion1: true},
		{File: "/shop/hooks/stripe.go", Rule: "bad-ignore", Level: finding.Warning, Count: 1, FromVersion1: true},
		{File: "/shop/hooks/stripe.go", Function: handlerFunc, Rule: "webhook-dedupe", Subject: "increment wallets", Level: finding.Error, Count: 1, FromVersion1: true},
	}
	checkLoads(t, frozen(t, "v1.json"), want)
}

func TestVersion2AlwaysLoads(t *testing.T) {
	want := Baseline{
		{File: "/shop/billing/refund.go", Function: refundFunc, Rule: "missing-key", Subject: "POST /v1/refunds", Level: finding.Error, Count: 2, Retried: true, Shape: "4f722de2", Peers: 2},
		{File: "/shop/hooks/stripe.go", Rule: "bad-ignore", Level: finding.Warning, Count: 1, FromVersion1: true},
		{File: "/shop/hooks/stripe.go", Function: handlerFunc, Rule: "webhook-dedupe", Subject: "increment wallets", Level: finding.Error, Count: 1, Events: "charge.succeeded invoice.paid", Entries: 1},
	}
	text := frozen(t, "v2.json")
	checkLoads(t, text, want)

	slices.Reverse(want)
	if got, err := want.encode("/shop"); err != nil || string(got) != text {
		t.Errorf("the written form changed, which needs a new version:\n%s%v", got, err)
	}
}

// checkLoads reads a file in each way that editors save it.
func checkLoads(t *testing.T, text string, want Baseline) {
	t.Helper()
	wide, err := binary.Append(nil, binary.LittleEndian, utf16.Encode([]rune("\uFEFF"+text)))
	if err != nil {
		t.Fatal(err)
	}
	for name, saved := range map[string]string{
		"as written": text,
		"CRLF":       strings.ReplaceAll(text, "\n", "\r\n"),
		"BOM":        "\uFEFF" + text,
		"UTF-16":     string(wide),
		"one line":   strings.ReplaceAll(text, "\n", ""),
	} {
		if got, err := decode([]byte(saved), "/shop"); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestDamagedFilesAreRefused(t *testing.T) {
	text := frozen(t, "v1.json")
	edit := func(old, replacement string) string { return strings.Replace(text, old, replacement, 1) }
	for _, tc := range []struct{ text, want string }{
		{" \n", "empty"},
		{text[:len(text)/2], "line 5: unexpected end"},
		{text + "{}", "after top-level value"},
		{edit(`    {"file":"hooks`, "<<<<<<< HEAD\n"), "line 5: invalid character '<'"},
		{"[]", "unexpected array"},
		{"null", `"version" is missing`},
		{`{"findings": []}`, `"version" is missing`},
		{`{"version": 1}`, `"findings" is missing`},
		{`{"version": 3, "findings": {"a": 1}}`, "version 3, and this idemlint reads up to 2; upgrade"},
		{edit(`"count":2`, `"count":"2"`), "line 4: unexpected string"},
		{edit(`"count":2`, `"count":0`), `entry 1: "count"`},
		{edit(`"count":2`, `"cuont":2`), `unknown field "cuont"`},
		{edit(`"warning"`, `"off"`), `entry 2: "level" is "off"`},
		{edit(`"rule":"bad-ignore",`, ""), `entry 2: "rule" is missing`},
		{edit(`"billing/refund.go"`, `""`), `entry 1: "file" is missing`},
	} {
		if _, err := decode([]byte(tc.text), "/shop"); err == nil || !strings.Contains(err.Error(), tc.want) {
			t.Errorf("got %v, want %q, for:\n%s", err, tc.want, tc.text)
		}
	}
}

func TestWriteReplacesTheFileBehindALink(t *testing.T) {
	dir := t.TempDir()
	target, link := filepath.Join(dir, "target.json"), filepath.Join(dir, "link.json")
	if err := os.WriteFile(target, []byte("old"), 0o640); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(target, link); err != nil {
		t.Skip(err)
	}
	run := Run{Findings: []finding.Finding{{
		Position: finding.Position{File: filepath.Join(dir, "a.go")}, Rule: "r", Level: finding.Error, Subject: "not UTF-8: \xff",
	}}}
	if err := Of(run.Findings).Write(link); err != nil {
		t.Fatal(err)
	}
	got, err := Read(target)
	if err != nil || !got.Compare(run).Known[0] {
		t.Errorf("read back %v, %v", got, err)
	}
	if info, err := os.Stat(target); err != nil || info.Mode().Perm() != 0o640 {
		t.Errorf("permissions were not kept: %v, %v", info, err)
	}
	if files, _ := os.ReadDir(dir); len(files) != 2 {
		t.Errorf("left behind: %v", files)
	}
}

func FuzzDecode(f *testing.F) {
	text := frozen(f, "v2.json")
	for _, seed := range []string{text, "\uFEFF" + text, text[:90], `{"version":1,"findings":[]}`, `{"version":1,"findings":[null]}`, "\xff\xfe{\x00"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		first, err := decode(data, "/shop")
		if err != nil {
			return
		}
		written, err := first.encode("/shop")
		if err != nil {
			t.Fatal(err)
		}
		second, err := decode(written, "/shop")
		slices.SortFunc(first, compareEntries)
		slices.SortFunc(second, compareEntries)
		if err != nil || !slices.Equal(first, second) {
			t.Fatalf("%v came back as %v, %v", first, second, err)
		}
	})
}
