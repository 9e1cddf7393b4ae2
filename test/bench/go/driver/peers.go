//go:build !goexperiment.jsonv2

package main

import (
	"github.com/bytedance/sonic"
	goccy "github.com/goccy/go-json"
)

// The build with the jsonv2 experiment measures encoding/json alone.
func init() {
	decoders["goccy"] = goccy.Unmarshal
	decoders["sonic"] = sonic.Unmarshal
	withValidator = true
}
