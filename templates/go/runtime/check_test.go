package contract

import (
	"fmt"
	"math"
	"math/rand"
	"slices"
	"strings"
	"testing"
)

func TestPrimitives(t *testing.T) {
	type test = func(*tape, *node) bool
	multiple := func(step uint64, power int) test {
		return func(_ *tape, n *node) bool { return n.multipleOf(step, power) }
	}
	order := func(limit string, want int) test {
		return func(_ *tape, n *node) bool { return n.compareDigits(limit) == want }
	}
	code := newRuns(false, []run{{2, 2, []rune{'0', '9'}}, {1, 1, []rune{'-', '-'}}})
	letters := newRuns(true, []run{{1, 3, []rune{'a', 'z', 0xe0, 0xff}}, {0, maxText, []rune{'0', '9'}}})
	// Searches for a question mark that is followed by é. Class 1 is the former, and class 2 the latter.
	query := newAutomaton(3, 2, []uint32{2}, [128]uint8{'?': 1}, []rune{0x80, 'é', 'é' + 1}, []uint8{0, 2, 0}, []uint16{0, 1, 0, 0, 1, 2, 2, 2, 2})
	// Either of the two is enough.
	either := newAutomaton(2, 1, []uint32{1}, [128]uint8{'?': 1}, []rune{0x80, 'é', 'é' + 1}, []uint8{0, 1, 0}, []uint16{0, 1, 1, 1})
	for _, c := range []struct {
		test    test
		yes, no string
	}{
		{multiple(1, -2), "[19.99,0.07,0,-3,1e308]", "[0.015,1e-300]"},
		{multiple(3, 1), "[30,3e300,18446744073709551600]", "[3,1e300,18446744073709551615]"},
		{order("9223372036854775807", 1), "[9223372036854775808,1e19,1e300]", "[9223372036854775807,5,-1e300]"},
		{order("-9223372036854775808", -1), "[-9223372036854775809,-1e300]", "[-9223372036854775808,0.5,1e300]"},
		{(*tape).unique, `[[1,"1",[1]],["\"a","a"],[9007199254740992,9007199254740993],[1,2,3,4,5,6,7,8,9]]`, `[[1,1.0],[{"a":1,"b":2},{"b":2,"a":1}],[1e18,1000000000000000000],[1,2,3,4,5,6,7,8,9,2]]`},
		{func(t *tape, n *node) bool { return t.reaches(n, 2) }, `["ab","😀a","😀😀"]`, `["","a","😀"]`},
		{func(t *tape, n *node) bool { return t.leapSecondFits(n, 0) }, `["10:00:59Z","23:59:60.5z","01:29:60+01:30","15:59:60-08:00"]`, `["22:59:60Z","23:59:60+01:00"]`},
		{func(t *tape, n *node) bool { return code.match(t.bytes(n)) }, `["12-","12-é"]`, `["12","1a-","é-"]`},
		{func(t *tape, n *node) bool { return letters.match(t.bytes(n)) }, `["a","aéz12","àÿ"]`, `["","abcd","aééé","1","aĀ"]`},
		{func(t *tape, n *node) bool { return query.match(t.bytes(n)) }, `["?é","é?a??éa","😀?😀?é😀"]`, `["","é","?","é?","?aé","?ê"]`},
		{func(t *tape, n *node) bool { return either.match(t.bytes(n)) }, `["?","é","aêé","ê?ê"]`, `["","a","ê😀"]`},
	} {
		for text, want := range map[string]bool{c.yes: true, c.no: false} {
			onTape(t, text, func(tp *tape) {
				for m := tp.first(tp.root()); m != nil; m = tp.next(tp.root(), m) {
					if c.test(tp, m) != want {
						t.Errorf("%s is not %v", tp.canonical(m), want)
					}
				}
			})
		}
	}
}

