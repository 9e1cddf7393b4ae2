// Answers the requests of `tercet verify`, through the public API of the generated Go.
package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"unicode/utf8"
)

// An operation gives its output, or the contract's error.
type operation func(input []byte) ([]byte, error)

type contract interface {
	Validate() error
	Encode() ([]byte, error)
}

type broken string

func (reason broken) Error() string { return string(reason) }

func roundTrip[T contract](read, parse func([]byte) (T, error)) operation {
	return func(input []byte) ([]byte, error) {
		value, err := read(input)
		if err != nil {
			return nil, err
		}
		if err := value.Validate(); err != nil {
			return nil, broken("the parsed value is not valid: " + err.Error())
		}
		encoded, err := value.Encode()
		if err != nil {
			return nil, err
		}
		var again []byte
		if value, err = parse(encoded); err == nil {
			again, err = value.Encode()
		}
		if err != nil || !bytes.Equal(again, encoded) {
			return nil, broken("the output does not encode to itself: " + string(encoded))
		}
		return encoded, nil
	}
}

func redacted[T any](parse func([]byte) (T, error), redact func(T) ([]byte, error)) operation {
	return func(input []byte) ([]byte, error) {
		value, err := parse(input)
		if err != nil {
			return nil, err
		}
		return redact(value)
	}
}

func transitioned[T, State, Context any](
	parse func([]byte) (T, error),
	parseContext func([]byte) (Context, error),
	transition func(T, State, Context) (T, error),
) func([]byte) (T, error) {
	return func(input []byte) (T, error) {
		lines := bytes.Split(input, []byte("\n"))
		value, err := parse(lines[0])
		if err != nil {
			return value, err
		}
		var to State
		if err := json.Unmarshal(lines[1], &to); err != nil {
			panic(err)
		}
		context, err := parseContext(lines[2])
		if err != nil {
			return value, err
		}
		return transition(value, to, context)
	}
}

func noContext([]byte) (any, error) { return nil, nil }

func ignoringContext[T, State any](transition func(T, State) (T, error)) func(T, State, any) (T, error) {
	return func(value T, to State, _ any) (T, error) { return transition(value, to) }
}

func reply(output []byte, err error) any {
	if reason, ok := err.(broken); ok {
		return map[string]broken{"broken": reason}
	}
	if err != nil {
		return err
	}
	if !utf8.Valid(output) {
		return map[string]string{"broken": "the output is not UTF-8"}
	}
	return map[string]string{"encoded": string(output)}
}

func main() {
	requests := bufio.NewReader(os.Stdin)
	replies := json.NewEncoder(os.Stdout)
	for {
		var unit, action, name string
		var length int
		if _, err := fmt.Fscanln(requests, &unit, &action, &name, &length); err != nil {
			return
		}
		input := make([]byte, length)
		if _, err := io.ReadFull(requests, input); err != nil {
			panic(err)
		}
		if err := replies.Encode(reply(operations[unit+" "+action+" "+name](input))); err != nil {
			panic(err)
		}
	}
}
