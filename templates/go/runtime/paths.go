package contract

import (
	"slices"
	"sort"
	"strconv"
)

func pointerTo(key string) string {
	return string(appendSegment(nil, []byte(key)))
}

func sortByPath(keys []string) {
	sort.Slice(keys, func(i, j int) bool { return pointerTo(keys[i]) < pointerTo(keys[j]) })
}

func appendSegment(path, key []byte) []byte {
	path = append(slices.Grow(path, len(key)+1), '/')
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

// leastPaths holds the distinct issues of the least paths so far: at least all that can be reported.
type leastPaths struct {
	// In order of path.
	groups [][]ContractIssue
	bytes  int
}

func (l *leastPaths) lastPath() string {
	return l.groups[len(l.groups)-1][0].Path
}

func (l *leastPaths) admits(path []byte) bool {
	return len(l.groups) < maxIssues && l.bytes <= maxPathBytes || string(path) <= l.lastPath()
}

// add reports whether the path was admitted.
func (l *leastPaths) add(path []byte, what issue) bool {
	if !l.admits(path) {
		return false
	}
	i := sort.Search(len(l.groups), func(i int) bool { return l.groups[i][0].Path >= string(path) })
	if i < len(l.groups) && l.groups[i][0].Path == string(path) {
		if found := (ContractIssue{l.groups[i][0].Path, what.keyword, what.message}); !slices.Contains(l.groups[i], found) {
			l.groups[i] = append(l.groups[i], found)
		}
		return true
	}
	l.groups = slices.Insert(l.groups, i, []ContractIssue{{string(path), what.keyword, what.message}})
	l.bytes += len(path)
	for len(l.groups) > maxIssues || l.bytes-len(l.lastPath()) > maxPathBytes {
		l.bytes -= len(l.lastPath())
		l.groups[len(l.groups)-1] = nil
		l.groups = l.groups[:len(l.groups)-1]
	}
	return true
}

// A stop is a place in the order of paths: a failing node's own path, or the start of those below it.
// Others can lie between the two, as /a! does between /a and /a/b.
type stop struct {
	node                 uint32
	isBelow, isInnermost bool
}

// eachStop visits them in order, with the node's path in t.path, for as long as visit gives true.
func (t *tape) eachStop(visit func(stop) bool) {
	t.path = t.path[:0]
	if t.failing[0] != 0 || visit(stop{}) {
		t.descend(t.root(), t.failing, visit)
	}
}

// A branch is an entry of a list or object with failures in it. In an object, place is 1 once the
// entry's own path is done. In a list it is the position.
type branch struct{ node, place uint32 }

// descend visits the stops below n. failing is the part of t.failing that lies in n. A heap puts the
// entries in order, since of millions only the first few are wanted.
func (t *tape) descend(n *node, failing []uint32, visit func(stop) bool) bool {
	if failing[0] == n.index() {
		if !visit(stop{failing[0], true, len(failing) == 1}) {
			return false
		}
		failing = failing[1:]
	}
	if len(failing) == 0 {
		return true
	}
	branches := t.branchesOf(n, failing)
	for i := len(branches)/2 - 1; i >= 0; i-- {
		t.siftDown(n, branches, i)
	}
	for outer := len(t.path); len(branches) > 0; t.siftDown(n, branches, 0) {
		least := &branches[0]
		m := &t.nodes[least.node]
		if n.isObject() {
			t.path = appendSegment(t.path[:outer], t.key(m))
		} else {
			t.path = strconv.AppendUint(append(t.path[:outer], '/'), uint64(least.place), 10)
		}
		from, failsItself := slices.BinarySearch(failing, least.node)
		if failsItself && (n.isArray() || least.place == 0) && !visit(stop{node: least.node}) {
			return false
		}
		if n.isObject() && least.place == 0 {
			least.place = 1
			continue
		}
		if to, _ := slices.BinarySearch(failing, m.end); !t.descend(m, failing[from:to], visit) {
			return false
		}
		branches[0], branches = branches[len(branches)-1], branches[:len(branches)-1]
	}
	return true
}

func (t *tape) branchesOf(n *node, failing []uint32) []branch {
	branches := make([]branch, 0, min(n.size(), len(failing)))
	for position, m := uint32(0), t.first(n); len(failing) > 0; position, m = position+1, t.next(n, m) {
		if failing[0] < m.end {
			if branches = append(branches, branch{node: m.index()}); n.isArray() {
				branches[len(branches)-1].place = position
			}
			inside, _ := slices.BinarySearch(failing[:min(len(failing), m.span())], m.end)
			failing = failing[inside:]
		}
	}
	return branches
}

// siftDown restores a heap of the branches of n, whose least segment is first.
func (t *tape) siftDown(n *node, heap []branch, i int) {
	less := func(a, b branch) bool {
		if n.isObject() {
			return t.keyComesFirst(a, b)
		}
		return digitsRank(a.place) < digitsRank(b.place)
	}
	for child := 2*i + 1; child < len(heap); i, child = child, 2*child+1 {
		if child+1 < len(heap) && less(heap[child+1], heap[child]) {
			child++
		}
		if !less(heap[child], heap[i]) {
			return
		}
		heap[i], heap[child] = heap[child], heap[i]
	}
}

// digitsRank orders positions as their digits are ordered: 1, 10, 2.
func digitsRank(position uint32) uint64 {
	padded, digits := uint64(position), uint64(10)
	for ; padded != 0 && padded < 1e9; padded *= 10 {
		digits--
	}
	return padded<<4 | digits
}

func (t *tape) keyComesFirst(a, b branch) bool {
	first, second := t.key(&t.nodes[a.node]), t.key(&t.nodes[b.node])
	shared := 0
	for shared < len(first) && shared < len(second) && first[shared] == second[shared] {
		shared++
	}
	return pathRank(first[shared:], a.place == 1) < pathRank(second[shared:], b.place == 1)
}

// pathRank orders the rests of keys by what comes next in their paths, where a slash is ~1 and a tilde ~0.
func pathRank(rest []byte, isBelow bool) int {
	switch {
	case len(rest) == 0 && isBelow:
		return 2 * '/'
	case len(rest) == 0:
		return -1
	case rest[0] == '/':
		return 2*'~' + 1
	}
	return 2 * int(rest[0])
}
