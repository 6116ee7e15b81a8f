package idemtest

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"runtime/debug"
	"strings"
	"sync"
)

// Deliver delivers the event once and returns the handler's answer, unjudged.
func Deliver(t T, handler http.Handler, event Event) *httptest.ResponseRecorder {
	t.Helper()
	return deliverAll(t, handler, event, 1)[0]
}

// deliverAll signs n deliveries first and then releases them together.
func deliverAll(t T, handler http.Handler, event Event, n int) []*httptest.ResponseRecorder {
	t.Helper()
	requests := make([]*http.Request, n)
	for i := range requests {
		var err error
		if requests[i], err = event.Request(); err != nil {
			t.Fatalf("idemtest: %v", err)
		}
	}

	answers := make([]*httptest.ResponseRecorder, n)
	panics := make(chan string, n)
	start := make(chan struct{})
	var running sync.WaitGroup
	for i, request := range requests {
		answers[i] = httptest.NewRecorder()
		running.Add(1)
		go func() {
			defer running.Done()
			defer func() {
				if cause := recover(); cause != nil {
					panics <- fmt.Sprintf("%v\n%s", cause, debug.Stack())
				}
			}()
			// A real server also cancels the context when the handler returns.
			ctx, cancel := context.WithCancel(request.Context())
			defer cancel()
			<-start
			handler.ServeHTTP(answers[i], request.WithContext(ctx))
		}()
	}
	close(start)
	running.Wait()
	if len(panics) > 0 {
		t.Fatalf("idemtest: the handler panicked: %s", <-panics)
	}
	return answers
}

func accepted(answer *httptest.ResponseRecorder) bool {
	return answer.Code >= 200 && answer.Code < 300
}

func describe(answer *httptest.ResponseRecorder) string {
	body := strings.TrimSpace(answer.Body.String())
	if body == "" {
		return fmt.Sprint(answer.Code)
	}
	return fmt.Sprintf("%d %.300q", answer.Code, body)
}

// hint points to the mistakes in a test that make a sound handler refuse an event.
func hint(event Event) string {
	if builtIn, ok := asBuiltIn(event); ok {
		return "; check the event's " + builtIn.routingFields()
	}
	return ""
}
