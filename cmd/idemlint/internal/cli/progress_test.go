package cli

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestProgressShowsOnlyOnLongRunsAndIsErased(t *testing.T) {
	for duration, want := range map[time.Duration]string{
		progressDelay / 2:                    "",
		progressDelay + progressInterval*3/2: "\rbase: reading (1s)\rbase: reading (1s)\r                  \r",
	} {
		synctest.Test(t, func(t *testing.T) {
			var out strings.Builder
			p := startProgress(&out, "")
			p.set("reading")
			p.wg.Go(func() { p.show(&out, "base: ", 80) })
			time.Sleep(duration)
			p.stop()
			if out.String() != want {
				t.Errorf("after %s: got %q, want %q", duration, out.String(), want)
			}
		})
	}
}
