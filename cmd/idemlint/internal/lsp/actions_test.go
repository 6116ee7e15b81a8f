package lsp

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"github.com/idemlint/idemlint/cmd/idemlint/internal/linediff"
	"github.com/idemlint/idemlint/cmd/idemlint/internal/live"
	"github.com/idemlint/idemlint/internal/golden"
)

// applied makes an action's edits, which are in order and replace whole lines.
func applied(text string, action protocol.CodeAction) string {
	for _, edits := range action.Edit.Changes {
		for _, edit := range slices.Backward(edits) {
			text = text[:offsetOf([]byte(text), edit.Range.Start)] + edit.NewText + text[offsetOf([]byte(text), edit.Range.End):]
		}
	}
	return text
}

func changedLines(before, after string) (patch string) {
	oldLines, newLines := linediff.Lines([]byte(before)), linediff.Lines([]byte(after))
	for _, h := range linediff.Hunks(oldLines, newLines) {
		for _, line := range oldLines[h.OldStart:h.OldEnd] {
			patch += "\t-" + line
		}
		for _, line := range newLines[h.NewStart:h.NewEnd] {
			patch += "\t+" + line
		}
	}
	return patch
}

func rulesIn(findings []string) (rules []string) {
	for _, f := range findings {
		rules = append(rules, f[strings.Index(f, " ")+1:])
	}
	slices.Sort(rules)
	return rules
}

// TestEveryActionCompilesAndMends applies each action for each finding, lints again, and compiles the outcome.
func TestEveryActionCompilesAndMends(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"keys", "errors"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := newFolder(t)
			unpack(t, name, dir)
			e := startEditor(t, dir, live.Settings{})
			files, err := filepath.Glob(e.path("*/*.go"))
			must(t, err)
			var transcript strings.Builder
			for _, file := range files {
				tryActionsIn(e, strings.TrimPrefix(filepath.ToSlash(file[len(dir):]), "/"), &transcript)
			}
			golden.Check(t, name+".golden", transcript.String())

			outcomes, err := filepath.Glob(e.path("_mended/*"))
			must(t, err)
			build := exec.Command("go", append([]string{"build", "-C", dir}, outcomes...)...)
			if out, err := build.CombinedOutput(); err != nil {
				t.Errorf("%v\n%s", err, out)
			}
		})
	}
}

// tryActionsIn leaves each outcome as a package in _mended, where patterns do not look.
func tryActionsIn(e *testEditor, name string, transcript *strings.Builder) {
	e.open(name)
	defer e.close(name)
	original, before := e.buffers[name], rulesIn(e.findings())
	for _, d := range e.published(name).Diagnostics {
		line, _ := lineOf([]byte(original), int(d.Range.Start.Line))
		fmt.Fprintf(transcript, "%s: %s: %s\n", name, d.Code, strings.TrimSpace(line))
		mended := slices.Index(before, fmt.Sprint(d.Code))
		want := slices.Delete(slices.Clone(before), mended, mended+1)
		for _, action := range e.actions(name, d.Range) {
			if action.Diagnostics[0].Code != d.Code {
				continue
			}
			after := applied(original, action)
			fmt.Fprintf(transcript, "  %s%s\n%s", action.Title, map[bool]string{true: " (preferred)"}[*action.IsPreferred], changedLines(original, after))
			e.setText(name, after)
			if got := rulesIn(e.findings()); !slices.Equal(got, want) {
				e.t.Errorf("%s: after %q there are %q, want %q", name, action.Title, got, want)
			}
			e.setText(name, original)

			outcome := e.path(fmt.Sprint("_mended/p", transcript.Len()))
			must(e.t, os.MkdirAll(outcome, 0o777))
			must(e.t, os.WriteFile(filepath.Join(outcome, "mended.go"), []byte(after), 0o666))
		}
		transcript.WriteString("\n")
	}
}

func TestActionsKeepLineEndings(t *testing.T) {
	t.Parallel()
	e := editShop(t)
	text := byteOrderMark + strings.ReplaceAll(e.read(refundFile), "\n", "\r\n")
	e.openWith(refundFile, text)
	var got []string
	for _, action := range e.actions(refundFile, e.find(refundFile, refundCall)) {
		got = append(got, changedLines(text, applied(text, action)))
	}
	want := []string{"\t+\tparams.SetIdempotencyKey(\"refund-\" + r.ID)\r\n", "\t+\t//idemlint:ignore missing-key TODO: say why this is safe\r\n"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOnlyAnIgnoreIsOfferedInAPackageThatDoesNotCompile(t *testing.T) {
	t.Parallel()
	e := editShop(t)
	e.openWith(refundFile, e.read(refundFile)+"func unfinished() {\n")
	if actions := e.actions(refundFile, e.find(refundFile, refundCall)); len(actions) != 1 || !strings.HasPrefix(actions[0].Title, "Ignore") {
		t.Errorf("got %+v", actions)
	}
}
