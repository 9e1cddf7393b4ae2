package contract

import "testing"

func TestEditsReachIntoEarlierOnes(t *testing.T) {
	document := newTape()
	defer document.release()
	if err := document.scan([]byte(`{"z":{"old":1},"list":[1,2,3],"gone":{"a":1}}`)); err != nil {
		t.Fatal(err)
	}
	root := document.root()
	z, list, gone := document.member(root, "z"), document.member(root, "list"), document.member(root, "gone")
	document.put(root, map[string]any{"old": true, "b": map[string]any{"\uff5e": nil, "😀": nil}}, "", "", "z")
	document.drop(document.member(z, "old"))
	document.put(z, "new", "", "", "a")
	document.drop(z, "absent")
	document.drop(root, "gone")
	document.put(gone, "lost", "", "", "b")
	document.drop(document.first(list))
	document.drop(document.next(list, document.first(list)))
	if got, want := string(document.edited()), `{"list":[3],"z":{"a":"new","b":{"😀":null,"～":null}}}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
