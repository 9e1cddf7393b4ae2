module example.com/writer

go 1.21

require example.com/orders v0.0.0

replace example.com/orders => ../generated/orders/go
