module example.com/relay

go 1.26

replace example.com/sync/protocol => ./protocol

require (
	example.com/sync/protocol v0.0.0
	github.com/coder/websocket v1.8.17
	github.com/google/uuid v1.6.0
)
