package idemtest

import (
	"encoding/json"
	"net/http"
	"strings"
)

// stripeError is the value of "error" in the body of a refusal.
type stripeError struct {
	Type          string `json:"type,omitempty"`
	Code          string `json:"code,omitempty"`
	Message       string `json:"message"`
	Param         string `json:"param,omitempty"`
	PaymentIntent object `json:"payment_intent,omitempty"`
}

const invalidRequestError = "invalid_request_error"

func (e stripeError) withStatus(status int) response {
	return response{status: status, body: encode(object{"error": encode(e)})}
}

func success(body object) response {
	return response{status: http.StatusOK, body: encode(body)}
}

func failure(status int, errorType, code, message string) response {
	return stripeError{Type: errorType, Code: code, Message: message}.withStatus(status)
}

func invalidRequest(status int, code, message string) response {
	return failure(status, invalidRequestError, code, message)
}

func invalidParam(param, code, message string) response {
	return stripeError{Type: invalidRequestError, Code: code, Message: message, Param: param}.withStatus(http.StatusBadRequest)
}

func invalidInteger(param string, err error) response {
	return invalidParam(param, "parameter_invalid_integer", err.Error())
}

// refusedEarly says whether the request was turned away before any work began.
// Version 1 of the API stores every other outcome, declines and server errors included.
func (r response) refusedEarly() bool {
	switch r.status {
	case http.StatusUnauthorized, http.StatusNotFound, http.StatusTooManyRequests:
		return true
	case http.StatusBadRequest:
		return r.failedValidation()
	}
	return false
}

// failedValidation goes by the error's code, such as parameter_missing or
// parameters_exclusive, so that it can judge a custom handler's answer too.
func (r response) failedValidation() bool {
	var body struct{ Error struct{ Code string } }
	return json.Unmarshal(r.body, &body) == nil && strings.HasPrefix(body.Error.Code, "parameter")
}
