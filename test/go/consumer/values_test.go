package consumer

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"testing"

	"example.com/consumer/internal/bank"
	"example.com/consumer/internal/clashes"
	"example.com/consumer/internal/shop"
	"example.com/consumer/internal/tables"
)

// outcome is the text, or the code of the error and then the path and keyword of each issue.
func outcome(text []byte, err error) string {
	if err == nil {
		return string(text)
	}
	// Each contract has its own type of error, and they all have the same JSON.
	for cause := err; cause != nil; cause = errors.Unwrap(cause) {
		var refusal shop.ContractError
		if data, _ := json.Marshal(cause); json.Unmarshal(data, &refusal) != nil || refusal.Code == "" {
			continue
		}
		summary := refusal.Code
		for _, issue := range refusal.Issues {
			summary += " " + issue.Path + ":" + issue.Keyword
		}
		return summary
	}
	return err.Error()
}

type encodable interface{ Encode() ([]byte, error) }

func reencoded[T encodable](value T, err error) string {
	if err != nil {
		return outcome(nil, err)
	}
	return outcome(value.Encode())
}

func expect(t *testing.T, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %#v, want %#v", got, want)
	}
}

func TestAMessageGetsItsTagAndVersion(t *testing.T) {
	ping := shop.NewPing("n1")
	ping.Extra = map[string]any{"a": shop.ColourRed, "z": []int{1}}
	text, err := ping.AsMessage().Encode()
	expect(t, outcome(text, err), `{"a":"red","node_id":"n1","type":"ping","v":"2.1","z":[1]}`)

	message, _ := shop.ParseMessage(text)
	clear(text)
	expect(t, message.Value.(*shop.Ping).NodeID, "n1")
	expect(t, message.Value.(*shop.Ping).Extra, map[string]any{"a": "red", "z": []any{int64(1)}})
}

func TestAbsentNullAndEmptyStayApart(t *testing.T) {
	expect(t, outcome(shop.Presence{}.Encode()), `{"counts":{},"items":[],"nullable":null}`)
	for _, text := range []string{
		`{"counts":{},"items":[],"nullable":[]}`,
		`{"counts":{},"free":null,"items":[],"note":null,"nullable":null,"tags":[]}`,
		`{"counts":{},"free":{},"items":[],"note":"","nullable":null}`,
	} {
		parsed, _ := shop.ParsePresence([]byte(text))
		expect(t, outcome(parsed.Encode()), text)
	}
	built := shop.Presence{Note: shop.Null[string](), Free: shop.Some[any](nil)}
	expect(t, outcome(built.Encode()), `{"counts":{},"free":null,"items":[],"note":null,"nullable":null}`)
	expect(t, fmt.Sprintf("%v %v %q", shop.Presence{}.Note, built.Note, shop.Some("a")), `<absent> <null> "a"`)
}

func TestDefaultsAreOfferedButNeverParsedIn(t *testing.T) {
	expect(t, outcome(shop.NewDefaults("a").Encode()), `{"colour":"green","name":"a","ratio":0.5,"size":10}`)
	parsed, _ := shop.ParseDefaults([]byte(`{"name":"a","size":1}`))
	expect(t, outcome(parsed.Encode()), `{"name":"a","size":1}`)
	expect(t, parsed.ColourOrDefault(), shop.ColourGreen)
	expect(t, fmt.Sprint(parsed.RatioOrDefault()), "0.5 true")
	parsed.Ratio.SetNull()
	expect(t, fmt.Sprint(parsed.RatioOrDefault()), "0 false")
}

