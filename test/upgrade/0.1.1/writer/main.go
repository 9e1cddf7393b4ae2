package main

import (
	"fmt"
	"log"

	"example.com/orders"
)

func main() {
	text, err := orders.NewOrderPlaced("ord_42", 500).AsMessage().Encode()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(string(text))
}
