package api

import (
	"net/http"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/ddiboard/ddiboard/server/api/wire"
)

// This file describes operations, for the OpenAPI document.

// The media types of more than one operation.
const (
	jsonType  = "application/json"
	yamlType  = "application/yaml"
	zipType   = "application/zip"
	bytesType = "application/octet-stream"
	csvType   = "text/csv"
	formType  = "multipart/form-data"
)

// A tokenRule says whether an operation needs a token. What its owner may then do is for the services to say.
type tokenRule int

const (
	tokenRequired tokenRule = iota
	tokenOptional
	// tokenIgnored is for those who ask for a new token, and may well still be sending a stale one.
	tokenIgnored
)

// An operation is what the types of a handler do not tell of it. It begins with whom it is for.
type operation struct {
	summary    string
	token      tokenRule
	organizing bool
	asks       bool
	status     int
	// bodies are those that the handler reads by itself, and answers those that it sends by itself.
	bodies   []content
	answers  []answer
	refusals []int
}

// A content with no type of value is a file.
type content struct {
	mediaType string
	value     reflect.Type
}

// An answer with no media type has no body.
type answer struct {
	status      int
	description string
	content
}

func withoutToken(summary string) operation { return operation{summary: summary, token: tokenIgnored} }

func forAnyone(summary string) operation { return operation{summary: summary, token: tokenOptional} }

func forUsers(summary string) operation { return operation{summary: summary} }

func forOrganizers(summary string) operation {
	return operation{summary: "For organizers: " + summary, organizing: true}
}

func forAdmins(summary string) operation {
	return operation{summary: "For admins: " + summary, organizing: true}
}

// creating answers with 201.
func (op operation) creating() operation {
	op.status = http.StatusCreated
	return op
}

// asking is for a change that may have consequences to confirm.
func (op operation) asking() operation {
	op.asks = true
	return op
}

// takingForm has a multipart body, whose fields are those of a struct.
func (op operation) takingForm(fields reflect.Type) operation {
	op.bodies = append(op.bodies, content{formType, fields})
	return op
}

// takingFile has a file as its body.
func (op operation) takingFile(mediaType string) operation {
	op.bodies = append(op.bodies, content{mediaType: mediaType})
	return op
}

// answering has an answer in JSON that the handler's result does not tell of.
func (op operation) answering(status int, description string, value reflect.Type) operation {
	op.answers = append(op.answers, answer{status, description, content{jsonType, value}})
	return op
}

// giving answers with a file of one of these types.
func (op operation) giving(mediaTypes ...string) operation {
	for _, mediaType := range mediaTypes {
		op.answers = append(op.answers, answer{http.StatusOK, "The file.", content{mediaType: mediaType}})
	}
	return op
}

// tagged is for an answer that has an ETag.
func (op operation) tagged() operation {
	op.answers = append(op.answers, answer{status: http.StatusNotModified, description: "If-None-Match has its ETag."})
	return op
}

// inRanges is for files, given before, that have an ETag and can be fetched in parts.
func (op operation) inRanges() operation {
	const part = "What the Range header asks for."
	for _, whole := range op.answers {
		if whole.value == nil {
			op.answers = append(op.answers, answer{http.StatusPartialContent, part, whole.content})
		}
	}
	op.answers = append(op.answers,
		answer{http.StatusPartialContent, part, content{mediaType: "multipart/byteranges"}},
		answer{status: http.StatusPreconditionFailed, description: "If-Match lacks its ETag."},
		answer{http.StatusRequestedRangeNotSatisfiable, "There is no such range.", content{mediaType: "text/plain"}},
	)
	return op.tagged()
}

// refusing adds to the refusals that any such operation has.
func (op operation) refusing(statuses ...int) operation {
	op.refusals = append(op.refusals, statuses...)
	return op
}

// binary is a file in a form.
type binary string

// Schema makes it a huma.SchemaProvider.
func (binary) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{Type: huma.TypeString, Format: "binary"}
}

// The query parameters that no handler reads.
var (
	confirmParam = &huma.Param{
		Name: "confirm", In: "query", Schema: &huma.Schema{Type: huma.TypeBoolean},
		Description: "Accept the consequences. Without it, a change that has any is refused with a list of them.",
	}
	previewParam = &huma.Param{
		Name: "as_team", In: "query", Schema: &huma.Schema{Type: huma.TypeInteger, Format: "int64"},
		Description: "For organizers: answer as to a member of the team that has this id.",
	}
)