func TestALargeRecordIsBuiltByName(t *testing.T) {
	statement := bank.Statement{A: 1, Q: 2, Footer: bank.Null[string]()}.WithDefaults()
	const want = `{"a":1,"b":0,"c":0,"d":0,"e":0,"f":0,"footer":null,"g":0,"h":0,"i":0,"j":0,"k":0,"l":0,"layout":"long",` +
		`"m":0,"n":0,"o":0,"p":0,"pages":1,"q":2}`
	expect(t, outcome(statement.Encode()), want)
	statement = bank.Statement{Layout: bank.StatementLayoutShort, Pages: bank.Ptr[int64](0)}.WithDefaults()
	expect(t, []any{statement.Layout, *statement.Pages, statement.Footer}, []any{bank.StatementLayoutShort, int64(0), bank.Some("Thanks")})
}

func TestAUnionGivesTheFieldsThatItsVariantsShare(t *testing.T) {
	five := bank.NewMoney(5, bank.MoneyCurrencyEUR)
	entry, _ := bank.ParseEntry([]byte(`{"kind":"transfer","amount":{"cents":5,"currency":"EUR"},"note":null,"to":"a"}`))
	expect(t, []any{entry.GetKind(), entry.GetAmount(), entry.GetNote()}, []any{"transfer", five, bank.Null[string]()})
	entry = bank.Deposit{Amount: five, Note: bank.Some("tip")}.AsEntry()
	expect(t, []any{entry.GetKind(), entry.GetNote()}, []any{"deposit", bank.Some("tip")})
	for _, empty := range []bank.Entry{{}, {Value: (*bank.Deposit)(nil)}} {
		expect(t, []any{empty.GetKind(), empty.GetAmount()}, []any{"", bank.Money{}})
	}
	change, _ := bank.ParseChange([]byte(`{"op":"take","cents":5,"currency":"EUR"}`))
	expect(t, []any{change.GetOp(), change.GetCents()}, []any{"take", int64(5)})
	discreet := bank.NewFee(five).AsDiscreet()
	expect(t, []any{discreet.GetAmount(), fmt.Sprint(discreet)}, []any{five, "[REDACTED]"})
}

func TestNamesHaveGosInitialismsAndTheAuthorsSpelling(t *testing.T) {
	var id bank.AccountID = bank.AccountId("a")
	parsed, _ := bank.ParseAccountId([]byte(`"a"`))
	expect(t, parsed, id)
	expect(t, fmt.Sprintf("%T", bank.Transfer{}.To), "bank.AccountID")
	expect(t, bank.RequestIdString("a").AsRequestId(), bank.RequestIDString("a").AsRequestID())
}

func TestASmallValueStaysOffTheHeap(t *testing.T) {
	text := []byte(`{"word":"a","level":1,"small":5}`)
	allocations := testing.AllocsPerRun(1000, func() {
		value, _ := tables.ParseScalars(text)
		if value.Validate() != nil {
			t.Fail()
		}
	})
	// The one is for the optional int8.
	expect(t, allocations, 1.0)
}

func TestWhatJSONCannotHold(t *testing.T) {
	expect(t, outcome(shop.Message{}.Encode()), "validation_error :type")
	expect(t, outcome(shop.Message{Value: (*shop.Ping)(nil)}.Encode()), "validation_error :type")
	expect(t, outcome(shop.Credential{Value: (*shop.Token)(nil)}.Encode()), "validation_error :type")
	expect(t, outcome(shop.Row{Item2: shop.Ptr(true), Rest: []float64{math.NaN()}}.Encode()), "validation_error /1:type /3:type")

	// The empty ID breaks the schema too, but is left out.
	ping := shop.NewPing("")
	ping.Text, ping.Extra = shop.Ptr("\xff"), map[string]any{"type": "login", "sent_at": 1}
	expect(t, outcome(nil, ping.Validate()), "validation_error /sent_at:additionalProperties /text:type /type:additionalProperties")

	var tree shop.Tree
	tree.Left, tree.Right = &tree, &tree
	expect(t, outcome(nil, tree.Validate()), "limit_exceeded :maxDepth")
}

