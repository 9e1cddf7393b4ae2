package consumer

import (
	"encoding/json"
	"fmt"
	"net/netip"
	"strings"
	"testing"
	"time"

	"example.com/consumer/internal/bank"
	"example.com/consumer/internal/orders"
	"example.com/consumer/table"
	"github.com/google/uuid"
	"github.com/shopspring/decimal"
)

const orderID = "123e4567-e89b-12d3-a456-426614174000"

func parseOrder(members string) (orders.Order, error) {
	return orders.ParseOrder([]byte(`{"id":"` + orderID + `","time":"2026-01-01T01:00:00+01:00",` + members + `}`))
}

func newOrder() orders.Order {
	return orders.NewOrder(uuid.MustParse(orderID), time.Unix(1, 5e8).UTC())
}

func TestAProgramHoldsItsOwnTypes(t *testing.T) {
	order := newOrder()
	order.Day.Set(time.Date(2026, 2, 3, 0, 0, 0, 0, time.UTC))
	order.Blob = []byte("hi")
	order.Serial = orders.Ptr[int64](-1 << 63)
	order.Price = orders.Ptr(decimal.RequireFromString("1.50"))
	order.Rates = map[string]decimal.Decimal{"vat": decimal.New(19, -2)}
	order.Hosts = []*netip.Addr{orders.Ptr(netip.MustParseAddr("192.0.2.1")), nil}
	order.Total = orders.Ptr(bank.NewMoney(5, bank.MoneyCurrencyEUR))
	order.Seat = &table.Place{Table: 4, Chair: 2}
	order.Due = orders.Ptr(orders.DueString{Value: order.Time}.AsDue())
	const want = `{"blob":"aGk=","day":"2026-02-03","due":"1970-01-01T00:00:01.500Z","hosts":["192.0.2.1",null],"id":"` + orderID +
		`","price":"1.50","rates":{"vat":"0.19"},"seat":42,"serial":"-9223372036854775808",` +
		`"time":"1970-01-01T00:00:01.500Z","total":{"cents":5,"currency":"EUR"}}`
	expect(t, outcome(order.Encode()), want)
	parsed, err := orders.ParseOrder([]byte(want))
	expect(t, err, nil)
	expect(t, parsed, order)

	parsed, _ = parseOrder(`"blob":"","day":null`)
	expect(t, parsed.Time.UTC(), time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC))
	expect(t, outcome(parsed.Encode()), `{"blob":"","day":null,"id":"`+orderID+`","time":"2026-01-01T01:00:00+01:00"}`)
}

func TestATimeWritesItsFractionInThrees(t *testing.T) {
	for nanoseconds, fraction := range map[int64]string{0: "", 120e6: ".120", 1234e5: ".123400", 123456700: ".123456700"} {
		order := orders.NewOrder(uuid.MustParse(orderID), time.Unix(1, nanoseconds).UTC())
		expect(t, outcome(order.Encode()), `{"id":"`+orderID+`","time":"1970-01-01T00:00:01`+fraction+`Z"}`)
	}
}

func TestTheChecksRunOnTheJSON(t *testing.T) {
	for members, want := range map[string]string{
		`"blob":"a"`:                            "/blob:format",
		`"total":{"cents":-1,"currency":"EUR"}`: "/total/cents:minimum",
		`"total":{"cents":1,"currency":"CHF"}`:  "/total:conversion",
		`"seat":100`:                            "/seat:conversion",
		`"price":"1e999999999"`:                 "/price:conversion",
		`"rates":{"private":"1e999999999"}`:     "/rates:conversion",
	} {
		parsed, err := parseOrder(members)
		expect(t, outcome(nil, err), "validation_error "+want)
		expect(t, parsed, orders.Order{})
	}
	for want, spoil := range map[string]func(*orders.Order){
		"/time:format":         func(o *orders.Order) { o.Time = o.Time.AddDate(9000, 0, 0) },
		"/seat:minimum":        func(o *orders.Order) { o.Seat = &table.Place{Table: -1} },
		"/hosts/0:format":      func(o *orders.Order) { o.Hosts = []*netip.Addr{orders.Ptr(netip.IPv6Loopback())} },
		"/total/cents:minimum": func(o *orders.Order) { o.Total = orders.Ptr(bank.NewMoney(-1, bank.MoneyCurrencyEUR)) },
		"/total:type":          func(o *orders.Order) { o.Total = &bank.Money{} },
	} {
		order := newOrder()
		spoil(&order)
		expect(t, outcome(order.Encode()), "validation_error "+want)
	}
}

func TestOwnTypesStaySecret(t *testing.T) {
	order, _ := parseOrder(`"card":{"number":"4111"},"key":"NDExMQ=="`)
	expect(t, order.Card.Number.Reveal(), "4111")
	expect(t, order.Key.Reveal(), []byte("4111"))
	expect(t, strings.HasPrefix(outcome(order.Encode()), `{"card":{"number":"4111"},"id":"`+orderID+`","key":"NDExMQ=="`), true)
	expect(t, strings.HasPrefix(fmt.Sprint(order), `{"card":"[REDACTED]","id":"`+orderID+`","key":"[REDACTED]"`), true)
	order.Key = nil
	_, err := json.Marshal(order)
	expect(t, strings.Contains(fmt.Sprint(err), "send it with Encode"), true)
}
