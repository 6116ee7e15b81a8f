package workspace

import (
	"fmt"
	"go/version"
	"runtime"
)

// IsNewerThanBinary reports whether a Go version, such as "go1.27.3", is of a
// later release than the one whose type checker is built into idemlint.
func IsNewerThanBinary(goVersion string) bool {
	built := version.Lang(runtime.Version())
	return built != "" && version.Compare(version.Lang(goVersion), built) > 0
}

// RebuildAdvice says how to get an idemlint that can read code of a Go version.
func RebuildAdvice(goVersion string) string {
	if goVersion == version.Lang(goVersion) {
		goVersion += ".0" // toolchains are named after releases
	}
	return fmt.Sprintf(`this idemlint was built with %s; rebuild it from a clone: GOTOOLCHAIN=%s go install ./cmd/idemlint, or run it with "go tool idemlint"`,
		runtime.Version(), goVersion)
}
