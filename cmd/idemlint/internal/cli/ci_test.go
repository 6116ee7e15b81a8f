package cli

import (
	"maps"
	"os"
	"regexp"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
	"go.yaml.in/yaml/v3"
)

// These transcript commands run the shell parts of the CI files that we ship,
// as they are written. Steps that need the CI service itself are left out.

type ciStep struct {
	Run, Uses string
	Dir       string `yaml:"working-directory"`
	Env, With map[string]string
}

func readYAML[T any](ts *testscript.TestScript, file string) (v T) {
	ts.Check(yaml.Unmarshal([]byte(ts.ReadFile(file)), &v))
	return v
}

// workflow CODE FILE [INPUT=VALUE...] runs a GitHub workflow's idemlint job for
// a pull request to main, and checks the exit code of its last step.
func workflow(ts *testscript.TestScript, _ bool, args []string) {
	context := map[string]string{"vars.IDEMLINT_GIT_URL": ts.Getenv("IDEMLINT_GIT_URL"), "github.base_ref": "main"}
	jobs := readYAML[struct {
		Jobs map[string]struct{ Steps []ciStep }
	}](ts, args[1]).Jobs
	var last error
	for _, step := range jobs["idemlint"].Steps {
		switch {
		case step.Run != "":
			ts.Check(runStep(ts, step, context))
		case strings.HasPrefix(step.Uses, "./"):
			for _, override := range args[2:] {
				name, value, _ := strings.Cut(override, "=")
				step.With[name] = value
			}
			last = runAction(ts, step, context)
			ts.Check(os.RemoveAll(ts.MkAbs(step.Uses)))
		}
	}
	wantExit(ts, args[0], last)
}

func runAction(ts *testscript.TestScript, use ciStep, outer map[string]string) (last error) {
	action := readYAML[struct {
		Inputs map[string]struct{ Default string }
		Runs   struct{ Steps []ciStep }
	}](ts, use.Uses+"/action.yml")
	context := maps.Clone(outer)
	for name, input := range action.Inputs {
		context["inputs."+name] = input.Default
	}
	for name, value := range use.With {
		if _, ok := action.Inputs[name]; !ok {
			ts.Fatalf("the action has no input %s", name)
		}
		context["inputs."+name] = expand(ts, value, outer)
	}
	ts.Setenv("GITHUB_ACTION_PATH", ts.MkAbs(use.Uses))
	for _, step := range action.Runs.Steps {
		ts.Check(last)
		last = runStep(ts, step, context)
	}
	return last
}

func runStep(ts *testscript.TestScript, step ciStep, context map[string]string) error {
	if strings.Contains(step.Run, "${{") {
		ts.Fatalf("an expression in a script would be run as code: %s", step.Run)
	}
	args := []string{"STEP_DIR=" + ts.MkAbs(expand(ts, step.Dir, context))}
	for name, value := range step.Env {
		args = append(args, name+"="+expand(ts, value, context))
	}
	return ts.Exec("env", append(args, "bash", "-eo", "pipefail", "-c", `cd "$STEP_DIR"; `+step.Run)...)
}

var expression = regexp.MustCompile(`\$\{\{ .*? \}\}`)

func expand(ts *testscript.TestScript, text string, context map[string]string) string {
	return expression.ReplaceAllStringFunc(text, func(e string) string {
		value, ok := context[strings.Trim(e, "${ }")]
		if !ok {
			ts.Fatalf("unknown expression %s", e)
		}
		return value
	})
}

// gitlab-job CODE FILE runs the idemlint job, and checks that it leaves its report.
func gitlabJob(ts *testscript.TestScript, _ bool, args []string) {
	job := readYAML[map[string]struct {
		Script    []string
		Artifacts struct{ Reports struct{ Codequality string } }
	}](ts, args[1])["idemlint"]
	wantExit(ts, args[0], ts.Exec("bash", "-eo", "pipefail", "-c", strings.Join(job.Script, "\n")))
	ts.ReadFile(job.Artifacts.Reports.Codequality)
}

// install-hook FILE makes the command in a .pre-commit-hooks.yaml git's pre-commit hook.
func installHook(ts *testscript.TestScript, _ bool, args []string) {
	hook := readYAML[[]struct {
		Entry string
		Args  []string
	}](ts, args[0])[0]
	script := "#!/bin/sh\nexec " + hook.Entry + " " + strings.Join(hook.Args, " ") + "\n"
	ts.Check(os.MkdirAll(ts.MkAbs(".git/hooks"), 0o777))
	ts.Check(os.WriteFile(ts.MkAbs(".git/hooks/pre-commit"), []byte(script), 0o777))
}
