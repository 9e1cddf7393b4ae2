package contract

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"
)

type scanState struct {
	scanError     error
	hasDuplicates bool
}

// padding ends the text, so that the scanner can look ahead and meets the end as a bad character.
const padding = "\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00"

// scan fills the tape from a copy of data, in which it unescapes strings in place.
func (t *tape) scan(data []byte) error {
	if int64(len(data)) > min(maxBytes, maxText-int64(len(padding))) {
		return limitError(wireSize)
	}
	t.text = append(append(t.text, data...), padding...)
	i := 0
	if bytes.HasPrefix(data, []byte("\xef\xbb\xbf")) {
		i = 3
	}
	if i, _ = t.scanEntries(skipSpace(t.text, i), 0, 0); i >= 0 {
		if i = skipSpace(t.text, i); i != len(data) {
			i = t.unexpected(i)
		}
	}
	if i < 0 {
		// The scanner checks only the strings that it reaches, and bad UTF-8 comes before any other fault.
		if !utf8.Valid(data) {
			return syntaxError("the text is not UTF-8")
		}
		return t.scanError
	}
	if t.hasDuplicates {
		t.nodes = t.nodes[:t.dropOverwritten(0, 0)]
	}
	return nil
}

// Like every part of the scanner, malformed returns -1 in place of an offset.
func (t *tape) malformed(cause string, i int) int {
	t.scanError = syntaxError(cause + " at byte " + strconv.Itoa(i))
	return -1
}

func (t *tape) unexpected(i int) int {
	if end := len(t.text) - len(padding); i >= end {
		return t.malformed("unexpected end", end)
	}
	return t.malformed("unexpected character", i)
}

func skipSpace(s []byte, i int) int {
	for c := s[i]; c <= ' ' && 1<<c&uint64(1<<' '|1<<'\n'|1<<'\r'|1<<'\t') != 0; c = s[i] {
		i++
	}
	return i
}

// scanEntries reads the entries of a list or object up to its closing bracket, or the one root value
// if closer is 0. It gives the offset after them, and their number.
func (t *tape) scanEntries(i int, closer byte, depth int) (int, int) {
	s := t.text
	first := len(t.nodes)
	// One bit for each key so far. Only a key that meets its own bit can be a duplicate.
	var keyBits uint64
	for count := 1; ; count++ {
		index := len(t.nodes)
		if index == cap(t.nodes) {
			t.grow(i)
		}
		t.nodes = t.nodes[:index+1]
		n := &t.nodes[index]
		n.end, n.overwritten = uint32(index+1), false

		if closer == '}' {
			if s[i] != '"' {
				return t.unexpected(i), 0
			}
			at := i + 1
			head := binary.LittleEndian.Uint64(s[at : at+8])
			end := asciiEnd(s, at)
			if i = end + 1; s[end] != '"' {
				if end, i = t.unescape(end); i < 0 {
					return -1, 0
				}
				head = binary.LittleEndian.Uint64(s[at : at+8])
			}
			size := end - at
			n.keyAt, n.keySize = uint32(at), uint32(size)
			head &= 1<<(8*uint(size)) - 1
			bit := uint64(1) << ((head + uint64(size)) * 0x9e3779b97f4a7c15 >> 58)
			if keyBits&bit != 0 && count <= fewEntries {
				t.overwriteEarlier(first, index)
			}
			keyBits |= bit
			if s[i] != ':' {
				if i = skipSpace(s, i); s[i] != ':' {
					return t.unexpected(i), 0
				}
			}
			i = skipSpace(s, i+1)
		}

		switch c := s[i]; c {
		case '"':
			at := i + 1
			end := asciiEnd(s, at)
			if i = end + 1; s[end] != '"' {
				end, i = t.unescape(end)
			}
			n.kind, n.bits = kindString, pair(at, end-at)
		case '{', '[':
			if depth == maxDepth {
				t.scanError = limitError(wireDepth)
				return -1, 0
			}
			n.kind = containerKind(c)
			entries := 0
			// In ASCII each closing bracket stands two after its opening one.
			if i = skipSpace(s, i+1); s[i] == c+2 {
				i++
			} else {
				i, entries = t.scanEntries(i, c+2, depth+1)
				n = &t.nodes[index]
			}
			n.end, n.bits = uint32(len(t.nodes)), pair(index, entries)
			if entries > fewEntries && c == '{' {
				t.overwriteAll(n)
			}
		case 't':
			n.kind, n.bits = kindBoolean, 1
			i = t.scanWord(i, "true")
		case 'f':
			n.kind, n.bits = kindBoolean, 0
			i = t.scanWord(i, "false")
		case 'n':
			n.kind, n.bits = kindNull, 0
			i = t.scanWord(i, "null")
		default:
			i = t.scanNumber(n, i)
		}

		if i < 0 || closer == 0 {
			return i, count
		}
		if s[i] != ',' {
			if i = skipSpace(s, i); s[i] == closer {
				return i + 1, count
			} else if s[i] != ',' {
				return t.unexpected(i), 0
			}
		}
		i = skipSpace(s, i+1)
	}
}

