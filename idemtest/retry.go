package idemtest

import "slices"

// lostResponses is how often stripe-go sends one call by default. Losing that
// many responses makes the failure reach the caller.
const lostResponses = 3

// Retry runs operation while the responses to its POSTs to path get lost, then
// runs it again, as a job queue or an impatient customer would. The test fails
// unless the second run succeeds and Stripe did the work exactly once.
func (api *StripeAPI) Retry(t T, path string, operation func() error) {
	t.Helper()
	earlier := len(api.Requests())
	if !api.runLosingResponses(t, path, operation) {
		return
	}
	if err := operation(); err != nil {
		t.Errorf("idemtest: the retry after a lost response failed: %v", err)
	}
	posts := api.postsSince(earlier, path)
	if n := countExecuted(posts); n != 1 {
		var keys []string
		for _, post := range posts {
			keys = append(keys, post.Key)
		}
		t.Errorf("idemtest: POST %s took effect %d times after a lost response and a retry, want once; keys sent: %q",
			path, n, slices.Compact(keys))
	}
}

// Retry runs operation while the responses to its POSTs to path get lost, then
// runs it again. The test fails unless Paddle did the work exactly once.
//
// The second run may return an error, since code that cannot know the outcome
// is right to refuse another attempt. Pending refunds are approved between the
// runs: they hold off a repeat only until Paddle has reviewed them.
func (api *PaddleAPI) Retry(t T, path string, operation func() error) {
	t.Helper()
	earlier := len(api.Requests())
	if !api.runLosingResponses(t, path, operation) {
		return
	}
	api.ApproveRefunds()
	err := operation()
	posts := api.postsSince(earlier, path)
	switch n := countExecuted(posts); {
	case n == 0:
		t.Errorf("idemtest: POST %s never took effect: it was answered with %d, and the retry returned %v",
			path, posts[0].Status, err)
	case n > 1:
		t.Errorf("idemtest: POST %s took effect %d times after a lost response and a retry, want once; "+
			"Paddle ignores idempotency keys, so store a claim before the call, or list what exists before repeating it", path, n)
	}
}

// runLosingResponses fails the test unless the operation posted to path.
func (api *standIn) runLosingResponses(t T, path string, operation func() error) (posted bool) {
	t.Helper()
	earlier := len(api.Requests())
	api.DropResponses(path, lostResponses)
	err := operation()
	api.DropResponses(path, 0)
	if len(api.postsSince(earlier, path)) == 0 {
		t.Errorf("idemtest: the operation sent no POST %s to the stand-in (it returned %v)", path, err)
		return false
	}
	return true
}
