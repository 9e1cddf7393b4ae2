package contract

import (
	"database/sql/driver"
	"errors"
	"fmt"
)

type encodable interface{ Encode() ([]byte, error) }

// ContractColumn puts a value in a JSON or text column through database/sql, and reads it back. Both
// check it. A nil *ContractColumn is NULL.
type ContractColumn[T encodable] struct{ V T }

// ContractColumnOf wraps a value as the argument of a query.
func ContractColumnOf[T encodable](value T) ContractColumn[T] {
	return ContractColumn[T]{value}
}

// Value gives the text of Encode, with all that is secret or private in it.
func (c ContractColumn[T]) Value() (driver.Value, error) {
	text, err := c.V.Encode()
	return string(text), err
}

// Scan replaces the value with checked JSON, or leaves it as it is.
func (c *ContractColumn[T]) Scan(source any) error {
	switch text := source.(type) {
	case nil:
		return errors.New("the column is NULL: scan it into a pointer to a ContractColumn")
	case []byte:
		return unmarshalInto(text, &c.V)
	case string, int64, float64, bool:
		// SQLite keeps the JSON of a number as that number.
		return unmarshalInto(fmt.Append(nil, text), &c.V)
	}
	return fmt.Errorf("a %T is not JSON", source)
}

func unmarshalInto(data []byte, target any) error {
	if own, ok := target.(generated); ok {
		return unmarshal(data, own)
	}
	return unmarshalExactly(data, target)
}
