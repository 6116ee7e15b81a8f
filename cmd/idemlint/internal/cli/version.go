package cli

import (
	"fmt"
	"runtime"
	"runtime/debug"
)

// version is the one that the go command stamped into the binary.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// versionLine names Go too: the binary cannot read code that needs a later one.
func versionLine() string {
	return fmt.Sprintf("idemlint %s, built with %s for %s/%s", version(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
