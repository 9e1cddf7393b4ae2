package contract

import (
	"reflect"
	"unsafe"
)

// sharedField gives the member that every variant of a union has under a key, or zero if the union is empty.
func sharedField[T any](union generated, key string) (value T) {
	copyMember(union, key, &value)
	return value
}

//go:noinline
func copyMember(union generated, key string, target any) {
	t := newTape()
	defer t.release()
	c, at := union.form().codecOf(union), addressOf(union)
	for at != nil && c.op != asRecord {
		switch c.op {
		case asUnion:
			var own *choice
			if own, at = t.variantIn(c, at); at != nil {
				c = own.codec
			}
		case asPointer:
			c, at = c.inner, *(*address)(at)
		default:
			// A holder or a mask lies where its value does.
			c = c.inner
		}
	}
	if at != nil {
		own := c.fieldAt(key)
		copyField(own.codec, unsafe.Add(at, own.offset), reflect.ValueOf(target).Elem())
	}
}

// copyField allows for a variant that fixes a string or has its own type for it, and for one that holds
// a large or recursive value behind a pointer where others don't.
func copyField(c *codec, at address, into reflect.Value) {
	switch {
	case c.op == asFixed:
		into.SetString(c.text)
	case c.typ == into.Type():
		into.Set(c.valueAt(at))
	case c.op == asString:
		into.SetString(*(*string)(at))
	case c.op == asMaybe:
		*(*maybeState)(into.Field(1).Addr().UnsafePointer()) = *c.stateOf(at)
		copyField(c.inner, at, reflect.NewAt(into.Field(0).Type(), into.Addr().UnsafePointer()).Elem())
	case !c.valueAt(at).IsNil():
		into.Set(c.valueAt(at).Elem())
	}
}
