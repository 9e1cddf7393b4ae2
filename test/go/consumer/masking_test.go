package consumer

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"math"
	"strings"
	"testing"

	"example.com/consumer/internal/shop"
)

// Every secret holds the digits 4711.
const secrets = `{"byName":{"a":"s4711"},"either":["s4711"],"format":"plain","headers":{"k4711":4711},"inline":["s4711"],` +
	`"inner":{"either":"s4711","pin":4711},"list":["s4711"],"pin":4711,"spare":"s4711","token":"s4711"}`

func TestSecretsAreNeverPrinted(t *testing.T) {
	vault, err := shop.ParseVault([]byte(secrets))
	expect(t, err, nil)
	message := shop.NewLogin(vault).AsMessage()
	type own struct {
		Vault   *shop.Vault
		Message shop.Message
	}
	for i, value := range []any{
		vault, &vault, message, message.Value, vault.Token, *vault.Token, vault.Spare, vault.List, vault.Inline, vault.ByName,
		vault.Either, vault.Either.Value, []*shop.Vault{&vault}, map[string]any{"a": message}, own{&vault, message},
	} {
		var out strings.Builder
		for _, verb := range []string{"%v", "%+v", "%#v", "%s", "%q"} {
			fmt.Fprintf(&out, verb+"\n", value)
		}
		slog.New(slog.NewTextHandler(&out, nil)).Info("", "value", value)
		slog.New(slog.NewJSONHandler(&out, nil)).Info("", "value", value)
		for _, line := range strings.Split(strings.TrimSpace(out.String()), "\n") {
			// A log line starts with the time, which may hold any digits.
			if _, logged, ok := strings.Cut(line, "value"); ok {
				line = logged
			}
			if strings.Contains(line, "4711") || !strings.Contains(line, "[REDACTED]") {
				t.Errorf("value %d printed %s", i, line)
			}
		}
	}
	expect(t, fmt.Sprint(*vault.Inner), `{"either":"[REDACTED]","pin":"[REDACTED]"}`)
}

func TestSecretsAreStillSent(t *testing.T) {
	vault, _ := shop.ParseVault([]byte(secrets))
	expect(t, outcome(json.Marshal([]shop.Vault{vault})), "["+secrets+"]")
}

// A sender marshals a vault whenever it is given a line of the log.
type sender struct {
	vault shop.Vault
	sent  string
}

func (s *sender) Write(line []byte) (int, error) {
	s.sent = outcome(json.Marshal(s.vault))
	return len(line), nil
}

func TestALogsWriterCanSendSecrets(t *testing.T) {
	vault, _ := shop.ParseVault([]byte(secrets))
	shipper := sender{vault: vault}
	slog.New(slog.NewJSONHandler(&shipper, nil)).Info("", "value", []shop.Vault{vault})
	expect(t, shipper.sent, secrets)
}

// A failure spells out a vault in its message.
type failure struct{ vault shop.Vault }

func (f failure) Error() string {
	return outcome(json.Marshal(f.vault))
}

func TestSecretsAreMaskedWhereverSlogFormats(t *testing.T) {
	vault, _ := shop.ParseVault([]byte(secrets))
	var deep any = vault
	for i := 0; i < 100; i++ {
		deep = []any{deep}
	}
	for i, value := range []any{[]shop.Vault{vault}, failure{vault}, deep} {
		var out strings.Builder
		untimed := func(_ []string, attr slog.Attr) slog.Attr {
			if attr.Key == slog.TimeKey {
				return slog.Attr{}
			}
			return attr
		}
		logger := slog.New(slog.NewJSONHandler(&out, &slog.HandlerOptions{ReplaceAttr: untimed}))
		logger.With("bound", value).WithGroup("outer").Info("", "plain", value, slog.Group("inner", "grouped", value))
		if line := out.String(); strings.Contains(line, "4711") || strings.Count(line, "plain") < 4 {
			t.Errorf("value %d printed %s", i, line)
		}
	}
}

func TestRedaction(t *testing.T) {
	vault, _ := shop.ParseVault([]byte(`{"format":"plain","inner":{"pin":4711},"list":["s4711"],"token":"s4711","unknown":1}`))
	expect(t, outcome(shop.RedactVault(vault)), `{"format":"plain","inner":{},"list":[]}`)
	vault.Token = shop.Ptr[shop.Token]("s")
	expect(t, outcome(shop.RedactVault(vault)), "validation_error /token:minLength")
}

func TestAPathStopsAtASensitiveMap(t *testing.T) {
	expect(t, outcome(shop.Vault{Headers: map[string]float64{"k4711": math.NaN()}}.Encode()), "validation_error /headers:type")
}

func TestASecretAmongExtraKeysIsLeftOut(t *testing.T) {
	const text = `{"name":"n","token":"s4711"}`
	overlap, _ := shop.ParseOverlap([]byte(text))
	expect(t, fmt.Sprint(overlap, overlap.Value), `{"name":"n"} {"name":"n"}`)
	expect(t, outcome(overlap.Encode()), text)
}
