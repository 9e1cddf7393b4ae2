package contract

import (
	"errors"
	"fmt"
	"log/slog"
	"reflect"
)

// ContractSecret holds a value that must not be printed. Reveal gives it, and Encode writes it. Secrets of
// strings, booleans and Go's numbers compare by value, and so can be the keys of a map. The zero
// ContractSecret holds the zero T.
type ContractSecret[T any] struct {
	// Where fmt calls no method, as in an unexported field, it prints these two. So a scalar is
	// scrambled, and any other value lies behind more pointers than fmt follows.
	scalar string
	other  **T
}

// NewContractSecret wraps a value.
func NewContractSecret[T any](value T) ContractSecret[T] {
	v := reflect.ValueOf(&value).Elem()
	if v.IsZero() {
		return ContractSecret[T]{}
	}
	if plain, ok := scalarText(v); ok {
		return ContractSecret[T]{scalar: scramble(plain)}
	}
	return ContractSecret[T]{other: pointer(pointer(value))}
}

// Reveal gives the value.
func (s ContractSecret[T]) Reveal() (value T) {
	if s.other != nil {
		return **s.other
	}
	if s.scalar != "" {
		setScalar(reflect.ValueOf(&value).Elem(), unscramble(s.scalar))
	}
	return value
}

// IsZero reports whether the value is the zero T.
func (s ContractSecret[T]) IsZero() bool {
	return s == ContractSecret[T]{}
}

// String gives a mask.
func (ContractSecret[T]) String() string {
	return maskText
}

// Format prints a mask.
func (ContractSecret[T]) Format(f fmt.State, _ rune) {
	fmt.Fprint(f, maskText)
}

// LogValue gives a mask.
func (ContractSecret[T]) LogValue() slog.Value {
	return slog.StringValue(maskText)
}

// MarshalText fails, and so does MarshalJSON: the value could end in a log, and a mask could be sent in its place.
func (ContractSecret[T]) MarshalText() ([]byte, error) {
	return nil, errSensitive
}

// MarshalJSON fails.
func (ContractSecret[T]) MarshalJSON() ([]byte, error) {
	return nil, errSensitive
}

// UnmarshalJSON reads the value, or leaves s as it is.
func (s *ContractSecret[T]) UnmarshalJSON(data []byte) error {
	return s.fill(func(target any) error { return unmarshalExactly(data, target) })
}

func (s *ContractSecret[T]) fill(decode func(target any) error) error {
	var value T
	var refusal *ContractError
	if err := decode(&value); errors.As(err, &refusal) {
		return refusal
	} else if err != nil {
		// Other packages quote the text in their errors.
		return fmt.Errorf("%s can't be read as %T", maskText, value)
	}
	*s = NewContractSecret(value)
	return nil
}

func (s *ContractSecret[T]) revealed() any {
	return s.Reveal()
}

func (*ContractSecret[T]) conversion() *conversion {
	conceal := func(value T) (ContractSecret[T], error) { return NewContractSecret(value), nil }
	by := newConversion(conceal, func(s ContractSecret[T]) (T, error) { return s.Reveal(), nil })
	by.isMasked = true
	return by
}