func TestTheEnvelope(t *testing.T) {
	old := []byte(`{"type":"ping","v":"1.0","node_id":"n","body":"hi","n":1}`)
	_, err := shop.ParseMessage(old)
	expect(t, outcome(nil, err), shop.CodeIncompatibleVersion+" /v:version")
	expect(t, shop.PeekEnvelope(old), map[string]string{"type": "ping", "v": "1.0", "node_id": "n"})
	expect(t, shop.PeekEnvelope(old[1:]), map[string]string{})
	expect(t, []bool{shop.IsCompatible("2.7"), shop.IsCompatible("3.0"), shop.IsCompatible("2.\xff")}, []bool{true, false, false})
	migrated, _ := shop.Migrate(old)
	expect(t, outcome(migrated.Encode()), `{"n":1,"node_id":"n","text":"hi","type":"ping","v":"2.1"}`)
}

func TestATransitionGivesACopy(t *testing.T) {
	order := shop.NewOrder(shop.OrderStateOpen, 5)
	try := func(to shop.OrderState, amount int64) string {
		next, err := shop.TransitionOrder(order, to, shop.NewPayment(amount, "noon"))
		if err != nil {
			return outcome(nil, err)
		}
		return outcome(next.Encode())
	}
	expect(t, try(shop.OrderStatePaid, 5), `{"paid_at":"noon","state":"paid","total":5}`)
	expect(t, try(shop.OrderStatePaid, 4), "transition_refused :guard:enough")
	expect(t, try(shop.OrderStatePaid, -1), "validation_error /amount:minimum")
	expect(t, try(shop.OrderStateSent, 5), "transition_refused /state:x-lifecycle")
	expect(t, order, shop.NewOrder(shop.OrderStateOpen, 5))
}

func TestConstantsAndHelpers(t *testing.T) {
	expect(t, []any{shop.CurrentSchemaVersion, shop.MaxURLSize, shop.Nothing}, []any{"2.1", 2048, nil})
	expect(t, shop.StatusMap, map[string]string{"new": "open"})
	expect(t, shop.Mixed, []any{int64(1), "a", nil, []float64{0.5, 2}})
	expect(t, []bool{shop.ColourRed.IsKnown(), shop.Colour("blue").IsKnown()}, []bool{true, false})
	expect(t, shop.Colour("").Values(), []shop.Colour{shop.ColourRed, shop.ColourGreen})
	instant, _ := shop.ParseDateTime("1970-01-01t01:00:01.5+01:00")
	expect(t, instant.UnixMilli(), int64(1500))
}

func TestTheAuthorsNamesWin(t *testing.T) {
	thing := clashes.NewThingValue("t", "s", true, 1.5)
	thing.Read = &clashes.Node{}
	const want = `{"as_choice":-1,"encode":"abc","marshal_json":"x","pointer":1.5,` +
		`"read":{"pointer":0,"string":"","type":"","v":false},"string":"s","type":"t","v":true,"validate":"yes"}`
	expect(t, outcome(thing.Encode()), want)
	parsed, _ := clashes.ParseThingJSON([]byte(want))
	expect(t, parsed, thing)
	expect(t, reflect.TypeOf(thing).Field(0).Tag, reflect.StructTag(`json:"type" yaml:"type"`))

	for _, text := range []string{"null", "-1", "18446744073709551615", `"a"`, "[[1,null],[]]"} {
		choice, _ := clashes.ParseChoice([]byte(text))
		expect(t, outcome(choice.Encode()), text)
	}
}

func TestRulesWithLoopsAndBranches(t *testing.T) {
	for text, want := range map[string]string{
		`{"rows":[[-1],[1]],"note":"a"}`: "",
		`{"rows":[],"note":null}`:        "",
		`{"rows":[[-1]]}`:                "rule:hidden",
		`{"rows":[],"note":"a"}`:         "rule:unused",
		`{"rows":[[],[],[],[]]}`:         "rule:chosen",
	} {
		broken := ""
		var refusal *clashes.ContractError
		if _, err := clashes.ParseRuled([]byte(text)); errors.As(err, &refusal) {
			broken = refusal.Issues[0].Keyword
		}
		expect(t, broken, want)
	}
}
