package idemtest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
)

// formParams leaves the body readable for a custom handler.
func formParams(r *http.Request) (url.Values, error) {
	body, readErr := peekBody(r)
	parseErr := r.ParseForm()
	r.Body = io.NopCloser(bytes.NewReader(body))
	return r.Form, errors.Join(readErr, parseErr)
}

// jsonParams names the values of a JSON body as a form would, so that requests
// are logged and compared alike however they were encoded.
func jsonParams(r *http.Request) (url.Values, error) {
	params := r.URL.Query()
	body, err := peekBody(r)
	if err != nil || len(body) == 0 {
		return params, err
	}
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.UseNumber() // A float would lose the digits of a large amount.
	var fields map[string]any
	if err := decoder.Decode(&fields); err != nil {
		return params, err
	}
	for name, value := range fields {
		flatten(params, name, value)
	}
	return params, nil
}

func peekBody(r *http.Request) ([]byte, error) {
	body, err := io.ReadAll(r.Body)
	r.Body = io.NopCloser(bytes.NewReader(body))
	return body, err
}

func flatten(into url.Values, name string, value any) {
	switch value := value.(type) {
	case map[string]any:
		for key, entry := range value {
			flatten(into, name+"["+key+"]", entry)
		}
	case []any:
		for i, element := range value {
			flatten(into, fmt.Sprintf("%s[%d]", name, i), element)
		}
	case nil:
		into.Add(name, "")
	default:
		into.Add(name, fmt.Sprint(value))
	}
}

func intParam(params url.Values, name string) (int64, error) {
	n, err := strconv.ParseInt(params.Get(name), 10, 64)
	if err != nil {
		return 0, fmt.Errorf("%s must be an integer, not %q", name, params.Get(name))
	}
	return n, nil
}

// intParamOr returns fallback if the param is absent.
func intParamOr(params url.Values, name string, fallback int64) (int64, error) {
	if !params.Has(name) {
		return fallback, nil
	}
	return intParam(params, name)
}

// mapParam gathers the entries of a param such as metadata[order].
func mapParam(params url.Values, name string) map[string]string {
	entries := map[string]string{}
	for param := range params {
		if key, ok := strings.CutPrefix(param, name+"["); ok {
			entries[strings.TrimSuffix(key, "]")] = params.Get(param)
		}
	}
	return entries
}
