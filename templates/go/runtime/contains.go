package contract

// countPassing reports whether from least to most of a list's items pass a check.
func (t *tape) countPassing(list *node, c *check, least, most int) bool {
	count := 0
	for m := t.first(list); m != nil && count <= most; m = t.next(list, m) {
		if count >= least && most >= list.size() {
			break
		}
		if t.passes(c, m) {
			count++
		}
	}
	return count >= least && count <= most
}
