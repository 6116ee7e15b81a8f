package idemtest

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// paddleError is the value of "error" in the body of a refusal.
type paddleError struct {
	Type   string         `json:"type"`
	Code   string         `json:"code"`
	Detail string         `json:"detail"`
	Errors []fieldProblem `json:"errors,omitempty"`
}

type fieldProblem struct {
	Field   string `json:"field"`
	Message string `json:"message"`
}

func paddleMeta() object { return object{"request_id": encode(randomToken())} }

func paddleCreated(entity object) response {
	return response{status: http.StatusCreated, body: encode(object{"data": encode(entity), "meta": encode(paddleMeta())})}
}

// paddleList puts every entity on one page.
func paddleList(entities []object) response {
	meta, count := paddleMeta(), encode(int64(len(entities)))
	meta["pagination"] = encode(object{"per_page": count, "estimated_total": count, "has_more": encode(false)})
	return success(object{"data": encode(entities), "meta": encode(meta)})
}

func (e paddleError) withStatus(status int) response {
	return response{status: status, body: encode(object{"error": encode(e), "meta": encode(paddleMeta())})}
}

func paddleRefusal(status int, code, detail string, problems ...fieldProblem) response {
	return paddleError{Type: "request_error", Code: code, Detail: detail, Errors: problems}.withStatus(status)
}

func paddleServerError(cause any) response {
	return paddleError{Type: "api_error", Code: "internal_error", Detail: fmt.Sprint(cause)}.withStatus(http.StatusInternalServerError)
}

func invalidFields(problems []fieldProblem) response {
	return paddleRefusal(http.StatusBadRequest, "invalid_field", "The request has invalid fields.", problems...)
}

func missingField(name string) fieldProblem { return fieldProblem{name, "is required"} }

func requireOneOf(params url.Values, name string, allowed ...string) []fieldProblem {
	if slices.Contains(allowed, params.Get(name)) {
		return nil
	}
	return []fieldProblem{{name, "must be one of: " + strings.Join(allowed, ", ")}}
}
