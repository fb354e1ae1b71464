package api

import (
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/httpx"
)

// A reply is a JSON answer.
type reply[T any] struct {
	Body T
}

func replyWith[T any](body T, err error) (*reply[T], error) { return &reply[T]{body}, err }

// A statusReply is a reply that may or may not have created something.
type statusReply[T any] struct {
	Status int
	Body   T
}

func createdIf[T any](created bool, body T) *statusReply[T] {
	if created {
		return &statusReply[T]{http.StatusCreated, body}
	}
	return &statusReply[T]{http.StatusOK, body}
}

// listOf keeps an empty list from being sent as null.
func listOf[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}

// convert makes a list of the API's messages from one of a service's values.
func convert[From, To any](list []From, describe func(From) To) []To {
	converted := make([]To, len(list))
	for i, value := range list {
		converted[i] = describe(value)
	}
	return converted
}

// sent leaves Huma nothing to do for a call that has been answered.
var sent = &huma.StreamResponse{Body: func(huma.Context) {}}

func (c call) send(mediaType string, body []byte) (*huma.StreamResponse, error) {
	httpx.Send(c.http.Writer, c.http.Request, http.StatusOK, mediaType, body)
	return sent, nil
}

func (c call) sendFile(file *contest.File, err error) (*huma.StreamResponse, error) {
	if err != nil {
		return nil, err
	}
	httpx.SendFile(c.http.Writer, c.http.Request, file)
	return sent, nil
}

func (c call) sendStream(stream *contest.Stream, err error) (*huma.StreamResponse, error) {
	if err != nil {
		return nil, err
	}
	return sent, httpx.SendStream(c.http.Writer, c.http.Request, stream)
}

func (c call) sendDownload(open func() (*contest.Download, error)) (*huma.StreamResponse, error) {
	return sent, httpx.SendDownload(c.http.Writer, c.http.Request, open)
}
