// Command adapter is a debug adapter for a program that stops at once. It speaks on its standard streams.
package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"log"
	"net/textproto"
	"os"
	"strconv"

	"example.com/adapter/dap"
)

type session struct {
	seq     int32
	program string
}

func (s *session) next() int32 {
	s.seq++
	return s.seq
}

func (s *session) handle(message dap.AnyRequest) {
	seq, command := message.GetSeq(), message.GetCommand()
	switch request := message.Value.(type) {
	case *dap.InitializeRequest:
		response := dap.NewInitializeResponse(s.next(), seq, true, command)
		response.Body = &dap.Capabilities{SupportsDelayedStackTraceLoading: dap.Ptr(request.Arguments.AdapterID == "toy")}
		send(response)
		send(dap.NewInitializedEvent(s.next()))
	case *dap.LaunchRequest:
		// The protocol leaves these arguments to each adapter.
		s.program, _ = request.Arguments.Extra["program"].(string)
		send(dap.NewLaunchResponse(s.next(), seq, true, command))
		send(dap.NewStoppedEvent(s.next(), dap.StoppedEventBody{Reason: dap.StoppedEventBodyReasonEntry, ThreadID: dap.Ptr[int32](7)}))
	case *dap.StackTraceRequest:
		frame := dap.StackFrame{ID: request.Arguments.ThreadID, Name: "main", Source: &dap.Source{Path: &s.program}, Line: 3, Column: 1}
		send(dap.NewStackTraceResponse(s.next(), seq, true, command, dap.NewStackTraceResponseBody([]dap.StackFrame{frame})))
	default:
		reason := dap.NewMessage(1, fmt.Sprintf("%T is not supported", request))
		send(dap.NewErrorResponse(s.next(), seq, false, command, dap.ErrorResponseBody{Error: &reason}))
	}
}

func send(message interface{ Encode() ([]byte, error) }) {
	body := must(message.Encode())
	must(fmt.Printf("Content-Length: %d\r\n\r\n%s", len(body), body))
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	var s session
	for input := textproto.NewReader(bufio.NewReader(os.Stdin)); ; {
		header, err := input.ReadMIMEHeader()
		if errors.Is(err, io.EOF) {
			return
		}
		body := make([]byte, must(strconv.Atoi(must(header, err).Get("Content-Length"))))
		must(io.ReadFull(input.R, body))
		s.handle(must(dap.ParseAnyRequest(body)))
	}
}
