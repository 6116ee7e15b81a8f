package cli

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// The heap may grow by this much between collections. The default, doubling,
// collects too often while the heap is small and wastes memory when one very
// large package makes it peak.
const (
	heapHeadroom      = 96 << 20
	heapGrowthPercent = 50
)

// The collector also keeps the process within a small runner's memory. It stops
// trying when the live heap leaves too little room, since it would then never rest.
const (
	memoryGoal      = 940 << 20
	largestKeptHeap = memoryGoal * 3 / 4
)

// tuneCollector applies to the rest of the process, unless the user set GOGC or GOMEMLIMIT.
func tuneCollector() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		paceCollector()
	}
}

// paceCollector sets the goal of the next collection, and runs again after it.
func paceCollector() {
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	const smallestHeap = 4 << 20 // the runtime scales from this size at least
	live := max(sample[0].Value.Uint64(), smallestHeap)
	debug.SetGCPercent(heapGrowthPercent + int(100*heapHeadroom/live))
	if live <= largestKeptHeap {
		debug.SetMemoryLimit(memoryGoal)
	} else {
		debug.SetMemoryLimit(math.MaxInt64)
	}
	runtime.AddCleanup(new(*byte), func(struct{}) { paceCollector() }, struct{}{})
}
