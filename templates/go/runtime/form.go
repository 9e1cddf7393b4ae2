package contract

import (
	"reflect"
	"sync/atomic"
	"unsafe"
)

// A form says what the declaration of a generated type doesn't: how a document of it is judged, and
// where its JSON differs from its fields and their json tags.
type form struct {
	// Gives the verdict.
	accept *check
	// Spends the steps that the other checks could take.
	meter *check
	// Turns wide integers into doubles where the type holds doubles.
	round *check
	// Refuses the decimal numbers that were rounded as they were read.
	digits *check
	weight *weight
	// Explain a refusal. Without any, accept explains it.
	stages []stage

	// What a struct stands for, unless it is a record or a union.
	as       operation
	isMasked bool
	// The members of a record that have only one value, and so no field.
	fixed []fixed
	// The keys of the members that are sensitive.
	sensitive  []string
	masksExtra bool
	// The keys that no json tag can spell, and the optional fields that have no such tag to say so.
	keys     []fieldKey
	optional []string
	// A place is a field's name, with [] for each list or map that it lies in. Here nil is null.
	nullable []string
	mapped   []mappedField

	// A union's variants. The value of its tag chooses one, and the last takes the rest. Without a tag it is the
	// first whose kinds have that of the value, or else choose decides.
	hold     func(union address, variant any)
	variants []variant
	tag      string
	byKind   []kinds
	choose   func(t *tape, n *node) int

	// The type's codec, and the same bound to accept.
	codec, bound atomic.Pointer[codec]
}

type stage struct {
	code  string
	check *check
}

type fixed struct {
	key   string
	value any
}

type fieldKey struct{ field, key string }

// A mappedField holds a type of the user's, perhaps inside pointers, lists or maps.
type mappedField struct {
	field string
	by    **conversion
}

type variant struct {
	// A nil pointer to its type.
	of any
	// For one that is held by value.
	box  func(at address) any
	tags []any
	// Its JSON is that of its record with one more member, or an object of one member, or one string.
	mark            *fixed
	key, bare       string
	isKeyed, isBare bool
}

// boxed copies a value into an interface, which reflect does more slowly.
func boxed[T any](at address) any {
	return *(*T)(at)
}

// A conversion holds a value as another type than that of its JSON. Its functions take pointers.
type conversion struct {
	name       string
	held, json reflect.Type
	decode     func(json, held address) error
	encode     func(held address) (json address, err error)
	isMasked   bool
	// For a JSON type that is the user's too.
	through *conversion
}

// generated is a pointer to one of this package's types.
type generated interface{ form() *form }

// An address leads to a Go value, whose codec is passed beside it. None is stored, or given to code that the
// compiler can't follow, so the value can stay on its caller's stack.
type address = unsafe.Pointer

func addressOf(pointer any) address {
	return reflect.ValueOf(pointer).UnsafePointer()
}

func (f *form) codecOf(pointer any) *codec {
	if c := f.codec.Load(); c != nil {
		return c
	}
	return f.prepare(reflect.TypeOf(pointer).Elem())
}

func (c *codec) valueAt(at address) reflect.Value {
	return reflect.NewAt(c.typ, at).Elem()
}

func typeOf[T any]() reflect.Type {
	return reflect.TypeOf((*T)(nil)).Elem()
}