var refusalsInWords = map[int]string{
	http.StatusBadRequest:            "The body is missing, or is not JSON.",
	http.StatusUnauthorized:          "The token or the password is not valid, or a token is needed.",
	http.StatusForbidden:             "You may not do this, or not at this time.",
	http.StatusNotFound:              "There is no such thing, or it is not yours to see.",
	http.StatusConflict:              "The state of things rules it out.",
	http.StatusRequestEntityTooLarge: "It is past a limit on size.",
	http.StatusUnsupportedMediaType:  "The body's Content-Type is not application/json.",
	http.StatusUnprocessableEntity:   "The input is wrong or, with the code unconfirmed, has yet to be confirmed.",
	http.StatusTooManyRequests:       "No quota is left, or there were too many attempts.",
	http.StatusServiceUnavailable:    "The server is busy, or what was asked for is not ready.",
}

// describe completes the document's entry for an operation that Huma has registered.
// Any earlier, Huma would read and validate a body that is for the handler to read.
func (a *api) describe(entry *huma.Operation, op operation) {
	entry.Summary = op.summary
	entry.Tags = []string{strings.Split(entry.Path, "/")[1]}
	entry.Security = op.token.security()
	if op.asks {
		entry.Parameters = append(entry.Parameters, confirmParam)
	}
	if entry.Method == http.MethodGet && !op.organizing {
		entry.Parameters = append(entry.Parameters, previewParam)
	}
	for _, status := range op.refusalsOf(entry) {
		entry.Responses[strconv.Itoa(status)] = a.refusal(refusalsInWords[status])
	}
	entry.Responses["default"] = a.refusal("The server has failed, or the request did not arrive in time.")
	if entry.RequestBody != nil {
		a.allowNulls(entry.RequestBody.Content[jsonType].Schema.Ref)
	}
	for _, body := range op.bodies {
		if entry.RequestBody == nil {
			entry.RequestBody = &huma.RequestBody{Required: true}
		}
		entry.RequestBody.Content = a.withContent(entry.RequestBody.Content, body)
	}
	for _, answer := range slices.Backward(op.answers) {
		status := strconv.Itoa(answer.status)
		if entry.Responses[status] == nil {
			entry.Responses[status] = &huma.Response{}
		}
		response := entry.Responses[status]
		response.Description = answer.description
		response.Content = a.withContent(response.Content, answer.content)
	}
}

// allowNulls tells of a request's schema that Huma takes null for a field that may be left out.
func (a *api) allowNulls(ref string) {
	schema := a.huma.OpenAPI().Components.Schemas.SchemaFromRef(ref)
	for name, field := range schema.Properties {
		field.Nullable = field.Nullable || field.Type != "" && !slices.Contains(schema.Required, name)
	}
}

func (rule tokenRule) security() []map[string][]string {
	token, none := map[string][]string{"token": {}}, map[string][]string{}
	switch rule {
	case tokenRequired:
		return []map[string][]string{token}
	case tokenOptional:
		return []map[string][]string{token, none}
	}
	return []map[string][]string{}
}

// refusalsOf takes an entry that has a body only if that is JSON.
func (op operation) refusalsOf(entry *huma.Operation) []int {
	statuses := []int{http.StatusForbidden, http.StatusUnprocessableEntity, http.StatusServiceUnavailable}
	if op.token != tokenIgnored {
		statuses = append(statuses, http.StatusUnauthorized, http.StatusNotFound)
	}
	if entry.Method != http.MethodGet {
		statuses = append(statuses, http.StatusConflict)
	}
	if entry.Method != http.MethodGet && !op.organizing {
		statuses = append(statuses, http.StatusTooManyRequests)
	}
	if entry.RequestBody != nil {
		statuses = append(statuses, http.StatusBadRequest, http.StatusUnsupportedMediaType)
	}
	if entry.RequestBody != nil || op.bodies != nil {
		statuses = append(statuses, http.StatusRequestEntityTooLarge)
	}
	return append(statuses, op.refusals...)
}

func (a *api) refusal(description string) *huma.Response {
	problem := content{wire.ProblemType, reflect.TypeFor[wire.Problem]()}
	return &huma.Response{Description: description, Content: a.withContent(nil, problem)}
}

func (a *api) withContent(all map[string]*huma.MediaType, c content) map[string]*huma.MediaType {
	if c.mediaType == "" {
		return all
	}
	if all == nil {
		all = map[string]*huma.MediaType{}
	}
	all[c.mediaType] = &huma.MediaType{Schema: a.schemaOf(c)}
	return all
}

func (a *api) schemaOf(c content) *huma.Schema {
	schemas := a.huma.OpenAPI().Components.Schemas
	switch {
	case c.value != nil:
		return schemas.Schema(c.value, true, "")
	case c.mediaType == yamlType:
		return &huma.Schema{Type: huma.TypeObject, Description: "A task file or a campaign file."}
	case strings.HasPrefix(c.mediaType, "text/"):
		return &huma.Schema{Type: huma.TypeString}
	}
	return binary("").Schema(schemas)
}
