package contract

import (
	"encoding/json"
	"errors"
	"fmt"
)

// Maybe is a field that is absent, null or a value. The zero Maybe is absent.
type Maybe[T any] struct {
	value T
	state maybeState
}

// Get gives the value, and whether there is one.
func (m Maybe[T]) Get() (T, bool) {
	return m.value, m.state == maybeValue
}

// IsZero reports whether the field is absent.
func (m Maybe[T]) IsZero() bool {
	return m.state == maybeAbsent
}

// IsNull reports whether the field is present and null.
func (m Maybe[T]) IsNull() bool {
	return m.state == maybeNull
}

// Set gives the field a value.
func (m *Maybe[T]) Set(value T) {
	*m = Maybe[T]{value, maybeValue}
}

// SetNull makes the field present and null.
func (m *Maybe[T]) SetNull() {
	*m = Maybe[T]{state: maybeNull}
}

// Format prints the value, <null> or <absent>.
func (m Maybe[T]) Format(f fmt.State, verb rune) {
	formatMaybe(f, verb, m.state, m.value)
}

// MarshalJSON writes null or the value. An absent field has no JSON, so tag yours with omitzero.
func (m Maybe[T]) MarshalJSON() ([]byte, error) {
	switch m.state {
	case maybeAbsent:
		return nil, errAbsent
	case maybeNull:
		return []byte("null"), nil
	}
	text, err := json.Marshal(m.value)
	if string(text) == "null" {
		// A nil slice or map is a value here, and so is written as an empty one.
		empty, _ := unchecked(&anyJSON, pointer[any](m.value), forMarshaler)
		return []byte(empty), nil
	}
	return text, err
}

var errAbsent = errors.New("an absent Maybe can't be written: tag its field with omitzero (in YAML, omitempty)")

// UnmarshalJSON reads null or a value, or leaves m as it is.
func (m *Maybe[T]) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		m.SetNull()
		return nil
	}
	return m.fill(func(target any) error { return unmarshalExactly(data, target) })
}

func (m *Maybe[T]) fill(decode func(target any) error) error {
	var value T
	err := decode(&value)
	if err == nil {
		m.Set(value)
	}
	return err
}

func formatMaybe(f fmt.State, verb rune, state maybeState, value any) {
	switch state {
	case maybeAbsent:
		fmt.Fprint(f, "<absent>")
	case maybeNull:
		fmt.Fprint(f, "<null>")
	default:
		fmt.Fprintf(f, fmt.FormatString(f, verb), value)
	}
}
