package contract

import (
	"math"
	"strconv"
	"unsafe"
)

// compareKeys orders UTF-8 text by its UTF-16 code units, as RFC 8785 asks.
func compareKeys[A, B string | []byte](a A, b B) int {
	for i := 0; i < len(a) && i < len(b); i++ {
		if a[i] != b[i] {
			return utf16Rank(a[i]) - utf16Rank(b[i])
		}
	}
	return len(a) - len(b)
}

// utf16Rank ranks a byte of UTF-8. The two orders differ only in that UTF-16 puts U+E000 to U+FFFF last.
func utf16Rank(c byte) int {
	if c == "\ue000"[0] || c == "\uffff"[0] {
		return int(c) + 1<<8
	}
	return int(c)
}

var escapeLetters = [...]byte{'"': '"', '\\': '\\', '\b': 'b', '\f': 'f', '\n': 'n', '\r': 'r', '\t': 't'}

// isUnusual is 1 for the bytes that unusualBytes finds.
var isUnusual = func() (table [256]uint8) {
	for c := range table {
		table[c] = uint8(unusualBytes(uint64(c))) >> 7
	}
	return table
}()

// wordOf gives the first eight bytes of a text. The compiler makes one load of it.
func wordOf[T string | []byte](s T) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

func appendQuoted[T string | []byte](out []byte, s T) []byte {
	const hex = "0123456789abcdef"
	out = append(out, '"')
	from := 0
	for i := 0; i < len(s); i++ {
		for i+8 < len(s) && specialBytes(wordOf(s[i:])) == 0 {
			i += 8
		}
		c := s[i]
		if c >= ' ' && c != '"' && c != '\\' {
			continue
		}
		out = append(out, s[from:i]...)
		from = i + 1
		if letter := escapeLetters[c]; letter != 0 {
			out = append(out, '\\', letter)
		} else {
			out = append(out, '\\', 'u', '0', '0', hex[c>>4], hex[c&15])
		}
	}
	return append(append(out, s[from:]...), '"')
}

// appendNumber writes a number as ECMAScript does, and an exact integer in full.
func appendNumber(out []byte, n *node) []byte {
	switch n.kind {
	case kindSafe, kindSigned:
		return strconv.AppendInt(out, int64(n.bits), 10)
	case kindUnsigned:
		return strconv.AppendUint(out, n.bits, 10)
	}
	value := n.double()
	if size := math.Abs(value); size >= 1e-6 && size < 1e21 {
		return strconv.AppendFloat(out, value, 'f', -1, 64)
	}
	out = strconv.AppendFloat(out, value, 'e', -1, 64)
	if last := len(out) - 1; out[last-1] == '0' && out[last-2] == '-' {
		return append(out[:last-1], out[last])
	}
	return out
}

// closeWith ends a list or object whose entries are each followed by a comma.
func closeWith(out []byte, bracket byte) []byte {
	if last := len(out) - 1; out[last] == ',' {
		out = out[:last]
	}
	return append(out, bracket)
}

func (t *tape) appendCanonical(out []byte, n *node) []byte {
	switch n.kind {
	case kindNull:
		return append(out, "null"...)
	case kindBoolean:
		if n.isTrue() {
			return append(out, "true"...)
		}
		return append(out, "false"...)
	case kindString:
		return appendQuoted(out, t.bytes(n))
	case kindArray:
		out = append(out, '[')
		for m := t.first(n); m != nil; m = t.next(n, m) {
			out = append(t.appendCanonical(out, m), ',')
		}
		return closeWith(out, ']')
	case kindObject:
		base := len(t.entries)
		for m := t.first(n); m != nil; m = t.next(n, m) {
			t.entries = append(t.entries, mapEntry{unsafe.String(unsafe.SliceData(t.key(m)), m.keySize), address(m)})
		}
		out = append(out, '{')
		for _, member := range t.sortEntries(base) {
			out = append(appendQuoted(out, member.key), ':')
			out = append(t.appendCanonical(out, (*node)(member.value)), ',')
		}
		t.entries = popped(t.entries, len(t.entries)-base)
		return closeWith(out, '}')
	}
	return appendNumber(out, n)
}

// canonical gives a value's canonical text, which lasts until the scratch buffer is used again.
func (t *tape) canonical(n *node) []byte {
	t.scratch = t.appendCanonical(t.scratch[:0], n)
	return t.scratch
}
