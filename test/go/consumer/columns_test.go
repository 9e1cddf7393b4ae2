package consumer

import (
	"database/sql"
	"strings"
	"testing"

	"example.com/consumer/internal/bank"
	_ "github.com/mattn/go-sqlite3"
)

func TestValuesGoThroughSQLite(t *testing.T) {
	db, err := sql.Open("sqlite3", t.TempDir()+"/bank.db")
	expect(t, err, nil)
	defer db.Close()
	_, err = db.Exec("CREATE TABLE books (entry JSON, card TEXT, reference JSON, spare JSON)")
	expect(t, err, nil)

	const insert = "INSERT INTO books VALUES (?, ?, ?, ?)"
	entry := bank.NewDeposit(bank.NewMoney(5, bank.MoneyCurrencyEUR)).AsEntry()
	card, reference := bank.NewCard(bank.NewSecret("4111")), bank.ReferenceInteger(7).AsReference()
	var spare *bank.Column[bank.Money]
	_, err = db.Exec(insert, bank.ColumnOf(entry), bank.ColumnOf(card), bank.ColumnOf(reference), spare)
	expect(t, err, nil)
	_, err = db.Exec(insert, bank.ColumnOf(bank.Entry{}), nil, nil, nil)
	expect(t, outcome(nil, err), "validation_error :type")

	var entryRead bank.Column[bank.Entry]
	var cardRead bank.Column[bank.Card]
	var referenceRead bank.Column[bank.Reference]
	row := db.QueryRow("SELECT * FROM books WHERE entry ->> '$.amount.cents' = 5")
	expect(t, row.Scan(&entryRead, &cardRead, &referenceRead, &spare), nil)
	expect(t, []any{entryRead.V, cardRead.V, referenceRead.V, spare == nil}, []any{entry, card, reference, true})

	err = db.QueryRow("SELECT CAST(json_set(entry, '$.amount.cents', 0.5) AS BLOB) FROM books").Scan(&entryRead)
	expect(t, outcome(nil, err), "validation_error /amount/cents:type")
	err = db.QueryRow("SELECT spare FROM books").Scan(&entryRead)
	expect(t, strings.Contains(err.Error(), "scan it into a pointer to a Column"), true)
	expect(t, entryRead.V, entry)
}
