package contract

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"encoding/binary"
	"math"
	"reflect"
	"sync"
)

// All that == compares, fmt can print. So a secret scalar is held encrypted, with AES-CBC under a key
// that never leaves the process. Equal values must give equal text, so there is no random vector.
// This guards against printing, and not against someone who can read the process's memory.

var scrambler = sync.OnceValue(func() cipher.Block {
	key := make([]byte, 16)
	if _, err := rand.Read(key); err != nil {
		panic(err)
	}
	block, _ := aes.NewCipher(key)
	return block
})

func scramble(plain string) string {
	const size = aes.BlockSize
	// The padding is a byte of 1, and then zeros.
	text := make([]byte, (len(plain)/size+1)*size)
	text[copy(text, plain)] = 1
	for at := 0; at < len(text); at += size {
		if at > 0 {
			subtle.XORBytes(text[at:at+size], text[at:at+size], text[at-size:at])
		}
		scrambler().Encrypt(text[at:], text[at:])
	}
	return base64.RawURLEncoding.EncodeToString(text)
}

func unscramble(scrambled string) []byte {
	const size = aes.BlockSize
	text, _ := base64.RawURLEncoding.DecodeString(scrambled)
	for at := len(text) - size; at >= 0; at -= size {
		scrambler().Decrypt(text[at:], text[at:])
		if at > 0 {
			subtle.XORBytes(text[at:at+size], text[at:at+size], text[at-size:at])
		}
	}
	return text[:bytes.LastIndexByte(text, 1)]
}

// scalarText gives the bytes of a string, a number or true.
func scalarText(v reflect.Value) (text string, ok bool) {
	var bits uint64
	switch {
	case v.Kind() == reflect.String:
		return v.String(), true
	case v.CanInt():
		bits = uint64(v.Int())
	case v.CanUint():
		bits = v.Uint()
	case v.CanFloat():
		bits = math.Float64bits(v.Float())
	case v.Kind() != reflect.Bool:
		return "", false
	}
	return string(binary.BigEndian.AppendUint64(nil, bits)), true
}

func setScalar(v reflect.Value, text []byte) {
	switch {
	case v.Kind() == reflect.String:
		v.SetString(string(text))
	case v.CanInt():
		v.SetInt(int64(binary.BigEndian.Uint64(text)))
	case v.CanUint():
		v.SetUint(binary.BigEndian.Uint64(text))
	case v.CanFloat():
		v.SetFloat(math.Float64frombits(binary.BigEndian.Uint64(text)))
	default:
		v.SetBool(true)
	}
}
