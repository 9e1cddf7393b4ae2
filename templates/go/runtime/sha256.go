package contract

import (
	"crypto/sha256"
	"encoding/hex"
)

func (t *tape) celSha256(value any) any {
	text, ok := t.celText(value)
	if !ok {
		return celError
	}
	sum := sha256.Sum256(text)
	digits := make([]byte, hex.EncodedLen(len(sum)))
	hex.Encode(digits, sum[:])
	return digits
}
