package servertest

import (
	"encoding/json"
	"mime"
	"strconv"
	"strings"
	"sync"

	"github.com/danielgtaylor/huma/v2"
	"github.com/gin-gonic/gin"

	"github.com/ddiboard/ddiboard/server/api"
)

// Document is the API's OpenAPI document.
var Document = sync.OnceValue(func() *huma.OpenAPI {
	gin.SetMode(gin.ReleaseMode)
	return api.Mount(gin.New(), nil)
})

// HoldToDocument fails the test if a client that is made after it gets an answer
// from the API whose status, media type or JSON is not as the document says.
func (s *Server) HoldToDocument() *Server {
	s.documented = true
	return s
}

// OperationAt finds the document's entry for a method and a path under /api/v1, or returns nil.
func OperationAt(method, path string) *huma.Operation {
	path, _, _ = strings.Cut(path, "?")
	return api.OperationsAt(Document(), path)[method]
}

func (r *Reply) checkDocumented(method string) {
	r.t.Helper()
	op := OperationAt(method, r.path)
	if op == nil {
		return
	}
	response := op.Responses[strconv.Itoa(r.Status)]
	if response == nil {
		r.t.Errorf("%s: the document lacks the status %d\n%.300s", r.request, r.Status, r.Body)
		return
	}
	if len(r.Body) == 0 && len(response.Content) == 0 {
		return
	}
	mediaType, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	content := response.Content[mediaType]
	if content == nil {
		r.t.Errorf("%s: the document lacks the media type %q for status %d", r.request, mediaType, r.Status)
		return
	}
	if !strings.HasSuffix(mediaType, "json") {
		return
	}
	var value any
	Check(r.t, json.Unmarshal(r.Body, &value))
	var result huma.ValidateResult
	at := huma.NewPathBuffer(nil, 0)
	huma.Validate(Document().Components.Schemas, content.Schema, at, huma.ModeReadFromServer, value, &result)
	for _, problem := range result.Errors[:min(3, len(result.Errors))] {
		r.t.Errorf("%s: the answer is not as the document says: %.300s", r.request, problem)
	}
}