// refuseNumbers fails at each number, and at a key that each object lacks.
func refuseNumbers(t *tape, n *node) bool {
	if n.isNumber() {
		return !t.fail(n, "enum", "") && !t.fail(n, "type", "b") && !t.fail(n, "type", "a")
	}
	if n.isObject() && t.failAt(n, "/a!", "required", "") {
		return false
	}
	for m := t.first(n); m != nil; m = t.next(n, m) {
		if !refuseNumbers(t, m) {
			return false
		}
	}
	return true
}

func verdict(steps func(*tape, *node) bool, value any) string {
	_, err := (&form{accept: &check{steps: steps}}).encode(&value)
	return summary(err)
}

func TestTheLeastPathsAreReported(t *testing.T) {
	random := rand.New(rand.NewSource(2))
	var want []string
	var grow func(path string, depth int) any
	grow = func(path string, depth int) any {
		if depth == 0 || path != "" && random.Intn(3) == 0 {
			want = append(want, path+"\x00type")
			return 1
		}
		if random.Intn(2) == 0 {
			items := make([]any, 1+random.Intn(25))
			for i := range items {
				items[i] = grow(fmt.Sprint(path, "/", i), depth-1)
			}
			return items
		}
		want = append(want, path+"/a!\x00required")
		members := map[string]any{}
		for _, key := range []string{"", "a", "a-", "a/", "a~", "a0", "é"} {
			members[key] = grow(path+pointerTo(key), depth-1)
		}
		return members
	}
	for round := 0; round < 200; round++ {
		want = nil
		value := grow("", 3)
		slices.Sort(want)
		expected := "validation_error " + strings.ReplaceAll(strings.Join(want[:min(len(want), maxIssues)], " "), "\x00", ":")
		if got := verdict(refuseNumbers, value); got != expected {
			t.Fatalf("got  %s\nwant %s", got, expected)
		}
	}
}

func TestASealHidesKeys(t *testing.T) {
	sealed := func(t *tape, n *node) bool {
		t.seal(t.first(n))
		return refuseNumbers(t, n)
	}
	for _, bad := range []any{1, math.NaN()} {
		if got := verdict(sealed, []any{map[string]any{"secret": []any{bad}}, bad}); got != "validation_error /0:type /1:type" {
			t.Errorf("%v gave %s", bad, got)
		}
	}
}

func TestAMemoisedCheckRunsOncePerMode(t *testing.T) {
	runs := 0
	twice := &check{memo: 1}
	twice.calls = &check{only: anArray, orElse: &check{fails: &issue{"", "type", ""}}, steps: func(t *tape, n *node) bool {
		runs++
		return t.passes(twice, t.first(n)) || t.run(twice, t.first(n)) && t.run(twice, t.first(n))
	}}
	err := (&form{accept: twice}).parse([]byte(nested(127, "1")), new(any))
	if want := "validation_error " + strings.Repeat("/0", 127) + ":type"; summary(err) != want || runs != 2*127 {
		t.Errorf("%d runs gave %s", runs, summary(err))
	}
}

func TestMemosStayFewOnALargeMessage(t *testing.T) {
	runs := 0
	thrice := &check{memo: 1}
	thrice.calls = &check{steps: func(t *tape, n *node) bool {
		runs++
		for m := t.first(n); m != nil; m = t.next(n, m) {
			_ = t.run(thrice, m) && t.run(thrice, m) && t.run(thrice, m)
		}
		return true
	}}
	// A build asks again at each level.
	var build func(t *tape, n *node)
	build = func(t *tape, n *node) {
		for m := t.first(n); m != nil && t.run(thrice, m); m = t.next(n, m) {
			build(t, m)
		}
	}
	const chains = 5000
	onTape(t, "["+strings.Repeat(nested(100, "")+",", chains)+"[]]", func(tp *tape) {
		tp.run(thrice, tp.root())
		build(tp, tp.root())
		if memos := len(tp.lasting) + len(tp.passing); memos > 2*manyMemos || runs > 3*100*chains {
			t.Errorf("%d memos after %d runs", memos, runs)
		}
	})
}

