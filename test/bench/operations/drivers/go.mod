module operations

go 1.21

require (
	example.com/assistant v0.0.0
	example.com/devices v0.0.0
	example.com/publishing v0.0.0
)

replace example.com/assistant => ../../../../generated/assistant/go

replace example.com/devices => ./generated/devices/go

replace example.com/publishing => ../../../../generated/publishing/go
