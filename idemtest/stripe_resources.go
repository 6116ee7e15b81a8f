package idemtest

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"
)

// resources holds the stand-in's objects and answers its built-in endpoints.
type resources struct {
	mu      sync.Mutex
	objects map[address]object
	order   []address // oldest first
}

type address struct{ collection, id string }

// locate splits a path such as /v1/invoices/in_1/pay. Its last parts may be absent.
func locate(path string) (at address, action string, ok bool) {
	for collection := range kinds {
		if rest, found := strings.CutPrefix(path+"/", "/v1/"+collection+"/"); found {
			id, action, _ := strings.Cut(strings.TrimSuffix(rest, "/"), "/")
			return address{collection, id}, action, true
		}
	}
	return address{}, "", false
}

func (s *resources) serve(r Request) response {
	s.mu.Lock()
	defer s.mu.Unlock()

	at, action, known := locate(r.Path)
	_, knownAction := kinds[at.collection].actions[action]
	get := r.Method == http.MethodGet && action == "" && at.id != "search"
	post := r.Method == http.MethodPost && (action == "" || knownAction)
	o, exists := s.objects[at]
	switch {
	case !known || !get && !post:
		return invalidRequest(http.StatusNotFound, "",
			fmt.Sprintf("idemtest has no endpoint %s %s; add it with HandleFunc", r.Method, r.Path))
	case at.id == "" && get:
		return s.list(at.collection, r.Params)
	case at.id == "":
		at.id = kinds[at.collection].idPrefix + "_" + randomToken()
		o = newObject(at)
		if at.collection == "payment_intents" && r.Params.Get("confirm") == "true" {
			action = "confirm"
		}
	case !exists:
		return invalidRequest(http.StatusNotFound, "resource_missing",
			fmt.Sprintf("No such %s: %q; create it with Put", kinds[at.collection].name, at.id))
	case get:
		return success(o)
	}
	return s.write(at, o, action, r.Params)
}

// write applies a POST to an object, which is not yet stored if the POST creates it.
func (s *resources) write(at address, o object, action string, params url.Values) response {
	_, exists := s.objects[at]
	changed, err := withParams(o, params)
	if err != nil {
		return invalidInteger("amount", err)
	}
	if at.collection == "payment_intents" {
		if refusal, refused := refuseIntentStep(o, action); refused {
			return refusal
		}
	}
	switch {
	case action == "confirm":
		return s.confirmIntent(at, changed)
	case action == "capture":
		return s.captureIntent(at, changed, params)
	case at.collection == "refunds" && !exists:
		return s.createRefund(at, changed)
	}
	if status := kinds[at.collection].actions[action]; status != "" {
		changed["status"] = encode(status)
	}
	s.store(at, changed)
	return success(changed)
}

func newObject(at address) object {
	k := kinds[at.collection]
	o := object{"id": encode(at.id), "object": encode(k.name), "created": encode(time.Now().Unix()), "livemode": encode(false)}
	if k.status != "" {
		o["status"] = encode(k.status)
	}
	switch at.collection {
	case "checkout/sessions":
		o["payment_status"] = encode("unpaid")
		o["url"] = encode("https://checkout.example.com/" + at.id)
	case "payment_intents":
		o["client_secret"] = encode(at.id + "_secret_test")
	}
	return o
}

func (s *resources) store(at address, o object) {
	if s.objects == nil {
		s.objects = map[address]object{}
	}
	if _, exists := s.objects[at]; !exists {
		s.order = append(s.order, at)
	}
	s.objects[at] = o
}

func (s *resources) put(path, text string) error {
	at, action, known := locate(path)
	if !known || at.id == "" || action != "" {
		return fmt.Errorf("%q is not the path of an object in a built-in collection, such as /v1/customers/cus_1", path)
	}
	fields, err := parseObject(text)
	if err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, exists := s.objects[at]; !exists {
		s.store(at, newObject(at))
	}
	maps.Copy(s.objects[at], fields)
	return nil
}

// newestFirst returns a collection in the order of Stripe's lists.
func (s *resources) newestFirst(collection string) []object {
	var all []object
	for _, at := range s.order {
		if at.collection == collection {
			all = append(all, s.objects[at])
		}
	}
	slices.Reverse(all)
	slices.SortStableFunc(all, func(a, b object) int {
		return cmp.Compare(field[int64](b, "created"), field[int64](a, "created"))
	})
	return all
}
