package contract

import (
	"crypto/sha256"
	"encoding/hex"
)

func hexDigest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

func (t *tape) celSha256(value any) any {
	return t.onText(value, func(text []byte) any { return hexDigest(text) })
}
