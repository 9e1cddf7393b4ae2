// Copied beside the generated `publishing` and `ledger`. It speaks the line protocol of `verify`'s drivers.
package main

import (
	"bufio"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"os"
	"strings"

	ledger "driver/ledger/go"
	"example.com/publishing"
)

func encoded[T interface{ Encode() ([]byte, error) }](value T, err error) ([]byte, error) {
	if err != nil {
		return nil, err
	}
	return value.Encode()
}

func transition(input []byte) ([]byte, error) {
	var request struct {
		Job     publishing.PublishJob
		To      publishing.JobState
		Context publishing.TransitionContext
	}
	if err := json.Unmarshal(input, &request); err != nil {
		return nil, err
	}
	return encoded(publishing.TransitionPublishJob(request.Job, request.To, request.Context))
}

func stage(input []byte) ([]byte, error) {
	payload, err := publishing.ParsePlatformVariant(input)
	text, err := encoded(payload, err)
	if err != nil {
		return nil, err
	}
	hash := publishing.Sha256(fmt.Sprintf("%x", sha256.Sum256(text)))
	return publishing.NewPublishJob("job-1", payload.ID, payload.BrandID, payload.CampaignID, payload.AccountID, payload.Platform,
		publishing.JobStateDraft, "launch:variant-1:0001", payload, hash, 0, payload.CreatedAt, payload.CreatedAt).Encode()
}

// printed gives each way to print the entry, by itself and inside the caller's own values.
func printed(entry ledger.Entry) ([]byte, error) {
	values := []any{entry, &entry, entry.Value, []ledger.Entry{entry}, struct{ Entry *ledger.Entry }{&entry}}
	var text, object strings.Builder
	outputs := map[string]string{}
	for _, value := range values {
		for _, verb := range []string{"%v", "%+v", "%#v"} {
			outputs[verb] += fmt.Sprintf(verb, value)
		}
		slog.New(slog.NewTextHandler(&text, nil)).Info("seen", "value", value)
		slog.New(slog.NewJSONHandler(&object, nil)).Info("seen", "value", value)
	}
	outputs["slog text"], outputs["slog JSON"] = text.String(), object.String()
	return json.Marshal(outputs)
}

func answer(operation string, input []byte) ([]byte, error) {
	switch operation {
	case "parse":
		return encoded(publishing.ParseDocument(input))
	case "migrate":
		return encoded(publishing.Migrate(input))
	case "transition":
		return transition(input)
	case "stage":
		return stage(input)
	case "ledger-migrate":
		return encoded(ledger.Migrate(input))
	}
	entry, err := ledger.ParseEntry(input)
	switch {
	case err != nil:
		return nil, err
	case operation == "ledger-redact":
		return ledger.RedactEntry(entry)
	case operation == "ledger-print":
		return printed(entry)
	}
	return entry.Encode()
}

func main() {
	requests := bufio.NewReader(os.Stdin)
	for {
		var operation string
		var length int
		if _, err := fmt.Fscanln(requests, &operation, &length); err != nil {
			return
		}
		input := make([]byte, length)
		if _, err := io.ReadFull(requests, input); err != nil {
			panic(err)
		}
		output, err := answer(operation, input)
		var reply any = err
		if err == nil {
			reply = map[string]string{"encoded": string(output)}
		}
		if err := json.NewEncoder(os.Stdout).Encode(reply); err != nil {
			panic(err)
		}
	}
}
