package contract

import "log/slog"

// masked is the JSON of a value, unchecked, with its sensitive parts replaced.
type masked string

//go:noinline
func maskedOf(v generated) masked {
	if text, ok := unchecked(v.form(), v, forLog); ok {
		return masked(text)
	}
	return `"` + maskText + `"`
}

func (m masked) String() string {
	if m == `"`+maskText+`"` {
		return maskText
	}
	return string(m)
}

func (m masked) MarshalJSON() ([]byte, error) {
	return []byte(m), nil
}

func (m masked) logValue() slog.Value {
	return slog.AnyValue(m)
}

//go:noinline
func redact(v generated, rewrite *check) ([]byte, error) {
	t := newTape()
	defer t.release()
	if err := t.take(v); err != nil {
		return nil, err
	}
	t.report(rewrite)
	return t.edited(), nil
}

// ContractRevealed lets encoding/json write a value with all that is secret or private in it. So can a
// logger that calls encoding/json, so make one only to send it.
type ContractRevealed[T encodable] struct{ Value T }

// ContractReveal wraps a value that is to be sent through encoding/json.
func ContractReveal[T encodable](value T) ContractRevealed[T] {
	return ContractRevealed[T]{value}
}

// MarshalJSON is the value's Encode.
func (r ContractRevealed[T]) MarshalJSON() ([]byte, error) {
	return r.Value.Encode()
}

// UnmarshalJSON reads the value.
func (r *ContractRevealed[T]) UnmarshalJSON(data []byte) error {
	return unmarshalExactly(data, &r.Value)
}

// LogValue gives the value, which masks itself.
func (r ContractRevealed[T]) LogValue() slog.Value {
	return slog.AnyValue(r.Value)
}
