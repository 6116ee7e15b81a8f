#!/bin/sh
# Runs the tests of every module in the repository. It needs only Go and git.
set -eu
cd "$(dirname "$0")"

# Built ahead, so that a cold build does not count against a test's time limit.
go build -C golangci/custom-gcl -o /dev/null .

# Results are not cached, because some tests depend on the other modules' files.
# Vet is left to .ci/run: it would analyse every dependency a second time.
for module in . idemtest examples; do
	go test -C "$module" -count=1 -vet=off "$@" ./...
done
