package idemtest

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// createdFilters maps each filter to the results of comparing that it admits.
var createdFilters = map[string][]int{
	"created": {0}, "created[gt]": {1}, "created[gte]": {0, 1}, "created[lt]": {-1}, "created[lte]": {-1, 0},
}

func (s *resources) list(collection string, params url.Values) response {
	matches, limit, err := filter(s.newestFirst(collection), params)
	if err != nil {
		return invalidRequest(http.StatusBadRequest, "", err.Error())
	}
	page := append([]object{}, matches[:min(limit, len(matches))]...)
	return success(object{
		"object": encode("list"), "url": encode("/v1/" + collection),
		"data": encode(page), "has_more": encode(len(matches) > limit),
	})
}

// filter refuses a param that it does not know: to ignore it would give the
// code under test a wrong list.
func filter(all []object, params url.Values) (matches []object, limit int, err error) {
	if after := params.Get("starting_after"); after != "" {
		i := slices.IndexFunc(all, func(o object) bool { return field[string](o, "id") == after })
		if i < 0 {
			return nil, 0, fmt.Errorf("starting_after names no object: %q", after)
		}
		all = all[i+1:]
	}
	limit = 10
	for name := range params {
		switch {
		case name == "limit":
			n, err := intParam(params, name)
			if err != nil || n < 1 || n > 100 {
				return nil, 0, errors.New("limit must be an integer from 1 to 100")
			}
			limit = int(n)
		case createdFilters[name] != nil:
			bound, err := intParam(params, name)
			if err != nil {
				return nil, 0, err
			}
			all = slices.DeleteFunc(all, func(o object) bool {
				return !slices.Contains(createdFilters[name], cmp.Compare(field[int64](o, "created"), bound))
			})
		case name == "starting_after", strings.HasPrefix(name, "expand["), name == "status" && params.Get(name) == "all":
		case name == "status", slices.Contains(echoed, name):
			all = slices.DeleteFunc(all, func(o object) bool { return field[string](o, name) != params.Get(name) })
		default:
			return nil, 0, fmt.Errorf("idemtest cannot filter a list by %s; replace the endpoint with HandleFunc", name)
		}
	}
	return all, limit, nil
}
