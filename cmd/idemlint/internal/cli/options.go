package cli

import (
	_ "embed"
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/cmd/idemlint/internal/report"
	"github.com/idemlint/idemlint/internal/finding"
)

//go:embed usage.txt
var usage string

// markdown is a format of the audit alone.
const markdown report.Format = "markdown"

type options struct {
	subcommand string
	// args are the package patterns, or the rule to explain.
	args []string

	dir, config string
	tags        []string
	noCache     bool

	format report.Format
	strict bool
	failOn finding.Level

	newFromRev, baseline, writeBaseline string
	fix, diff, version                  bool
}

func (o *options) flagSet() *flag.FlagSet {
	fs := flag.NewFlagSet("idemlint", flag.ContinueOnError)
	fs.SetOutput(io.Discard)
	// An unset variable in a CI script must not quietly turn a flag off.
	text := func(name string, value *string) {
		fs.Func(name, "", func(s string) error {
			if *value = s; s == "" || strings.HasPrefix(s, "-") {
				return errors.New("it needs a value")
			}
			return nil
		})
	}
	text("C", &o.dir)
	text("config", &o.config)
	fs.Func("tags", "", func(s string) error {
		o.tags = strings.Fields(strings.ReplaceAll(s, ",", " "))
		return nil
	})
	fs.BoolVar(&o.noCache, "no-cache", false, "")
	text("format", (*string)(&o.format))
	fs.BoolVar(&o.strict, "strict", false, "")
	text("fail-on", (*string)(&o.failOn))
	text("new-from-rev", &o.newFromRev)
	text("baseline", &o.baseline)
	text("write-baseline", &o.writeBaseline)
	fs.BoolVar(&o.fix, "fix", false, "")
	fs.BoolVar(&o.diff, "diff", false, "")
	fs.BoolVar(&o.version, "version", false, "")
	return fs
}

// parse accepts flags before, between and after the other arguments.
func (o *options) parse(args []string) error {
	o.format, o.failOn = report.Text, finding.Note
	fs := o.flagSet()
	for len(args) > 0 {
		if err := fs.Parse(args); err != nil {
			return err
		}
		if args = fs.Args(); len(args) > 0 {
			o.args, args = append(o.args, args[0]), args[1:]
		}
	}
	if len(o.args) > 0 {
		switch o.args[0] {
		case "help":
			return flag.ErrHelp
		case "version":
			o.version = true
		case "audit", "lsp", "rules", "explain":
			o.subcommand, o.args = o.args[0], o.args[1:]
		}
	}
	var given []string
	fs.Visit(func(f *flag.Flag) { given = append(given, f.Name) })
	return o.validate(given)
}

func (o *options) validate(given []string) error {
	formats := report.Formats()
	var allowed []string
	switch o.subcommand {
	case "":
		allowed = given
	case "audit":
		formats = []report.Format{report.Text, report.JSON, markdown}
		allowed = []string{"C", "config", "tags", "no-cache", "format"}
	case "lsp":
		if len(o.args) > 0 {
			return errors.New(`lsp takes no packages, since the editor says what to analyse; to check a folder named lsp, write ./lsp`)
		}
		allowed = []string{"C", "config", "tags", "no-cache", "strict", "baseline"}
	case "rules":
		if len(o.args) > 0 {
			return errors.New(`rules takes no arguments; "idemlint explain RULE" describes one`)
		}
	case "explain":
		if len(o.args) != 1 {
			return errors.New(`explain takes one rule; "idemlint rules" lists them`)
		}
	}
	for _, name := range given {
		if !slices.Contains(allowed, name) {
			return fmt.Errorf("-%s does not apply to %s", name, o.subcommand)
		}
	}
	for _, pair := range [][2]string{
		{"write-baseline", "baseline"}, {"write-baseline", "new-from-rev"}, {"write-baseline", "format"},
		{"write-baseline", "fix"}, {"write-baseline", "diff"},
	} {
		if slices.Contains(given, pair[0]) && slices.Contains(given, pair[1]) {
			return fmt.Errorf("-%s and -%s cannot be used together", pair[0], pair[1])
		}
	}
	if o.diff && o.format != report.Text {
		return fmt.Errorf("-diff prints a patch, so it cannot be used with -format %s", o.format)
	}
	return errors.Join(
		oneOf("format", o.format, formats...),
		oneOf("fail-on", o.failOn, finding.Error, finding.Warning, finding.Note))
}

func oneOf[T ~string](name string, value T, choices ...T) error {
	if slices.Contains(choices, value) {
		return nil
	}
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = string(choice)
	}
	return fmt.Errorf("-%s %q is not one of %s", name, value, strings.Join(names, ", "))
}
