package idemtest

import (
	"fmt"
	"maps"
	"net/http"
	"sync"
	"unicode/utf8"
)

const maxKeyLength = 255

// keyStore applies Stripe's rules for idempotency keys.
type keyStore struct {
	mu   sync.Mutex
	uses map[accountKey]keyUse
}

type accountKey struct{ account, key string }

type keyUse struct {
	path, params string
	answer       *response // nil while the request runs
}

// once answers a keyed POST, calling execute only if the key is new.
func (s *keyStore) once(account string, request Request, execute func() response) (answer response, replayed bool) {
	if utf8.RuneCountInString(request.Key) > maxKeyLength {
		return invalidRequest(http.StatusBadRequest, "",
			fmt.Sprintf("An idempotency key may have at most %d characters.", maxKeyLength)), false
	}
	key := accountKey{account, request.Key}
	use := keyUse{path: request.Path, params: request.Params.Encode()}

	switch first, known := s.begin(key, use); {
	case !known:
		answer := execute()
		s.finish(key, use, answer)
		return answer, false
	case first.answer == nil:
		return invalidRequest(http.StatusConflict, "idempotency_key_in_use",
			fmt.Sprintf("A request with the key %q is still running.", key.key)), false
	case first.path != use.path:
		return failure(http.StatusBadRequest, "idempotency_error", "",
			fmt.Sprintf("The key %q was first used on another endpoint, %s.", key.key, first.path)), false
	case first.params != use.params:
		return failure(http.StatusBadRequest, "idempotency_error", "",
			fmt.Sprintf("The key %q was first used with other parameters.", key.key)), false
	default:
		return *first.answer, true
	}
}

// begin returns the key's first use, or else records this one as running.
func (s *keyStore) begin(key accountKey, use keyUse) (first keyUse, known bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if first, known = s.uses[key]; !known {
		if s.uses == nil {
			s.uses = map[accountKey]keyUse{}
		}
		s.uses[key] = use
	}
	return first, known
}

func (s *keyStore) finish(key accountKey, use keyUse, answer response) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if answer.refusedEarly() {
		delete(s.uses, key)
		return
	}
	use.answer = &answer
	s.uses[key] = use
}

func (s *keyStore) expire() {
	s.mu.Lock()
	defer s.mu.Unlock()
	maps.DeleteFunc(s.uses, func(_ accountKey, use keyUse) bool { return use.answer != nil })
}
