// Idembench times idemlint beside its peers and prints a Markdown table.
//
//	idembench [flags] MODULE_DIR
//	idembench [flags] -scale N
//
// It works on a copy of the module, with caches of its own. See
// docs/performance.md for what each row measures.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
)

type options struct {
	idemlint, staticcheck, gosec, golangci, gopls string

	rows           string
	runs, slowRuns int
	typedEdits     int
	editFile       string
	scale          int
}

func main() {
	runAsPeer()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	if err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "idembench:", err)
		os.Exit(2)
	}
}

func run(ctx context.Context, args []string, table, progress io.Writer) (err error) {
	var o options
	flags := flag.NewFlagSet("idembench", flag.ContinueOnError)
	flags.SetOutput(progress)
	flags.StringVar(&o.idemlint, "idemlint", "idemlint", "the `program` to measure")
	flags.StringVar(&o.staticcheck, "staticcheck", "staticcheck", "staticcheck's `program`")
	flags.StringVar(&o.gosec, "gosec", "gosec", "gosec's `program`")
	flags.StringVar(&o.golangci, "golangci-lint", "custom-gcl", "a golangci-lint `program` built with the idemlint plugin")
	flags.StringVar(&o.gopls, "gopls", "gopls", "gopls's `program`")
	flags.StringVar(&o.rows, "rows", strings.Join(defaultRows(), ","), "the `rows` to measure; there is also typing")
	flags.IntVar(&o.runs, "runs", 5, "`count` of runs of a command that takes seconds")
	flags.IntVar(&o.slowRuns, "slow-runs", 3, "`count` of runs of a command that may take minutes")
	flags.IntVar(&o.typedEdits, "edits", 1000, "`count` of edits in the shorter session of the typing row")
	flags.StringVar(&o.editFile, "edit", "", "the `file` that the edit, gopls and typing rows change, relative to the module (default: the one that uses a payment SDK most)")
	flags.IntVar(&o.scale, "scale", 0, "instead of a module, measure generated programs of this `size` and ten times it")
	if err := flags.Parse(args); err != nil {
		return err
	}
	switch {
	case o.runs < 1 || o.slowRuns < 1 || o.typedEdits < 1 || o.scale < 0:
		return errors.New("-runs, -slow-runs, -edits and -scale must be positive")
	case o.scale == 0 && flags.NArg() != 1 || o.scale > 0 && flags.NArg() != 0:
		return errors.New("give the directory of one module, or -scale; see -help")
	}

	scratch, err := os.MkdirTemp("", "idembench")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	b := &bench{options: o, scratch: scratch, table: table, progress: progress}
	if o.scale > 0 {
		return b.measureScaling(ctx)
	}
	return b.measureModule(ctx, flags.Arg(0))
}
