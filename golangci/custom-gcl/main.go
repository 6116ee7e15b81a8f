// Command custom-gcl is golangci-lint with the idemlint plugin. It is what
// "golangci-lint custom" produces, built from the module proxy instead of a clone.
package main

import (
	"fmt"
	"os"
	"runtime"

	"github.com/golangci/golangci-lint/v2/pkg/commands"
	"github.com/golangci/golangci-lint/v2/pkg/exitcodes"

	_ "github.com/idemlint/idemlint/golangci"
)

func main() {
	// With this version golangci-lint keys its cache on the executable's
	// content. With a release number, a rebuilt plugin would get stale results.
	if err := commands.Execute(commands.BuildInfo{Version: "(devel)", GoVersion: runtime.Version()}); err != nil {
		fmt.Fprintln(os.Stderr, "custom-gcl:", err)
		os.Exit(exitcodes.Failure)
	}
}
