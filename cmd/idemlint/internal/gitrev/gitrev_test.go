package gitrev

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// scratch runs a shell script in a new repository, and returns its folder. In
// the script, "put FILE TEXT" writes a file and "commit" commits everything.
func scratch(t *testing.T, script string) string {
	t.Helper()
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GOWORK", "")
	dir := filepath.Join(t.TempDir(), "a repo")
	cmd := exec.Command("sh", "-ec", `
		git() { command git -c user.name=test -c user.email=test@example.com -c protocol.file.allow=always "$@"; }
		put() { mkdir -p "$(dirname "$1")"; printf "$2" >"$1"; }
		commit() { git add -A; git commit -q --allow-empty -m "${1:-change}"; }
		git init -q -b main "$0"; cd "$0"
		`+script, dir)
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return dir
}

func exportAt(t *testing.T, moduleDir, rev string) *Tree {
	t.Helper()
	base, err := Find(t.Context(), moduleDir, rev)
	if err != nil {
		t.Fatal(err)
	}
	tree, err := base.Export(t.Context(), moduleDir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := tree.Remove(); err != nil || exists(tree.root.Name()) {
			t.Errorf("the copy was not removed: %v", err)
		}
	})
	return tree
}

func wantFile(t *testing.T, tree *Tree, name, want string) {
	t.Helper()
	if got, err := os.ReadFile(filepath.Join(tree.ModuleDir, name)); err != nil || string(got) != want {
		t.Errorf("%s holds %q, %v; want %q", name, got, err, want)
	}
}

const module = `put go.mod 'module m\n'; put a.go 'package a'; `

func TestFindSaysWhatToDo(t *testing.T) {
	const forked = `commit; commit two; git checkout -qb feature; commit three; commit four; git checkout -q main; commit five; `
	const clone = `git clone -q -b feature "file://$PWD" ../clone `
	for _, tc := range []struct{ name, script, dir, rev, want string }{
		{"no repository", "rm -rf .git", ".", "main", "needs a git repository"},
		{"unknown", "commit", ".", "nope", `unknown revision "nope"`},
		{"a range", "commit; commit", ".", "HEAD~1..HEAD", "unknown revision"},
		{"an exclusion", "commit", ".", "^HEAD", "unknown revision"},
		{"unrelated", "commit; git checkout -q --orphan other; commit other", ".", "main", "share no history"},
		{"shallow, one branch", forked + clone + "--depth 1", "../clone", "origin/main", "git fetch --unshallow"},
		{"shallow, both branches", forked + clone + "--depth 1 --no-single-branch", "../clone", "origin/main", "does not reach the merge base"},
		{"shallow, deep enough", forked + clone + "--depth 3 --no-single-branch", "../clone", "origin/main", ""},
		{"before the first commit", "", ".", "HEAD", ""},
	} {
		t.Run(tc.name, func(t *testing.T) {
			_, err := Find(t.Context(), filepath.Join(scratch(t, tc.script), tc.dir), tc.rev)
			if (err == nil) != (tc.want == "") || err != nil && !strings.Contains(err.Error(), tc.want) {
				t.Errorf("got %v, want %q", err, tc.want)
			}
		})
	}
}

func TestExportIsTheMergeBaseAsCommitted(t *testing.T) {
	dir := scratch(t, `
		git init -q ../lib; (cd ../lib; put lib.go old; commit; put lib.go new; commit)
		git submodule -q add ../lib lib; git -C lib checkout -q HEAD~1
		`+module+`put .gitattributes 'kept.go export-ignore\nsubst.go export-subst\n'
		put kept.go kept; put subst.go '$Format:x$'; put 'ü b/"c".go' odd; put empty.go ''; ln -s kept.go link.go; commit
		git checkout -qb feature; git checkout -q main; put a.go later; commit
		git checkout -q feature; git -C lib checkout -q -; put a.go mine; commit; put a.go unsaved`)
	tree := exportAt(t, dir, "main")
	for name, want := range map[string]string{
		"a.go": "package a", "kept.go": "kept", "subst.go": "$Format:x$", `ü b/"c".go`: "odd", "empty.go": "", "link.go": "kept", "lib/lib.go": "old",
	} {
		wantFile(t, tree, name, want)
	}
}

func TestTodayFollowsRenamesAndLinks(t *testing.T) {
	dir := scratch(t, `mkdir svc; cd svc; `+module+`commit; git mv a.go b.go; ln -s "$PWD" ../../link`)
	link := filepath.Join(dir, "..", "link")
	tree := exportAt(t, link, "HEAD")
	if got, want := tree.Today(filepath.Join(tree.ModuleDir, "a.go")), filepath.Join(link, "b.go"); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestTheModuleAtTheBase(t *testing.T) {
	for _, tc := range []struct{ name, script, want string }{
		{"moved", `mkdir old; (cd old; ` + module + `); commit; mv old svc`, "old"},
		{"split off", module + `put svc/b.go b; commit; put svc/go.mod 'module m/svc\n'`, "a repo"},
		{"new", module + `commit; put svc/go.mod 'module other\n'`, "."},
		{"had no code", `put svc/go.mod 'module m\n'; commit`, "."},
	} {
		t.Run(tc.name, func(t *testing.T) {
			tree := exportAt(t, filepath.Join(scratch(t, tc.script), "svc"), "HEAD")
			if filepath.Base(tree.ModuleDir) != tc.want {
				t.Errorf("got %q, want one that ends in %q", tree.ModuleDir, tc.want)
			}
		})
	}
}

func TestReplacementsInsideAndOutside(t *testing.T) {
	dir := scratch(t, `
		put svc/go.mod 'module m\nreplace in => ../in\nreplace out => ../../out\n'; put svc/a.go a
		put in/in.go old; put ../out/out.go outside; commit; put in/in.go new`)
	tree := exportAt(t, filepath.Join(dir, "svc"), "HEAD")
	wantFile(t, tree, "../in/in.go", "old")
	wantFile(t, tree, "../../out/out.go", "outside")
}

func TestWorkspaceAtTheBase(t *testing.T) {
	const work = `put go.work 'use .\n'; `
	for _, tc := range []struct{ name, script, env, want string }{
		{"none", "commit", "", ""},
		{"committed", work + `commit; put go.work 'use (\n.\n)\n'`, "", "use .\n"},
		{"turned off", work + "commit", "off", ""},
		{"added by the change", "commit; " + work + "git add go.work", "", ""},
		{"deleted by the change", work + "commit; rm go.work", "", "use .\n"},
		{"not in git", "commit; " + work, "", "use .\n"},
		{"above the repository", `commit; put ../go.work 'use "./a repo"\n'`, "", "use \"./a repo\"\n"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			dir := scratch(t, module+tc.script)
			t.Setenv("GOWORK", tc.env)
			tree := exportAt(t, dir, "HEAD")
			got, _ := os.ReadFile(tree.GoWork)
			if string(got) != tc.want || tree.GoWork != "off" && !tree.Holds(tree.GoWork) {
				t.Errorf("GOWORK is %s, holding %q; want %q", tree.GoWork, got, tc.want)
			}
		})
	}
}

func TestInAHookOfALinkedWorkTree(t *testing.T) {
	dir := scratch(t, `mkdir svc; (cd svc; `+module+`); commit; git worktree add -q ../linked`)
	t.Setenv("GIT_DIR", filepath.Join(dir, ".git", "worktrees", "linked"))
	t.Setenv("GIT_INDEX_FILE", "index.lock")
	wantFile(t, exportAt(t, filepath.Join(dir, "..", "linked", "svc"), "HEAD"), "a.go", "package a")
}
