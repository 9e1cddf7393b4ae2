package contract

import (
	"slices"
	"sort"
	"strings"
)

const (
	maxIssues    = 100
	maxPathBytes = 1 << 20
	// Of further nodes, a run notes only that they fail. Of a million issues, a hundred are reported.
	fewFindings = 256
)

// An issue is recorded against a node. at is a JSON Pointer from there.
type issue struct{ at, keyword, message string }

// A finding is the issues of one node.
type finding []issue

type reportState struct {
	// For each node: 0 if it has not failed, notKept, or one more than the index of its finding.
	found    []uint32
	findings []finding
	// For each node, one more than the index of the outermost sealed value that holds it.
	sealedBy []uint32
	// Failures are counted, but not recorded.
	muted bool
	// The last node whose issue was not kept, and the place of the last repeat in a finding.
	lastDropped *node
	lastRepeat  int
	// The nodes that failed, in document order, and the path of the one in hand.
	failing []uint32
	path    []byte
}

const notKept = ^uint32(0)

// report applies a check to the whole document, reporting.
func (t *tape) report(c *check) {
	t.found, t.findings = t.found[:0], t.findings[:0]
	t.reportAgain(c)
}

// reportAgain keeps the choice of the nodes that have findings.
func (t *tape) reportAgain(c *check) {
	t.sealedBy, t.lastDropped = t.sealedBy[:0], nil
	t.runID++
	t.reporting = true
	t.run(c, t.root())
	t.reporting = false
}

// fail reports whether the check should stop.
//
//go:noinline
func (t *tape) fail(n *node, keyword, message string) bool {
	return t.failAt(n, "", keyword, message)
}

//go:noinline
func (t *tape) failAt(n *node, at, keyword, message string) bool {
	if !t.reporting {
		return true
	}
	// One value may fail in a hundred ways, and there may be millions like it.
	if n == t.lastDropped {
		t.failed++
	} else if !t.record(n.index(), issue{at, keyword, message}) {
		t.lastDropped = n
	}
	return false
}

// failMissing fails at each of the keys that an object lacks, which are in the order of their paths.
func (t *tape) failMissing(object *node, keys []string) bool {
	missing := 0
	for _, key := range keys {
		if t.has(object, key) {
			continue
		}
		if !t.reporting {
			return true
		}
		kept, isSealed := t.findingOf(object.index())
		if kept == nil {
			break
		}
		if isSealed {
			t.keepIssue(kept, wireMissing, true)
			break
		}
		t.keepIssue(kept, issue{pointerTo(key), wireMissing.keyword, wireMissing.message}, false)
		if missing++; missing == maxIssues {
			break
		}
	}
	return false
}

// record reports whether the issue is kept.
func (t *tape) record(index uint32, what issue) bool {
	kept, isSealed := t.findingOf(index)
	if kept != nil {
		t.keepIssue(kept, what, isSealed)
	}
	return kept != nil
}

// findingOf notes a failure at a node, and gives the finding that takes its issues, if they are kept.
func (t *tape) findingOf(index uint32) (kept *finding, isSealed bool) {
	if t.failed++; t.muted {
		return nil, false
	}
	if isSealed = len(t.sealedBy) > 0 && t.sealedBy[index] != 0; isSealed {
		index = t.sealedBy[index] - 1
	}
	if len(t.found) == 0 {
		t.found = append(t.found, make([]uint32, len(t.nodes))...)
	}
	if t.found[index] == 0 {
		if t.found[index] = notKept; len(t.findings) < fewFindings {
			t.startFinding(index)
		}
	}
	if t.found[index] == notKept {
		return nil, false
	}
	return &t.findings[t.found[index]-1], isSealed
}

// startFinding reuses the memory of an earlier one.
func (t *tape) startFinding(index uint32) {
	count := len(t.findings) + 1
	t.findings = slices.Grow(t.findings, 1)[:count]
	t.findings[count-1], t.found[index] = t.findings[count-1][:0], uint32(count)
}

