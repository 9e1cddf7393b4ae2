package contract

import (
	"crypto/sha256"
	"encoding/hex"
)

func celSha256(value any) any {
	text, ok := value.(string)
	if !ok {
		return celError
	}
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:])
}
