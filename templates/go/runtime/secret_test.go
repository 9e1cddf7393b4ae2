package contract

import (
	"math"
	"strings"
	"testing"
)

func keeps[T comparable](t *testing.T, values ...T) {
	t.Helper()
	for i, value := range values {
		secret := NewContractSecret(value)
		if secret.Reveal() != value {
			t.Errorf("%#v came back as %#v", value, secret.Reveal())
		}
		for j, other := range values {
			if (secret == NewContractSecret(other)) != (i == j) {
				t.Errorf("%#v and %#v compare wrongly", value, other)
			}
		}
	}
}

func TestASecretKeepsItsScalar(t *testing.T) {
	type label string
	texts := []label{"\x00", "\x01", "\x01\x00", "\xff"}
	for size := 0; size < 50; size++ {
		texts = append(texts, label(strings.Repeat("a", size)))
	}
	keeps(t, texts...)
	keeps(t, false, true)
	keeps[int8](t, -128, -1, 0, 1)
	keeps[uint64](t, 0, 1, 256, math.MaxUint64)
	keeps(t, 0, -0.5, math.MaxFloat64)
}
