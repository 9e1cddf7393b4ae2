package contract

import "errors"

var errUnconverted = errors.New("the value can't be converted")

// newConversion takes two functions, in which a panic counts as an error.
func newConversion[JSON, Held any](decode func(JSON) (Held, error), encode func(Held) (JSON, error)) *conversion {
	return &conversion{
		held: typeOf[Held](),
		json: typeOf[JSON](),
		decode: func(json, held address) (err error) {
			defer recoverInto(&err)
			*(*Held)(held), err = decode(*(*JSON)(json))
			return err
		},
		encode: func(held address) (_ address, err error) {
			defer recoverInto(&err)
			json, err := encode(*(*Held)(held))
			return address(&json), err
		},
	}
}

func recoverInto(err *error) {
	if recover() != nil {
		*err = errUnconverted
	}
}
