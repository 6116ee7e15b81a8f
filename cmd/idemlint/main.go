// Command idemlint finds Go code that charges customers twice.
//
//	idemlint [flags] [packages]
//	go vet -vettool=$(which idemlint) [packages]
//
// Run "idemlint -help" for the flags. The exit code is 0 when there is nothing
// to report, 1 for findings, and 2 when the code could not be analysed.
package main

import (
	"fmt"
	"os"

	"github.com/idemlint/idemlint/cmd/idemlint/internal/cli"
	"github.com/idemlint/idemlint/cmd/idemlint/internal/vettool"
)

func main() {
	if !vettool.Invoked(os.Args[1:]) {
		os.Exit(cli.Main(os.Args[1:], os.Stdout, os.Stderr))
	}
	if err := vettool.Main(); err != nil {
		fmt.Fprintln(os.Stderr, "idemlint:", err)
		os.Exit(2)
	}
}
