module driver

go 1.21

require example.com/publishing v0.0.0

replace example.com/publishing => ./publishing/go