// grow makes room for the rest of the text at the density seen so far, in a bounded step.
func (t *tape) grow(i int) {
	have := len(t.nodes)
	expected := int(int64(have) * int64(len(t.text)-i) / int64(i+1))
	more := min(max(expected+expected/16, have/4), 15*have) + 64
	t.nodes = append(make([]node, 0, have+more), t.nodes...)
}

func (t *tape) scanWord(i int, word string) int {
	if string(t.text[i:i+len(word)]) != word {
		return t.unexpected(i)
	}
	return i + len(word)
}

const everyByte = 0x0101010101010101

// specialBytes sets the top bit of the first byte that is a quote, a backslash or a control
// character. The bits above that one mean nothing.
func specialBytes(w uint64) uint64 {
	return ((w ^ everyByte*0x02 - everyByte*0x21) | (w ^ everyByte*'\\' - everyByte)) &^ w & (everyByte * 0x80)
}

// plainEnd finds the next special byte. The padding is one.
func plainEnd(s []byte, i int) int {
	for ; ; i += 8 {
		if found := specialBytes(binary.LittleEndian.Uint64(s[i : i+8])); found != 0 {
			return i + bits.TrailingZeros64(found)>>3
		}
	}
}

// asciiEnd also stops at a byte outside ASCII.
func asciiEnd(s []byte, i int) int {
	for ; ; i += 8 {
		w := binary.LittleEndian.Uint64(s[i : i+8])
		if found := specialBytes(w) | w&(everyByte*0x80); found != 0 {
			return i + bits.TrailingZeros64(found)>>3
		}
	}
}

// unescape reads the rest of a string that is not plain ASCII. It gives the end of the unescaped
// content, and the offset after the closing quote.
func (t *tape) unescape(i int) (end, after int) {
	s := t.text
	for end = i; ; {
		plain := plainEnd(s, i)
		if !utf8.Valid(s[i:plain]) {
			return end, t.unexpected(i)
		}
		if end < i {
			copy(s[end:], s[i:plain])
		}
		if end, i = end+plain-i, plain; s[i] == '"' {
			return end, i + 1
		} else if s[i] != '\\' {
			return end, t.unexpected(i)
		}
		if c := unescaped[s[i+1]]; c != 0 {
			s[end] = c
			end, i = end+1, i+2
		} else {
			r := codeUnit(s[i:])
			if r < 0 {
				return end, t.malformed("bad escape", i)
			}
			if utf16.IsSurrogate(r) {
				if r = utf16.DecodeRune(r, codeUnit(s[i+6:])); r == utf8.RuneError {
					return end, t.malformed("lone surrogate", i)
				}
				i += 6
			}
			end, i = end+utf8.EncodeRune(s[end:], r), i+6
		}
	}
}

var unescaped = [256]byte{'"': '"', '\\': '\\', '/': '/', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t'}

// codeUnit reads \uXXXX, or gives -1.
func codeUnit(s []byte) (unit rune) {
	if s[0] != '\\' || s[1] != 'u' {
		return -1
	}
	for _, c := range s[2:6] {
		switch lower := c | 0x20; {
		case c-'0' <= 9:
			unit = unit<<4 | rune(c-'0')
		case lower-'a' <= 5:
			unit = unit<<4 | rune(lower-'a'+10)
		default:
			return -1
		}
	}
	return unit
}
