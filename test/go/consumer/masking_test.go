package consumer

import (
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"math"
	"strings"
	"testing"

	"example.com/consumer/internal/clashes"
	"example.com/consumer/internal/secrets"
	"example.com/consumer/internal/shop"
	"github.com/rs/zerolog"
	"github.com/sirupsen/logrus"
	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"
	"gopkg.in/yaml.v3"
)

// Every sensitive value holds these digits. They are too many for an address or a time to hold by chance.
const marker = "47114711"

func marked(text string) []byte {
	return []byte(strings.ReplaceAll(text, "§", marker))
}

var (
	vaultText = marked(`{"byName":{"a":"s§"},"either":["s§"],"format":"plain","inline":["s§"],` +
		`"inner":{"either":"s§","pin":§},"list":["s§"],"pin":§,"spare":"s§","token":"s§"}`)
	loginText = marked(`{"answer":"red","anything":[{"k§":§}],"byHost":{"h":{"fallback":{"name":"§"},"name":"§"}},` +
		`"byToken":{"t§":1},"card":{"number":"§"},"codes":["§"],"later":{"a":"§"},"pair":["a","t§"],"password":"§","pin":§,` +
		`"proof":{"key":"t§"},"spares":["t§"],"token":"t§","type":"login","user":"ann","version":"1.0"}`)
	contactText = marked(`{"email":"§@example.com","k§":"§","name":"ann","phone":"§"}`)
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// printed gives the value under fmt and under each logger.
func printed(value any, verbs string) map[string]string {
	outputs := map[string]string{}
	for _, verb := range strings.Fields(verbs) {
		outputs[verb] = fmt.Errorf(verb, value).Error()
	}
	zapWith := func(encoder func(zapcore.EncoderConfig) zapcore.Encoder) func(io.Writer) {
		return func(w io.Writer) {
			logger := zap.New(zapcore.NewCore(encoder(zap.NewProductionEncoderConfig()), zapcore.AddSync(w), zap.InfoLevel))
			logger.Info("", zap.Any("any", value), zap.Reflect("reflect", value))
			logger.Sugar().Infow("", "value", value)
		}
	}
	logrusWith := func(formatter logrus.Formatter) func(io.Writer) {
		return func(w io.Writer) {
			// logrus would report a formatter's error on standard error.
			line, err := formatter.Format(logrus.WithField("value", value))
			fmt.Fprint(w, string(line), err)
		}
	}
	for name, log := range map[string]func(io.Writer){
		"slog text":   func(w io.Writer) { slog.New(slog.NewTextHandler(w, nil)).Info("", "value", value) },
		"slog JSON":   func(w io.Writer) { slog.New(slog.NewJSONHandler(w, nil)).With("bound", value).Info("", "value", value) },
		"zap JSON":    zapWith(zapcore.NewJSONEncoder),
		"zap console": zapWith(zapcore.NewConsoleEncoder),
		"zerolog": func(w io.Writer) {
			logger := zerolog.New(w)
			logger.Info().Interface("value", value).Fields(map[string]any{"field": value}).Send()
		},
		"logrus text": logrusWith(&logrus.TextFormatter{}),
		"logrus JSON": logrusWith(&logrus.JSONFormatter{}),
	} {
		var out strings.Builder
		log(&out)
		outputs[name] = out.String()
	}
	return outputs
}

func expectHidden(t *testing.T, value any, verbs string, showsMask bool) {
	t.Helper()
	for way, output := range printed(value, verbs) {
		for _, leak := range []string{marker, fmt.Sprintf("%x", marker), fmt.Sprintf("%x", 47114711)} {
			if strings.Contains(output, leak) {
				t.Errorf("%T leaks under %s: %s", value, way, output)
			}
		}
		if output == "" || showsMask && !strings.Contains(output, "[REDACTED]") {
			t.Errorf("%T shows no mask under %s: %s", value, way, output)
		}
	}
}

const (
	usualVerbs = "%v %+v %#v %s %q"
	allVerbs   = usualVerbs + " %w %p %d %x %X %t %f %c %U %b %z %5.2s"
)

func secretValues() []any {
	vault, login := must(shop.ParseVault(vaultText)), must(secrets.ParseLogin(loginText))
	message := login.AsMessage()
	return []any{
		vault, &vault, vault.Spare, vault.List, vault.Inline, vault.ByName, vault.Either, vault.Either.Value, vault.Pin,
		login, &login, message, message.Value, login.Password, &login.Password, login.Pin, login.Token, *login.Token, login.Codes,
		login.ByHost, login.ByToken, login.Card, login.Proof, login.Pair, login.Anything, login.Extra,
		[]*secrets.Login{&login}, map[string]any{"a": message}, struct{ Login *secrets.Login }{&login},
		map[secrets.Token]int{*login.Token: 1}, map[secrets.Secret[string]]int{login.Password: 1},
		must(secrets.ParseMessage(marked(`{"type":"handover","version":"1.0","key":"§"}`))),
		must(secrets.ParseMessage(marked(`{"type":"new","version":"1.0","key":"§"}`))),
		secrets.Ping{Version: "1.0", Extra: map[string]any{"a": login.Password, "b": []any{login.Token}}},
	}
}

func TestSecretsAreNeverPrinted(t *testing.T) {
	type unexported struct {
		value   any
		pointer *any
	}
	for _, value := range secretValues() {
		expectHidden(t, value, usualVerbs, true)
		for _, around := range []any{value, unexported{value, &value}, &unexported{value: []any{value}}} {
			expectHidden(t, around, allVerbs, false)
		}
	}
}

func TestPrivateValuesAreMaskedByTheirHolders(t *testing.T) {
	contact := must(shop.ParseContact(contactText))
	either := must(clashes.ParseHiddenEither(marked(`"§"`)))
	for _, value := range []any{contact, &contact, contact.Email, []shop.Contact{contact}, either, either.Value} {
		expectHidden(t, value, usualVerbs+" %d %x", true)
	}
	expect(t, []any{*contact.Phone, *contact.Email}, []any{marker, shop.Email(marker + "@example.com")})
	const shown = `{"email":"[REDACTED]","name":"ann","phone":"[REDACTED]","[REDACTED]":"[REDACTED]"}`
	expect(t, fmt.Sprint(contact), shown)
	expect(t, strings.Contains(printed(contact, "")["slog JSON"], `"value":`+shown), true)
	expect(t, strings.Contains(printed(contact.LogValue().Any(), "")["zerolog"], `"value":`+shown), true)
}

func TestOnlyEncodeAndTheAdapterSend(t *testing.T) {
	login := must(secrets.ParseLogin(loginText))
	expect(t, outcome(login.Encode()), string(loginText))
	expect(t, outcome(must(shop.ParseVault(vaultText)).Encode()), string(vaultText))

	withExtra := shop.Contact{Extra: map[string]any{"a": 1}}
	for _, value := range append(secretValues(), must(shop.ParseContact(contactText)), withExtra) {
		for _, marshal := range []func(any) ([]byte, error){json.Marshal, yaml.Marshal} {
			if text, err := marshal(value); err == nil || !strings.Contains(err.Error(), "Encode") {
				t.Errorf("%T gave %s, %v", value, text, err)
			}
		}
	}
	expect(t, outcome(json.Marshal(shop.Contact{Name: shop.Ptr("ann")})), `{"name":"ann"}`)

	type request struct {
		Login secrets.Revealed[secrets.Login] `json:"login" yaml:"login"`
	}
	sent := request{secrets.Reveal(login)}
	expect(t, outcome(json.Marshal(sent)), `{"login":`+string(loginText)+"}")
	var viaJSON, viaYAML request
	expect(t, json.Unmarshal(must(json.Marshal(sent)), &viaJSON), nil)
	expect(t, yaml.Unmarshal(must(yaml.Marshal(sent)), &viaYAML), nil)
	expect(t, []request{viaJSON, viaYAML}, []request{sent, sent})
	expect(t, strings.Contains(fmt.Sprintf("%+v", sent), marker), false)
}

func TestSecretsRevealAndCompareByValue(t *testing.T) {
	login := secrets.NewLogin("ann", secrets.NewSecret("pass"))
	login.Token = secrets.Ptr(secrets.NewToken("t1"))
	parsed := must(secrets.ParseLogin(must(login.Encode())))
	pin, _ := parsed.PinOrDefault()
	expect(t, []any{parsed.Password.Reveal(), parsed.Token.Reveal(), pin.Reveal()}, []any{"pass", "t1", int64(1234)})
	expect(t, map[secrets.Token]int{secrets.NewToken("t1"): 1, secrets.NewToken("t2"): 2}[*parsed.Token], 1)
	expect(t, secrets.NewSecret("") == secrets.Secret[string]{}, true)
	expect(t, outcome(shop.NewToken("x").Encode()), "validation_error :minLength")

	var config struct{ Pin secrets.Secret[uint8] }
	err := json.Unmarshal(marked(`{"Pin":§}`), &config)
	expect(t, fmt.Sprint(err), "[REDACTED] can't be read as uint8")
	expect(t, json.Unmarshal([]byte(`{"Pin":7}`), &config), nil)
	expect(t, config.Pin.Reveal(), uint8(7))
}

func TestAContractMayHaveItsOwnSecret(t *testing.T) {
	hidden := clashes.NewHidden()
	hidden.Secret = clashes.ContractPtr(clashes.NewSecret("own"))
	hidden.Reveal = clashes.ContractPtr(clashes.NewContractSecret[uint8](2))
	var sent clashes.ContractRevealed[clashes.Hidden] = clashes.Reveal(hidden)
	expect(t, outcome(json.Marshal(sent)), `{"kind":"value","reveal":2,"secret":"own","wide":-1}`)
}

func TestPeekingLeavesSecretsOut(t *testing.T) {
	expect(t, secrets.PeekEnvelope(loginText), map[string]string{"type": "login", "user": "ann", "version": "1.0"})
}

func TestRedaction(t *testing.T) {
	vault, _ := shop.ParseVault([]byte(`{"format":"plain","inner":{"pin":4711},"list":["s4711"],"token":"s4711","unknown":1}`))
	expect(t, outcome(shop.RedactVault(vault)), `{"format":"plain","inner":{},"list":[]}`)
	vault.Token = shop.Ptr(shop.NewToken("s"))
	expect(t, outcome(shop.RedactVault(vault)), "validation_error /token:minLength")
}

func TestAPathStopsAtASensitiveMap(t *testing.T) {
	faulty := map[string]float64{marker: math.NaN()}
	expect(t, outcome(shop.Vault{Headers: faulty}.Encode()), "validation_error /headers:type")
	expect(t, outcome(shop.ScoresNamed{Named: faulty}.AsScores().Encode()), "validation_error /named:type")
}

func TestASecretIsNotLeftAmongExtraKeys(t *testing.T) {
	const text = `{"name":"n","token":"s4711"}`
	overlap, _ := shop.ParseOverlap([]byte(text))
	expect(t, fmt.Sprint(overlap), `{"name":"n","[REDACTED]":"[REDACTED]"}`)
	expect(t, outcome(overlap.Encode()), text)
}
