package contract

import (
	"bytes"
	"time"
	"unicode/utf8"
)

// The operations of rules on text.

func (t *tape) onText(value any, apply func(text []byte) any) any {
	if text, ok := t.celText(value); ok {
		return apply(text)
	}
	return celError
}

func (t *tape) onTexts(left, right any, apply func(a, b []byte) any) any {
	a, leftFits := t.celText(left)
	b, rightFits := t.celText(right)
	if !leftFits || !rightFits {
		return celError
	}
	return apply(a, b)
}

func (t *tape) celByteSize(value any) any {
	return t.onText(value, func(text []byte) any { return int64(len(text)) })
}

func (t *tape) celMatches(value any, match func([]byte) bool) any {
	return t.onText(value, func(text []byte) any { return match(text) })
}

func (t *tape) celStartsWith(text, part any) any {
	return t.onTexts(text, part, func(a, b []byte) any { return bytes.HasPrefix(a, b) })
}

func (t *tape) celEndsWith(text, part any) any {
	return t.onTexts(text, part, func(a, b []byte) any { return bytes.HasSuffix(a, b) })
}

func (t *tape) celContains(text, part any) any {
	return t.onTexts(text, part, func(a, b []byte) any { return indexOfText(a, b) >= 0 })
}

// indexOfText uses Knuth, Morris and Pratt's method on a long part, since a sender can choose one for
// which bytes.Index is quadratic.
func indexOfText(text, part []byte) int {
	if len(part) <= 64 || len(part) > len(text) {
		return bytes.Index(text, part)
	}
	fallback := make([]int32, len(part))
	extend := func(matched int32, c byte) int32 {
		for matched > 0 && part[matched] != c {
			matched = fallback[matched-1]
		}
		if part[matched] == c {
			matched++
		}
		return matched
	}
	for i := 1; i < len(part); i++ {
		fallback[i] = extend(fallback[i-1], part[i])
	}
	var matched int32
	for i, c := range text {
		if matched = extend(matched, c); int(matched) == len(part) {
			return i + 1 - len(part)
		}
	}
	return -1
}

func (t *tape) celLowerAscii(value any) any {
	return t.onText(value, func(text []byte) any { return withOtherCase(text, 'A', 'Z') })
}

func (t *tape) celUpperAscii(value any) any {
	return t.onText(value, func(text []byte) any { return withOtherCase(text, 'a', 'z') })
}

func withOtherCase(text []byte, first, last byte) []byte {
	changed := bytes.Clone(text)
	for i, c := range changed {
		if c >= first && c <= last {
			changed[i] = c ^ ('a' - 'A')
		}
	}
	return changed
}

func (t *tape) celTrim(value any) any {
	return t.onText(value, func(text []byte) any { return bytes.TrimSpace(text) })
}

func (t *tape) celToText(value any) any {
	if instant, ok := value.(time.Time); ok {
		return instant.Format(time.RFC3339Nano)
	}
	if n, ok := scalarNode(value); ok && !n.isNull() {
		return t.celCanonical(value)
	}
	return t.onText(value, func([]byte) any { return value })
}

func (t *tape) celConcat(left, right any) any {
	if celKind(left) == kindArray && celKind(right) == kindArray {
		return t.appendItems(t.appendItems(nil, left), right)
	}
	return t.onTexts(left, right, func(a, b []byte) any { return bytes.Join([][]byte{a, b}, nil) })
}

func (t *tape) celAddOrConcat(left, right any) any {
	if _, isNumber := doubleOf(left); isNumber {
		return t.celAdd(left, right)
	}
	return t.celConcat(left, right)
}

// cutCodePoints splits a text after so many code points, and reports whether it has them.
func cutCodePoints(text []byte, count int64) (head, rest []byte, ok bool) {
	for rest = text; count > 0 && len(rest) > 0; count-- {
		_, size := utf8.DecodeRune(rest)
		rest = rest[size:]
	}
	return text[:len(text)-len(rest)], rest, count == 0
}

func (t *tape) celSubstring(value, start, end any) any {
	text, isText := t.celText(value)
	from, startFits := start.(int64)
	to, endFits := end.(int64)
	head, _, hasEnd := cutCodePoints(text, to)
	if _, part, hasStart := cutCodePoints(head, from); isText && startFits && endFits && hasStart && hasEnd {
		return part
	}
	return celError
}

func (t *tape) celSplit(value, separator, limit any) any {
	most, ok := exactOf(limit)
	if !ok {
		return celError
	}
	if most.negative {
		most.size = maxText
	}
	return t.onTexts(value, separator, func(text, between []byte) any {
		count := 0
		eachPart(text, between, most.size, func([]byte) { count++ })
		parts := make([]any, 0, count)
		// A message can be split into millions of single bytes, so equal ones share their memory.
		var singles [utf8.RuneSelf]any
		eachPart(text, between, most.size, func(part []byte) {
			if len(part) == 0 {
				parts = append(parts, "")
			} else if len(part) > 1 {
				parts = append(parts, part)
			} else {
				if singles[part[0]] == nil {
					singles[part[0]] = part
				}
				parts = append(parts, singles[part[0]])
			}
		})
		return parts
	})
}

func eachPart(text, between []byte, most uint64, visit func(part []byte)) {
	if most == 0 || len(text)+len(between) == 0 {
		return
	}
	for ; most > 1; most-- {
		_, end := utf8.DecodeRune(text)
		if len(between) > 0 {
			end = indexOfText(text, between)
		}
		if end < 0 || end == len(text) {
			break
		}
		visit(text[:end])
		text = text[end+len(between):]
	}
	visit(text)
}