// A sealed node takes the issues of all that it holds, so it keeps no repeats. Those tend to come round
// in one order, so the search starts after the last that was met.
func (t *tape) keepIssue(kept *finding, what issue, isSealed bool) {
	if isSealed {
		what.at = ""
		if t.lastRepeat++; t.lastRepeat >= len(*kept) || (*kept)[t.lastRepeat] != what {
			t.lastRepeat = slices.Index(*kept, what)
		}
		if t.lastRepeat >= 0 {
			return
		}
	}
	*kept = append(*kept, what)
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

// refusal turns the failures of the stage that has just run into an error, or gives nil if there are none.
func (t *tape) refusal(s stage) error {
	if len(t.found) == 0 {
		return nil
	}
	if t.listFailing(); len(t.failing) > len(t.findings) {
		t.keepLeast()
		t.reportAgain(s.check)
	}
	var least leastPaths
	t.eachStop(func(at stop) bool { return t.collect(&least, at) })
	return &ContractError{s.code, listIssues(least.groups)}
}

// sortBy is slices.SortFunc for where speed matters less: that is compiled anew for each type.
func sortBy[T any](items []T, compare func(a, b T) int) {
	if len(items) > 1 {
		sort.Slice(items, func(i, j int) bool { return compare(items[i], items[j]) < 0 })
	}
}

// collect adds the issues at a stop, and reports whether later stops can matter.
func (t *tape) collect(least *leastPaths, at stop) bool {
	issues := t.findings[t.found[at.node]-1]
	if !at.isBelow {
		sortBy(issues, func(a, b issue) int { return strings.Compare(a.at, b.at) })
	}
	for _, what := range issues {
		if at.isBelow == (what.at != "") && !least.add(append(t.path, what.at...), what) {
			return least.admits(append(t.path, '/'))
		}
	}
	return true
}

func (t *tape) listFailing() {
	t.failing = t.failing[:0]
	for i, found := range t.found {
		if found == notKept {
			// Growing step by step would leave several times as much garbage.
			t.failing = slices.Grow(t.failing, len(t.found)-i)
		}
		if found != 0 {
			t.failing = append(t.failing, uint32(i))
		}
	}
}

// keepLeast narrows the failing nodes to those that may have one of the least paths, and gives each
// an empty finding.
func (t *tape) keepLeast() {
	var chosen []uint32
	// Each innermost failing node has a path that no other of them has.
	paths := 0
	t.eachStop(func(at stop) bool {
		if !at.isBelow {
			chosen = append(chosen, at.node)
		} else if at.isInnermost {
			paths++
		}
		return paths < maxIssues
	})
	for _, index := range t.failing {
		t.found[index] = notKept
	}
	sortBy(chosen, func(a, b uint32) int { return int(int64(a) - int64(b)) })
	t.findings, t.failing = t.findings[:0], append(t.failing[:0], chosen...)
	for _, index := range chosen {
		t.startFinding(index)
	}
}

// listIssues takes the issues of each path. One of a wrong type displaces the others there.
func listIssues(groups [][]ContractIssue) []ContractIssue {
	issues, pathBytes := make([]ContractIssue, 0, len(groups)), 0
	for _, group := range groups {
		sortBy(group, compareIssues)
		if i := slices.IndexFunc(group, func(found ContractIssue) bool { return found.Keyword == "type" }); i >= 0 {
			group = group[i : i+1]
		}
		for _, found := range group {
			issues = append(issues, found)
			if pathBytes += len(found.Path); len(issues) == maxIssues || pathBytes > maxPathBytes {
				return issues
			}
		}
	}
	return issues
}

func compareIssues(a, b ContractIssue) int {
	if order := strings.Compare(a.Keyword, b.Keyword); order != 0 {
		return order
	}
	return strings.Compare(a.Message, b.Message)
}
