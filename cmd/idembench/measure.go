package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// bench is one run of idembench.
type bench struct {
	options
	scratch         string
	dir             string // of the module being measured
	table, progress io.Writer

	buildCacheFilled bool
	edits            int
}

// contender is a command to time.
type contender struct {
	name string
	args []string
	env  []string
	runs int
	// worstExit is the highest exit code that means "finished", findings or not.
	worstExit int
	// prepare, if set, runs before each run and is not timed.
	prepare func() error
}

// result holds the medians of a contender's runs.
type result struct {
	name   string
	time   time.Duration
	memory int64
	runs   int
	exit   int    // of the last run
	output string // likewise
}

func (r result) String() string {
	return fmt.Sprintf("%.2f s, %.0f MB", r.time.Seconds(), float64(r.memory)/1e6)
}

// measure takes turns among the contenders, so that a busy spell of the machine
// falls on all of them.
func (b *bench) measure(ctx context.Context, contenders ...contender) ([]result, error) {
	samples := make([][]result, len(contenders))
	for round, more := 0, true; more; round++ {
		more = false
		for i, c := range contenders {
			if round >= c.runs {
				continue
			}
			sample, err := b.runOnce(ctx, c)
			if err != nil {
				return nil, err
			}
			samples[i], more = append(samples[i], sample), true
		}
	}
	results := make([]result, len(contenders))
	for i, runs := range samples {
		results[i] = runs[len(runs)-1]
		results[i].runs = len(runs)
		results[i].time = median(runs, func(r result) time.Duration { return r.time })
		results[i].memory = median(runs, func(r result) int64 { return r.memory })
	}
	return results, nil
}

func median[T ~int64](runs []result, value func(result) T) T {
	values := make([]T, len(runs))
	for i, r := range runs {
		values[i] = value(r)
	}
	slices.Sort(values)
	return (values[len(values)/2] + values[(len(values)-1)/2]) / 2
}

func (b *bench) runOnce(ctx context.Context, c contender) (result, error) {
	if c.prepare != nil {
		if err := c.prepare(); err != nil {
			return result{}, err
		}
	}
	cmd := b.command(ctx, c.args, c.env)
	start := time.Now()
	out, err := cmd.CombinedOutput()
	elapsed := time.Since(start)
	var exit *exec.ExitError
	if err != nil && (!errors.As(err, &exit) || exit.ExitCode() < 0 || exit.ExitCode() > c.worstExit) {
		return result{}, fmt.Errorf("%s: %w\n%s", c.name, err, out[max(0, len(out)-2000):])
	}
	r := result{name: c.name, time: elapsed, memory: peakMemory(cmd.ProcessState), exit: cmd.ProcessState.ExitCode(), output: string(out)}
	_, err = fmt.Fprintf(b.progress, "  %s: %s, exit %d\n", c.name, r, r.exit)
	return r, err
}

// command runs in the module's copy, with the benchmark's own caches.
func (b *bench) command(ctx context.Context, args, env []string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, args[0], args[1:]...)
	cmd.Dir = b.dir
	cmd.Env = slices.Concat(cmd.Environ(), []string{
		"GOCACHE=" + b.cacheDir("go"),
		"IDEMLINT_CACHE=" + b.cacheDir("idemlint"),
		"STATICCHECK_CACHE=" + b.cacheDir("staticcheck"),
		"GOLANGCI_LINT_CACHE=" + b.cacheDir("golangci-lint"),
		"GOPLSCACHE=" + b.cacheDir("gopls"),
		"GOPROXY=off", // no download, nor a failed one, is timed
	}, env)
	return cmd
}

func (b *bench) cacheDir(tool string) string { return filepath.Join(b.scratch, "cache", tool) }

// emptying returns a step that empties some tools' caches.
func (b *bench) emptying(tools ...string) func() error {
	return func() (err error) {
		for _, tool := range tools {
			err = errors.Join(err, os.RemoveAll(b.cacheDir(tool)))
		}
		return err
	}
}

// locate resolves programs to absolute paths, since they run in another directory.
func locate(programs ...*string) error {
	for _, program := range programs {
		path, err := exec.LookPath(*program)
		if err != nil {
			return fmt.Errorf("%w; name it with a flag, or leave out its rows with -rows", err)
		}
		if *program, err = filepath.Abs(path); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) printHeader(titles ...string) error {
	return errors.Join(b.printRow(titles...), b.printRow(slices.Repeat([]string{"---"}, len(titles))...))
}

func (b *bench) printRow(cells ...string) error {
	_, err := fmt.Fprintf(b.table, "| %s |\n", strings.Join(cells, " | "))
	return err
}

func yesOrNo(met bool) string {
	if met {
		return "yes"
	}
	return "no"
}
