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
	uses map[scopedKey]keyUse
}

// scopedKey is a key within one account and one version of the API.
type scopedKey struct {
	account, key string
	isV2         bool
}

type keyUse struct {
	path, params string
	answer       *response // nil while the request runs
}

// once answers a keyed POST, calling execute only if the key is new.
func (s *keyStore) once(request stripeRequest, execute func() response) (answer response, replayed bool) {
	if utf8.RuneCountInString(request.Key) > maxKeyLength {
		return invalidRequest(http.StatusBadRequest, "",
			fmt.Sprintf("An idempotency key may have at most %d characters.", maxKeyLength)), false
	}
	key := scopedKey{request.account, request.Key, request.isV2}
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
		return key.misused("on another endpoint, " + first.path), false
	case first.params != use.params:
		return key.misused("with other parameters"), false
	default:
		return *first.answer, true
	}
}

func (k scopedKey) misused(how string) response {
	message := fmt.Sprintf("The key %q was first used %s.", k.key, how)
	if k.isV2 {
		return stripeError{Code: "idempotency_error", Message: message}.withStatus(http.StatusConflict)
	}
	return failure(http.StatusBadRequest, "idempotency_error", "", message)
}

// keeps says whether a retry gets this answer again. Version 2 runs failed work anew.
func (k scopedKey) keeps(answer response) bool {
	if k.isV2 {
		return answer.succeeded()
	}
	return !answer.refusedEarly()
}

// begin returns the key's first use, or else records this one as running.
func (s *keyStore) begin(key scopedKey, use keyUse) (first keyUse, known bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if first, known = s.uses[key]; !known {
		if s.uses == nil {
			s.uses = map[scopedKey]keyUse{}
		}
		s.uses[key] = use
	}
	return first, known
}

func (s *keyStore) finish(key scopedKey, use keyUse, answer response) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !key.keeps(answer) {
		delete(s.uses, key)
		return
	}
	use.answer = &answer
	s.uses[key] = use
}

func (s *keyStore) expireV1() {
	s.mu.Lock()
	defer s.mu.Unlock()
	maps.DeleteFunc(s.uses, func(key scopedKey, use keyUse) bool { return !key.isV2 && use.answer != nil })
}
