package contract

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"
)

const maxIssues = 100

// An issue is recorded against a node. at is a JSON Pointer from there.
type issue struct{ at, keyword, message string }

// A failure is small and has no path yet, because of a million only a hundred are reported.
type failure struct{ node, issue uint32 }

type reportState struct {
	failures []failure
	issues   []issue
	// For each node, one more than the index of the outermost sealed value that holds it.
	sealedBy []uint32
}

func (s *reportState) reset() {
	s.failures, s.issues, s.sealedBy = s.failures[:0], s.issues[:0], s.sealedBy[:0]
}

// fail reports whether the check should stop.
//
//go:noinline
func (t *tape) fail(n *node, keyword, message string) bool {
	return t.failAt(n, "", keyword, message)
}

//go:noinline
func (t *tape) failAt(n *node, at, keyword, message string) bool {
	if t.reporting {
		t.record(n.index(), issue{at, keyword, message})
	}
	return !t.reporting
}

// failMissing fails at each of the keys that an object lacks. It lacks at least one.
func (t *tape) failMissing(object *node, keyword, message string, keys ...string) bool {
	for _, key := range keys {
		if t.reporting && !t.has(object, key) {
			t.failAt(object, pointerTo(key), keyword, message)
		}
	}
	return !t.reporting
}

func (t *tape) record(index uint32, what issue) {
	t.failed++
	if len(t.sealedBy) > 0 && t.sealedBy[index] != 0 {
		index, what.at = t.sealedBy[index]-1, ""
	}
	recent := max(len(t.issues)-16, 0)
	known := slices.Index(t.issues[recent:], what)
	if known < 0 {
		known = len(t.issues) - recent
		t.issues = append(t.issues, what)
	}
	t.failures = append(t.failures, failure{index, uint32(recent + known)})
}

func (t *tape) seal(n *node) {
	if !t.reporting {
		return
	}
	if len(t.sealedBy) == 0 {
		t.sealedBy = append(t.sealedBy, make([]uint32, len(t.nodes))...)
	}
	if index := n.index(); t.sealedBy[index] == 0 {
		for i := index; i < n.end; i++ {
			t.sealedBy[i] = index + 1
		}
	}
}

func pointerTo(key string) string {
	return string(appendSegment(nil, []byte(key)))
}

func appendSegment(path, key []byte) []byte {
	path = append(path, '/')
	for _, c := range key {
		switch c {
		case '~':
			path = append(path, "~0"...)
		case '/':
			path = append(path, "~1"...)
		default:
			path = append(path, c)
		}
	}
	return path
}

// refusal turns the recorded failures into an error, or gives nil if there are none.
func (t *tape) refusal(code string) error {
	if len(t.failures) == 0 {
		return nil
	}
	slices.SortFunc(t.failures, func(a, b failure) int { return cmp.Compare(a.node, b.node) })
	var least leastPaths
	t.collect(&least, t.root(), "", t.failures)
	issues := make([]ContractIssue, 0, len(least))
	for _, group := range least {
		slices.SortFunc(group, compareIssues)
		if i := slices.IndexFunc(group, func(found ContractIssue) bool { return found.Keyword == "type" }); i >= 0 {
			group = group[i : i+1]
		}
		issues = append(issues, group...)
	}
	return &ContractError{code, issues[:min(len(issues), maxIssues)]}
}

func compareIssues(a, b ContractIssue) int {
	if order := strings.Compare(a.Keyword, b.Keyword); order != 0 {
		return order
	}
	return strings.Compare(a.Message, b.Message)
}

// leastPaths holds the distinct issues of the least paths so far, in order of path.
type leastPaths [][]ContractIssue

func (l leastPaths) admits(path string) bool {
	return len(l) < maxIssues || path <= l[maxIssues-1][0].Path
}

func (l *leastPaths) add(found ContractIssue) {
	i, known := slices.BinarySearchFunc(*l, found.Path, func(group []ContractIssue, path string) int {
		return strings.Compare(group[0].Path, path)
	})
	if !known {
		*l = slices.Insert(*l, i, []ContractIssue{found})
		*l = (*l)[:min(len(*l), maxIssues)]
	} else if !slices.Contains((*l)[i], found) {
		(*l)[i] = append((*l)[i], found)
	}
}

// A branch is an entry of a list or object with failures in it.
type branch struct {
	node              uint32
	segment, failures span
}

// collect adds the failures in one value. It takes the entries in order of path, and stops at the
// first that is too late, so only about a hundred paths are ever spelt out.
func (t *tape) collect(least *leastPaths, n *node, path string, failures []failure) {
	next := 0
	for ; next < len(failures) && failures[next].node == n.index(); next++ {
		if next == 0 || failures[next] != failures[next-1] {
			what := t.issues[failures[next].issue]
			least.add(ContractIssue{path + what.at, what.keyword, what.message})
		}
	}
	if next == len(failures) {
		return
	}
	branches := make([]branch, 0, min(n.size(), len(failures)-next))
	var segments []byte
	for i, m := 0, t.first(n); next < len(failures); i, m = i+1, t.next(n, m) {
		from, at := next, len(segments)
		for next < len(failures) && failures[next].node < m.end {
			next++
		}
		if next == from {
			continue
		}
		if n.isObject() {
			segments = appendSegment(segments, t.key(m))
		} else {
			segments = strconv.AppendInt(append(segments, '/'), int64(i), 10)
		}
		branches = append(branches, branch{m.index(), span{uint32(at), uint32(len(segments))}, span{uint32(from), uint32(next)}})
	}
	for i := len(branches)/2 - 1; i >= 0; i-- {
		siftDown(branches, i, segments)
	}
	for len(branches) > 0 {
		b := branches[0]
		below := path + string(segments[b.segment.from:b.segment.to])
		if !least.admits(below) {
			return
		}
		t.collect(least, &t.nodes[b.node], below, failures[b.failures.from:b.failures.to])
		branches[0], branches = branches[len(branches)-1], branches[:len(branches)-1]
		siftDown(branches, 0, segments)
	}
}

// siftDown restores a heap whose least segment is first.
func siftDown(heap []branch, i int, segments []byte) {
	less := func(i, j int) bool {
		a, b := heap[i].segment, heap[j].segment
		return bytes.Compare(segments[a.from:a.to], segments[b.from:b.to]) < 0
	}
	for child := 2*i + 1; child < len(heap); i, child = child, 2*child+1 {
		if child+1 < len(heap) && less(child+1, child) {
			child++
		}
		if !less(child, i) {
			return
		}
		heap[i], heap[child] = heap[child], heap[i]
	}
}
