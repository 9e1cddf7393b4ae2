package contract

import (
	"encoding/json"
	"fmt"
)

// Maybe is a field that is absent, null or a value. The zero Maybe is absent.
type Maybe[T any] struct {
	value T
	state maybeState
}

type maybeState uint8

const (
	maybeAbsent maybeState = iota
	maybeNull
	maybeValue
)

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

// MarshalJSON writes the value, or null if there is none.
func (m Maybe[T]) MarshalJSON() ([]byte, error) {
	if m.state != maybeValue {
		return []byte("null"), nil
	}
	return json.Marshal(m.value)
}

// UnmarshalJSON reads null or a value.
func (m *Maybe[T]) UnmarshalJSON(data []byte) error {
	if m.SetNull(); string(data) == "null" {
		return nil
	}
	m.state = maybeValue
	return json.Unmarshal(data, &m.value)
}

// arrive notes that a field is present, and reports whether it has a value to be read.
func (s *maybeState) arrive(n *node) bool {
	if *s = maybeValue; n.isNull() {
		*s = maybeNull
	}
	return *s == maybeValue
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
