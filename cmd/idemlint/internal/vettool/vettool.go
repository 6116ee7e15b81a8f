// Package vettool answers go vet's protocol. It leaves the work to
// singlechecker, and makes up for what vet's cache does not see.
package vettool

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/singlechecker"

	"github.com/idemlint/idemlint/analyzers/suite"
	"github.com/idemlint/idemlint/internal/config"
	"github.com/idemlint/idemlint/internal/driver"
	"github.com/idemlint/idemlint/internal/workspace"
)

const (
	identityFlag = "-V=full"
	listFlag     = "-flags"
)

// Invoked reports whether the arguments come from go vet or go fix.
func Invoked(args []string) bool {
	if len(args) == 0 {
		return false
	}
	last := args[len(args)-1]
	return len(args) == 1 && (last == identityFlag || last == listFlag) || strings.HasSuffix(last, "vet.cfg")
}

// Main serves one request of the go command. It returns only after an error,
// or after it has printed the tool's identity.
func Main() error {
	d := driver.New(suite.Rules(), config.Config{})
	last := &os.Args[len(os.Args)-1]
	if *last == identityFlag {
		return printIdentity(d)
	}
	if *last != listFlag {
		d.Checked = true // by printIdentity, which the go command calls first
		d.Scratch = scratchFolder(*last)
		// The process ends with its package, and most of what it allocates stays live until then.
		debug.SetGCPercent(800)
		appliesFixes := slices.Contains(os.Args, "-fix") && !slices.Contains(os.Args, "-diff")
		var err error
		if *last, err = adapt(*last, d, appliesFixes); err != nil {
			return err
		}
	}
	singlechecker.Main(errorsAsDiagnostics(suite.Analyzer(d)))
	return nil
}

// printIdentity gives the go command the ID under which it caches our results.
func printIdentity(d *driver.Driver) error {
	// The go command asks for this once, before any package, and shows what goes wrong.
	if goVersion := os.Getenv("GOVERSION"); workspace.IsNewerThanBinary(goVersion) {
		return fmt.Errorf("the go command is %s, but %s", goVersion, workspace.RebuildAdvice(goVersion))
	}
	dir, err := os.Getwd()
	if err != nil {
		return err
	}
	identity, err := d.Survey(dir)
	if err != nil {
		return err
	}
	name, err := os.Executable()
	if err != nil {
		return err
	}
	executable, err := os.Open(name)
	if err != nil {
		return err
	}
	defer func() { _ = executable.Close() }()
	hash := sha256.New()
	if _, err := io.Copy(hash, executable); err != nil {
		return err
	}
	_, err = fmt.Printf("idemlint version devel buildID=%x-%s-%s\n", hash.Sum(nil), identity.Verdicts, identity.Tests)
	return err
}

// errorsAsDiagnostics exists because the go command shows an analyzer's error
// once, and then caches the package as clean. It also keeps the other findings.
func errorsAsDiagnostics(a *analysis.Analyzer) *analysis.Analyzer {
	run := a.Run
	a.Run = func(pass *analysis.Pass) (any, error) {
		if _, err := run(pass); err != nil {
			for line := range strings.SplitSeq(err.Error(), "\n") {
				pass.Reportf(pass.Files[0].Package, "idemlint could not analyse this package: %s", line)
			}
		}
		return nil, nil
	}
	return a
}
