package idemtest

import (
	"encoding/json"
	"fmt"
)

// object is a JSON object whose values are passed on as they were written.
type object map[string]json.RawMessage

func parseObject(text string) (object, error) {
	var o object
	if err := json.Unmarshal([]byte(text), &o); err != nil {
		return nil, fmt.Errorf("%.60q is not a JSON object: %w", text, err)
	}
	if o == nil {
		return nil, fmt.Errorf("%q is not a JSON object", text)
	}
	return o, nil
}

func (o object) has(name string) bool {
	_, ok := o[name]
	return ok
}

// encode takes only types that always marshal.
func encode[V string | int64 | bool | map[string]string | []object | object | stripeError | paddleError](value V) json.RawMessage {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return data
}

// field returns the zero value for a field that is absent or of another type.
func field[V string | int64 | map[string]string](o object, name string) V {
	var value, zero V
	if json.Unmarshal(o[name], &value) != nil {
		return zero
	}
	return value
}
