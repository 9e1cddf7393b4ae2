// Answers the requests of `tercet verify`, through the public API of the generated Go.
package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path"
	"reflect"
	"strings"
	"unicode/utf8"
)

// An operation gives its result, or the contract's error.
type operation func(input []byte) (result, error)

type result struct {
	Encoded string `json:"encoded"`
	// How often the value holds each variant.
	Variants map[string]int `json:"variants,omitempty"`
}

type contract interface {
	Validate() error
	Encode() ([]byte, error)
}

type broken string

func (reason broken) Error() string { return string(reason) }

func onlyRead[T any](parse func([]byte) (T, error)) operation {
	return func(input []byte) (result, error) {
		_, err := parse(input)
		return result{}, err
	}
}

func parsed[T contract](parse func([]byte) (T, error)) operation {
	return func(input []byte) (result, error) {
		counts := map[string]int{}
		counting := func(input []byte) (T, error) {
			value, err := parse(input)
			if err == nil {
				countVariants(reflect.ValueOf(value), counts)
			}
			return value, err
		}
		output, err := roundTrip(counting, parse)(input)
		output.Variants = counts
		return output, err
	}
}

// countVariants sees a value as a user would: through its exported fields, Get and Reveal.
func countVariants(v reflect.Value, counts map[string]int) {
	switch v.Kind() {
	case reflect.Pointer:
		countVariants(v.Elem(), counts)
	case reflect.Slice:
		for i := 0; i < v.Len(); i++ {
			countVariants(v.Index(i), counts)
		}
	case reflect.Map:
		for entries := v.MapRange(); entries.Next(); {
			countVariants(entries.Value(), counts)
		}
	case reflect.Struct:
		switch generic, _, _ := strings.Cut(v.Type().Name(), "["); {
		case generic == v.Type().Name():
			countInFields(v, counts)
		case generic != "Maybe":
			countVariants(v.MethodByName("Reveal").Call(nil)[0], counts)
		default:
			if got := v.MethodByName("Get").Call(nil); got[1].Bool() {
				countVariants(got[0], counts)
			}
		}
	}
}

func countInFields(v reflect.Value, counts map[string]int) {
	for i := 0; i < v.NumField(); i++ {
		field := v.Field(i)
		// An interface without methods is a free-form value, which holds no union.
		if field.Kind() == reflect.Interface && field.NumMethod() > 0 {
			field = reflect.Indirect(field.Elem())
			counts[variants[variant{path.Base(v.Type().PkgPath()), v.Type().Name(), field.Type().Name()}]]++
		}
		countVariants(field, counts)
	}
}

// A variant is known by the names of its package, of its union's Go type, and of its own.
type variant struct{ unit, union, name string }

func roundTrip[T contract](read, parse func([]byte) (T, error)) operation {
	return func(input []byte) (result, error) {
		value, err := read(input)
		if err != nil {
			return result{}, err
		}
		if err := value.Validate(); err != nil {
			return result{}, broken("the parsed value is not valid: " + err.Error())
		}
		encoded, err := value.Encode()
		if err != nil {
			return result{}, err
		}
		var again []byte
		if value, err = parse(encoded); err == nil {
			again, err = value.Encode()
		}
		if err != nil || !bytes.Equal(again, encoded) {
			return result{}, broken("the output does not encode to itself: " + string(encoded))
		}
		return result{Encoded: string(encoded)}, nil
	}
}

func redacted[T any](parse func([]byte) (T, error), redact func(T) ([]byte, error)) operation {
	return func(input []byte) (result, error) {
		value, err := parse(input)
		if err != nil {
			return result{}, err
		}
		text, err := redact(value)
		return result{Encoded: string(text)}, err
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

func reply(output result, err error) any {
	if reason, ok := err.(broken); ok {
		return map[string]broken{"broken": reason}
	}
	if err != nil {
		return err
	}
	if !utf8.ValidString(output.Encoded) {
		return map[string]string{"broken": "the output is not UTF-8"}
	}
	return output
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
