package main

import (
	"encoding/json"
	"reflect"
	"slices"
)

// keptWhole gives the messages of which the peers' structs lose nothing. On others they would win by doing less.
func keptWhole(work job) []message {
	structs := structsOf(contracts[work.Contract])
	return slices.DeleteFunc(slices.Clone(work.Valid), func(m message) bool {
		value := reflect.New(structs[m.Type]).Interface()
		if json.Unmarshal([]byte(m.Text), value) != nil {
			return true
		}
		var sent, kept any
		must(0, json.Unmarshal([]byte(m.Text), &sent))
		text, err := json.Marshal(value)
		return err != nil || json.Unmarshal(text, &kept) != nil || !holds(kept, sent)
	})
}

// holds allows for further members, since the structs write some absent ones as null.
func holds(kept, sent any) bool {
	switch sent := sent.(type) {
	case []any:
		items, isList := kept.([]any)
		return isList && slices.EqualFunc(items, sent, holds)
	case map[string]any:
		members, isObject := kept.(map[string]any)
		for key, member := range sent {
			if own, ok := members[key]; !ok || !holds(own, member) {
				return false
			}
		}
		return isObject
	}
	return kept == sent
}
