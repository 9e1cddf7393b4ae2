package contract

import (
	"encoding/binary"
	"math/bits"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"
)

type scanState struct {
	scanError     error
	hasDuplicates bool
	// Whether to look for numbers that lose digits as they are read, and whether there is one.
	notesRounding, hasRounded bool
	// The first stands for the document, and has no brackets.
	levels [maxDepth + 1]level
}

// A level is a list or object that the scanner is inside.
type level struct {
	index, count uint32
	closer       byte
	depth        uint8
	// Numbers the objects at this depth. Each stamps the hashes of its keys, and only a key that meets
	// the stamp can be a duplicate.
	stamp  uint8
	stamps [256]uint8
}

// padding ends the text, so that the scanner can look ahead and meets the end as a bad character.
const padding = zeros + zeros + zeros
const zeros = "\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00"

const (
	byteOrderMark = "\ufeff"
	lowerCaseBit  = 'a' - 'A'
	// Each closing bracket stands this far after its opening one.
	toCloser = '}' - '{'
)

// scan fills the tape from a copy of data, in which it unescapes strings in place.
func (t *tape) scan(data []byte) error {
	if int64(len(data)) > min(maxBytes, maxText-int64(len(padding))) {
		return limitError(wireSize)
	}
	t.text = append(append(t.text, data...), padding...)
	i := 0
	if string(t.text[:len(byteOrderMark)]) == byteOrderMark {
		i = len(byteOrderMark)
	}
	if i = t.scanValue(i); i >= 0 {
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

func isSpace(c byte) bool {
	return c <= ' ' && 1<<c&uint64(1<<' '|1<<'\n'|1<<'\r'|1<<'\t') != 0
}

func skipSpace(s []byte, i int) int {
	for isSpace(s[i]) {
		i++
	}
	return i
}

// scanValue reads the root value, and gives the offset after it. It is one loop, with a turn for each
// node, because a call for each list or object costs a tenth more.
func (t *tape) scanValue(i int) int {
	s := t.text[:len(t.text):len(t.text)]
	for in := &t.levels[0]; ; {
		var n *node
		if used := len(t.nodes); used < cap(t.nodes) {
			t.nodes = t.nodes[:used+1]
			n = &t.nodes[used]
		} else {
			n = t.grow(i)
		}
		n.end, n.isPassedOver = uint32(len(t.nodes)), false
		in.count++

		if in.closer == '}' {
			if s[i] != '"' {
				if i = skipSpace(s, i); s[i] != '"' {
					return t.unexpected(i)
				}
			}
			n.keyAt = uint32(i + 1)
			end := asciiEnd(s, i+1)
			if i = end + 1; s[end] != '"' {
				if end, i = t.unescape(end); i < 0 {
					return -1
				}
			}
			n.keySize = uint32(end) - n.keyAt
			hash := shortHash(wordAt(s, int(n.keyAt)), n.keySize)
			if n.keyHash = hash; in.stamps[hash] == in.stamp && in.count <= fewEntries {
				t.overwriteEarlier(in.index+1, n.end-1)
			}
			in.stamps[hash] = in.stamp
			if s[i] != ':' {
				if i = skipSpace(s, i); s[i] != ':' {
					return t.unexpected(i)
				}
			}
			if i++; s[i] == ' ' {
				i++
			}
		}

	value:
		switch c := s[i]; {
		case c == '"':
			at := i + 1
			end := asciiEnd(s, at)
			if i = end + 1; s[end] != '"' {
				if end, i = t.unescape(end); i < 0 {
					return -1
				}
			}
			n.kind, n.bits = kindString, pair(at, end-at)
		case c == '{' || c == '[':
			if in.depth == maxDepth {
				t.scanError = limitError(wireDepth)
				return -1
			}
			n.kind, n.bits = containerKind(c), pair(int(n.end-1), 0)
			if i = skipSpace(s, i+1); s[i] != c+toCloser {
				depth := in.depth + 1
				in = &t.levels[depth]
				in.index, in.count, in.closer, in.depth, in.stamp = n.end-1, 0, c+toCloser, depth, in.stamp+1
				continue
			}
			i++
		case c == 't' && string(s[i:i+4]) == "true":
			n.kind, n.bits, i = kindBoolean, 1, i+4
		case c == 'f' && string(s[i:i+5]) == "false":
			n.kind, n.bits, i = kindBoolean, 0, i+5
		case c == 'n' && string(s[i:i+4]) == "null":
			n.kind, n.bits, i = kindNull, 0, i+4
		case isSpace(c):
			i = skipSpace(s, i+1)
			goto value
		default:
			if i = t.scanNumber(n, i); i < 0 {
				return -1
			}
		}

		for ; in.depth > 0 && s[i] != ','; i++ {
			if s[i] == in.closer {
				closed := &t.nodes[in.index]
				closed.end, closed.bits = uint32(len(t.nodes)), pair(int(in.index), int(in.count))
				if in.count > fewEntries && closed.isObject() {
					t.overwriteAll(closed)
				}
				in = &t.levels[in.depth-1]
			} else if !isSpace(s[i]) {
				return t.unexpected(i)
			}
		}
		if in.depth == 0 {
			return i
		}
		if i++; s[i] == ' ' {
			i++
		}
	}
}

// Past this many nodes, the copies that growing step by step leaves behind would matter.
const manyNodes = 1 << 16

// grow adds a node, with room for the rest of the text: at the density seen so far, in a bounded step, or for good.
func (t *tape) grow(i int) *node {
	have, rest := len(t.nodes), t.text[i:]
	expected := int(int64(have) * int64(len(rest)) / int64(i+1))
	more := min(max(expected+expected/16, have/4), 15*have)
	if have+more > manyNodes {
		more = min(countStarts(rest), len(rest)/2)
	}
	nodes := make([]node, have+1, have+more+64)
	copy(nodes, t.nodes)
	t.nodes = nodes
	return &nodes[have]
}

const everyByte = 0x0101010101010101

// As constants, each would take a register and an instruction of its own for every word.
var quoteSwaps, bangs, backslashes, ones, topBits uint64 = everyByte * ('"' ^ ' '), everyByte * '!', everyByte * '\\', everyByte, everyByte << 7

func wordAt(s []byte, i int) uint64 {
	// An offset of 32 bits spares the slice one of its two bounds checks.
	at := uint64(uint32(i))
	return binary.LittleEndian.Uint64(s[at : at+8])
}

// unusualBytes sets the top bit of the first byte that is a quote, a backslash, a control character
// or outside ASCII. The bits above that one mean nothing.
func unusualBytes(w uint64) uint64 {
	// Once a quote has changed places with a space, it and the control characters are all that lie below '!'.
	quoteOrControl, backslash := (w^quoteSwaps)-bangs, (w^backslashes)-ones
	return (quoteOrControl | backslash) & topBits
}

// specialBytes is unusualBytes without the bytes outside ASCII.
func specialBytes(w uint64) uint64 {
	return unusualBytes(w) &^ w
}

// plainEnd finds the next special byte. The padding is one.
func plainEnd(s []byte, i int) int {
	for ; ; i += 8 {
		if found := specialBytes(wordAt(s, i)); found != 0 {
			return i + bits.TrailingZeros64(found)>>3
		}
	}
}

// asciiEnd also stops at a byte outside ASCII.
func asciiEnd(s []byte, i int) int {
	for ; ; i += 8 {
		if found := unusualBytes(wordAt(s, i)); found != 0 {
			return i + bits.TrailingZeros64(found)>>3
		}
	}
}

// unescape reads the rest of a string that is not plain ASCII. It gives the end of the unescaped
// content, and the offset after the closing quote.
func (t *tape) unescape(i int) (end, after int) {
	s := t.text
	for end = i; ; {
		plain := asciiEnd(s, i)
		if s[plain] >= utf8.RuneSelf {
			if plain = plainEnd(s, plain); !utf8.Valid(s[i:plain]) {
				return end, t.unexpected(i)
			}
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
		switch lower := c | lowerCaseBit; {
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
