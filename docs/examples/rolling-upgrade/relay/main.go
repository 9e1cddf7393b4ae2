// The relay stands between each client and the node. It parses every frame and encodes it again.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"

	"example.com/sync/protocol"
	"github.com/coder/websocket"
	"github.com/google/uuid"
)

// A snapshot chunk is far larger than the library's default limit.
const maxFrameBytes = 4 * protocol.DefaultSnapshotChunkSize

func main() {
	log.SetFlags(0)
	log.SetOutput(os.Stdout)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Fatal(err)
	}
	log.Printf("version %s listening on ws://%s", protocol.CurrentSchemaVersion, listener.Addr())
	log.Fatal(http.Serve(listener, http.HandlerFunc(connect)))
}

func connect(response http.ResponseWriter, request *http.Request) {
	client, err := websocket.Accept(response, request, nil)
	if err != nil {
		return
	}
	defer client.CloseNow()
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	node, _, err := websocket.Dial(ctx, os.Args[1], nil)
	if err != nil {
		log.Printf("no node: %v", err)
		return
	}
	defer node.Close(websocket.StatusNormalClosure, "")

	ended := make(chan error, 2)
	go func() { ended <- forward(ctx, client, node) }()
	go func() { ended <- forward(ctx, node, client) }()
	if err := <-ended; websocket.CloseStatus(err) != websocket.StatusNormalClosure {
		log.Printf("connection lost: %v", err)
	}
}

func forward(ctx context.Context, from, to *websocket.Conn) error {
	from.SetReadLimit(maxFrameBytes)
	for {
		_, frame, err := from.Read(ctx)
		if err != nil {
			return err
		}
		message, err := protocol.ParseMessage(frame)
		var refusal *protocol.ContractError
		if errors.As(err, &refusal) {
			err = refuse(ctx, from, frame, refusal)
		} else {
			logUnknown(message)
			err = send(ctx, to, message)
		}
		if err != nil {
			return err
		}
	}
}

func refuse(ctx context.Context, sender *websocket.Conn, frame []byte, refusal *protocol.ContractError) error {
	envelope := protocol.PeekEnvelope(frame)
	log.Printf("dropped %q: %s", envelope["type"], refusal.Code)
	if refusal.Code != protocol.CodeIncompatibleVersion {
		return nil
	}
	payload := protocol.NewErrorPayload(protocol.ErrorCodeIncompatibleVersion)
	payload.Message = protocol.Ptr(fmt.Sprintf("This relay speaks %s.", protocol.CurrentSchemaVersion))
	if id := protocol.MessageID(envelope["message_id"]); id.Validate() == nil {
		payload.InReplyTo = &id
	}
	return send(ctx, sender, protocol.NewErrorMessage(protocol.MessageID(uuid.NewString()), payload).AsMessage())
}

// logUnknown names what a newer peer sent that this edition has no type for.
func logUnknown(message protocol.Message) {
	switch m := message.Value.(type) {
	case *protocol.EventBatchMessage:
		for _, event := range m.Payload.Events {
			if !event.Type.IsKnown() {
				log.Printf("forwarding the unknown event type %q", event.Type)
			}
		}
	case *protocol.SnapshotChunkMessage:
		for _, record := range m.Payload.Records {
			if unknown, ok := record.Value.(*protocol.SnapshotRecordUnknown); ok {
				log.Printf("forwarding the unknown record type %q", unknown.RecordType)
			}
		}
	}
}

func send(ctx context.Context, to *websocket.Conn, message protocol.Message) error {
	frame, err := message.Encode()
	if err != nil {
		return err
	}
	return to.Write(ctx, websocket.MessageText, frame)
}
