package idemtest

import "net/http"

type response struct {
	status int
	header http.Header
	body   []byte
}

func success(body object) response {
	return response{status: http.StatusOK, body: encode(body)}
}

func failure(status int, errorType, code, message string) response {
	detail := map[string]string{"type": errorType, "message": message}
	if code != "" {
		detail["code"] = code
	}
	return response{status: status, body: encode(object{"error": encode(detail)})}
}

func invalidRequest(status int, code, message string) response {
	return failure(status, "invalid_request_error", code, message)
}

// refusedEarly says whether the request was turned away before any work began.
// Stripe stores every other outcome, declines and server errors included.
func (r response) refusedEarly() bool {
	switch r.status {
	case http.StatusBadRequest, http.StatusUnauthorized, http.StatusNotFound, http.StatusTooManyRequests:
		return true
	}
	return false
}