func TestExpressions(t *testing.T) {
	const most, least = int64(math.MaxInt64), int64(math.MinInt64)
	onTape(t, `{"list":[1,{"a":null}],"text":"é"}`, func(tp *tape) {
		instant := func(text string) any { return tp.celTimestamp(text, func([]byte) bool { return true }) }
		self := tp.celValue(tp.root())
		list, text := tp.celField(self, "list"), tp.celField(self, "text")
		keys := []any{"list", []byte("text")}
		for i, c := range [][2]any{
			{tp.celAdd(most, int64(1)), uint64(1 << 63)},
			{tp.celAdd(uint64(math.MaxUint64), int64(1)), celError},
			{tp.celAdd(most, least), int64(-1)},
			{tp.celSubtract(least, int64(1)), celError},
			{tp.celMultiply(least, int64(-2)), celError},
			{tp.celMultiply(int64(-3), int64(4)), int64(-12)},
			{tp.celLess(float64(1<<53), int64(1<<53+1)), true},
			{tp.celLess("a", int64(1)), celError},
			{tp.celEqual("1", int64(1)), false},
			{tp.celEqual(list, tp.celList(int64(1), tp.celMap(map[string]any{"a": nil}))), true},
			{tp.celIn(int64(1), list), true},
			{tp.celHas(tp.celIndex(list, int64(1)), "a"), true},
			{tp.celIndex(list, int64(2)), celError},
			{celAnd(tp.celField(self, "none"), false), false},
			{celOr(list, false), celError},
			{tp.celSize(text), int64(1)},
			{tp.celByteSize(text), int64(2)},
			{tp.celEqual(text, "é"), true},
			{tp.celEqual(text, list), false},
			{tp.celEqual(tp.celList(text), text), false},
			{tp.celLess("z", text), true},
			{tp.celLess(text, list), celError},
			{tp.celStartsWith("éa", text), true},
			{tp.celContains(list, text), celError},
			{tp.celContains(strings.Repeat("aab", 50)+"aaab", strings.Repeat("aab", 30)+"aaab"), true},
			{tp.celContains(strings.Repeat("aab", 50)+"aab", strings.Repeat("aab", 30)+"aaab"), false},
			{tp.celIn(keys[1], self), true},
			{tp.celIn(text, self), false},
			{tp.celIn(int64(1), self), celError},
			{tp.celIn("é", text), celError},
			{tp.celField(text, "a"), celError},
			{tp.celEqual(tp.celIndex(self, keys[0]), list), true},
			{tp.celCanonical(tp.celList(keys[0], keys[1], text)), `["list","text","é"]`},
			{tp.celCanonical(tp.celList(list, 0.5)), `[[1,{"a":null}],0.5]`},
			{tp.celCanonical(tp.celList(instant("2020-01-01T00:00:00Z"))), celError},
			{tp.celEqual(instant("2016-12-31t23:59:60.0000000019z"), instant("2017-01-01T01:00:00.000000001+01:00")), true},
			{tp.celSha256(""), "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"},
		} {
			if text, ok := c[0].([]byte); ok {
				c[0] = string(text)
			}
			if c[0] != c[1] {
				t.Errorf("case %d gave %#v, want %#v", i, c[0], c[1])
			}
		}
	})
}

func TestEdits(t *testing.T) {
	onTape(t, `{"z":[1,2,3],"":"\n","old":{"a":1e18},"gone":0}`, func(tp *tape) {
		err := anyJSON.rewrite(tp, "", &check{steps: func(t *tape, n *node) bool {
			t.drop(t.first(t.member(n, "z")))
			t.drop(n, "old")
			t.put(n, t.celValue(t.member(n, "old")), "", "", "new")
			t.put(n, true, "", "", "gone")
			t.drop(n, "gone")
			t.put(n, t.celList(true, false, nil), "", "", "z")
			t.drop(t.first(t.member(n, "z")))
			return true
		}}, true)
		if got := string(tp.canonical(tp.root())); err != nil || got != `{"":"\n","new":{"a":1000000000000000000},"z":[false,null]}` {
			t.Errorf("got %s, %v", got, err)
		}
	})
}
