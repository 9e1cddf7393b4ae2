package contract

import (
	"errors"
	"log/slog"
)

const maskText = "[REDACTED]"

var errSensitive = errors.New(maskText + " is secret or private: send it with Encode, or wrap it with ContractReveal")

// masks comes before a sensitive value, and reports whether that must not be written.
func (t *tape) masks() bool {
	if t.audience == forPeer {
		t.sensitive = append(t.sensitive, uint32(len(t.nodes)))
		return false
	}
	if t.audience == forMarshaler {
		t.stopped = errSensitive
	}
	t.writeString(maskText)
	return true
}

// masksExtra is masks for all the undeclared keys of a record, names included.
func (t *tape) masksExtra() bool {
	return t.audience != forPeer && t.writeKey(maskText) && t.masks()
}

// masked is the JSON of a value, unchecked, with its sensitive parts replaced.
type masked string

func maskedOf(write writer) masked {
	t := newTape()
	defer t.release()
	t.audience = forLog
	if write(t); t.finish() != nil {
		return `"` + maskText + `"`
	}
	return masked(t.output())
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

// marshal is encode for encoding/json, which loggers call too.
func (e *entry) marshal(write writer) ([]byte, error) {
	return e.encode(func(t *tape) {
		t.audience = forMarshaler
		write(t)
	})
}

func (e *entry) redact(write writer, run check) ([]byte, error) {
	t := newTape()
	defer t.release()
	if err := e.take(t, write); err != nil {
		return nil, err
	}
	t.run(run)
	return t.edited(), nil
}

type encodable interface{ Encode() ([]byte, error) }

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
