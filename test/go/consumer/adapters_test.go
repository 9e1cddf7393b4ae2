package consumer

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"example.com/consumer/internal/clashes"
	"example.com/consumer/internal/shop"
)

// A request mixes two contracts with the program's own field.
type request struct {
	ID      int          `json:"id"`
	Message shop.Message `json:"message"`
	Kind    clashes.Kind `json:"kind"`
}

func echo(w http.ResponseWriter, r *http.Request) {
	var body request
	if err := json.NewDecoder(r.Body).Decode(&body); err != nil {
		w.WriteHeader(http.StatusBadRequest)
		json.NewEncoder(w).Encode(err)
		return
	}
	json.NewEncoder(w).Encode(body)
}

func post(body string) (int, string) {
	response := httptest.NewRecorder()
	echo(response, httptest.NewRequest(http.MethodPost, "/", strings.NewReader(body)))
	return response.Code, strings.TrimSpace(response.Body.String())
}

func TestAHandlerChecksWhatItDecodes(t *testing.T) {
	const valid = `{"id":1,"message":{"node_id":"n","type":"ping","v":"2.0"},"kind":"a-b"}`
	var group sync.WaitGroup
	for i := 0; i < 50; i++ {
		group.Add(1)
		go func() {
			defer group.Done()
			status, body := post(valid)
			expect(t, []any{status, body}, []any{http.StatusOK, valid})

			status, body = post(strings.Replace(valid, `"n"`, "1", 1))
			expect(t, status, http.StatusBadRequest)
			expect(t, body, `{"code":"validation_error","issues":[{"path":"/node_id","keyword":"type","message":"must be a string"}]}`)
		}()
	}
	group.Wait()
}

func TestMarshalChecks(t *testing.T) {
	expect(t, outcome(json.Marshal([]shop.Ping{shop.NewPing("")})), "validation_error /node_id:minLength")
}

func TestUnmarshalReplacesOrLeavesAlone(t *testing.T) {
	ping := shop.NewPing("old")
	ping.Text = shop.Ptr("old")
	expect(t, outcome(nil, json.Unmarshal([]byte("null"), &ping)), "validation_error :type")
	expect(t, ping.NodeID, "old")
	expect(t, json.Unmarshal([]byte(`{"type":"ping","v":"2.1","node_id":"new"}`), &ping), nil)
	expect(t, ping, shop.NewPing("new"))
}

func TestTheKeysOfAMapAreChecked(t *testing.T) {
	var shades map[shop.Shade]int
	var nodes map[shop.NodeId]int
	var tokens map[shop.Token]int
	expect(t, outcome(nil, json.Unmarshal([]byte(`{"dim":1}`), &shades)), "validation_error :enum")
	expect(t, outcome(nil, json.Unmarshal([]byte(`{"x":1}`), &nodes)), "validation_error :pattern")
	expect(t, outcome(nil, json.Unmarshal([]byte(`{"x":1}`), &tokens)), "validation_error :minLength")
	expect(t, json.Unmarshal([]byte(`{"dark":1}`), &shades), nil)
	expect(t, shades, map[shop.Shade]int{shop.ShadeDark: 1})
}

func TestAWideIntegerReadsItsOwnOutput(t *testing.T) {
	var read []clashes.ContractInteger
	const text = "[-9223372036854775808,0,18446744073709551615]"
	expect(t, json.Unmarshal([]byte(text), &read), nil)
	expect(t, outcome(json.Marshal(read)), text)
	for _, wrong := range []string{"[1.5]", `["1"]`, "[18446744073709551616]"} {
		expect(t, json.Unmarshal([]byte(wrong), &read) != nil, true)
	}
	_, err := json.Marshal(clashes.ContractInteger{Negative: true, Magnitude: 1<<63 + 1})
	expect(t, err != nil, true)
}

func TestOurTagsLoseNothingInAnotherStruct(t *testing.T) {
	type own shop.Presence
	for _, text := range []string{
		`{"items":[],"counts":{},"nullable":null}`,
		`{"items":[],"counts":{},"nullable":null,"tags":[],"note":null,"free":null}`,
		`{"items":[],"counts":{},"nullable":[],"note":"","free":[18446744073709551615]}`,
	} {
		var read own
		expect(t, json.Unmarshal([]byte(text), &read), nil)
		expect(t, outcome(json.Marshal(read)), text)
		expect(t, shop.Presence(read).Validate(), nil)
	}
	expect(t, outcome(json.Marshal(shop.Some([]string(nil)))), "[]")

	_, err := json.Marshal(struct {
		Note shop.Maybe[string] `json:"note,omitempty"`
	}{})
	expect(t, strings.Contains(err.Error(), "omitzero"), true)
}

func TestAVariantMarshalsAsItsUnionDoes(t *testing.T) {
	for _, text := range []string{"null", "[[null]]", "-1"} {
		expect(t, outcome(json.Marshal(must(clashes.ParseChoice([]byte(text))).Value)), text)
	}
}

// The two forms that the docs give in place of embedding.
func TestAddingFieldsToARecord(t *testing.T) {
	type stored struct {
		Ping shop.Ping `json:"ping"`
		Seen int       `json:"seen"`
	}
	ping := shop.NewPing("n")
	text := must(json.Marshal(stored{ping, 1}))
	expect(t, string(text), `{"ping":{"node_id":"n","type":"ping","v":"2.1"},"seen":1}`)
	var read stored
	expect(t, json.Unmarshal(text, &read), nil)
	expect(t, read, stored{ping, 1})

	ping.Extra = map[string]any{"seen": 1}
	expect(t, outcome(json.Marshal(ping)), `{"node_id":"n","seen":1,"type":"ping","v":"2.1"}`)
}
