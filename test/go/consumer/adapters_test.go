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
