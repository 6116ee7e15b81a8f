package cli

import (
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

// tuneCollector applies to the rest of the process, unless the user set GOGC.
func tuneCollector() {
	if os.Getenv("GOGC") == "" {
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
	runtime.AddCleanup(new(*byte), func(struct{}) { paceCollector() }, struct{}{})
}
