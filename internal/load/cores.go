package load

import (
	"context"
	"slices"
	"sync"
)

// This file shares the cores out among the steps.

// walk visits every package, one per core at a time, each after the packages
// that after names for it. Once ctx is done it visits no more.
func (l *loader) walk(ctx context.Context, after func(*pkg) []*pkg, visit func(*pkg)) {
	done := make(map[*pkg]chan struct{}, len(l.packages))
	for _, p := range l.packages {
		done[p] = make(chan struct{})
	}
	var group sync.WaitGroup
	for _, p := range l.packages {
		group.Go(func() {
			defer close(done[p])
			for _, earlier := range after(p) {
				<-done[earlier]
			}
			l.cores <- struct{}{}
			defer func() { <-l.cores }()
			if ctx.Err() == nil {
				visit(p)
			}
		})
	}
	group.Wait()
}

// task is work on one package, whose time follows its size.
type task struct {
	size int
	run  func()
}

// runLargestFirst runs the tasks, one per core at a time, until the channel is closed. It takes the
// largest of those that have come, so that no core is left alone with one at the end.
func (l *loader) runLargestFirst(ctx context.Context, ready <-chan task) {
	var group sync.WaitGroup
	var waiting []task // by size
	add := func(t task) {
		i, _ := slices.BinarySearchFunc(waiting, t.size, func(other task, size int) int { return other.size - size })
		waiting = slices.Insert(waiting, i, t)
	}
	for first := range ready {
		for add(first); len(waiting) > 0 && ctx.Err() == nil; {
			l.cores <- struct{}{}
			for len(ready) > 0 {
				add(<-ready)
			}
			largest := waiting[len(waiting)-1]
			waiting = waiting[:len(waiting)-1]
			group.Go(func() {
				defer func() { <-l.cores }()
				largest.run()
			})
		}
	}
	group.Wait()
}
