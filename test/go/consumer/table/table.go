// Package table holds a type of the program's own. The runtime declares that name too.
package table

import "errors"

type Place struct{ Table, Chair int64 }

func PlaceOf(number int64) (Place, error) {
	if number >= 100 {
		return Place{}, errors.New("there is no such place")
	}
	return Place{number / 10, number % 10}, nil
}

func (p Place) Number() int64 { return 10*p.Table + p.Chair }
