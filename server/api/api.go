// Package api serves the contest as JSON under /api/v1. It decides nothing:
// each operation is one call to a service. It takes tokens and never cookies,
// so no other site can call it in a person's name.
package api

import (
	"context"
	"net/http"
	"path"
	"reflect"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humagin"
	"github.com/gin-gonic/gin"

	"github.com/ddiboard/ddiboard/server/api/wire"
	"github.com/ddiboard/ddiboard/server/app"
	"github.com/ddiboard/ddiboard/server/cache"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/httpx"
	"github.com/ddiboard/ddiboard/server/leaderboard"
)

type api struct {
	huma huma.API
	*app.Services
	// boards keeps the JSON of leaderboards, which is most of the cost of serving one.
	boards *cache.Cache[leaderboard.CacheKey, []byte]
}

// Mount adds the API's routes, and its description at openapi.json.
func Mount(engine *gin.Engine, services *app.Services) {
	config := huma.DefaultConfig("ddiboard", "1")
	config.Info.Description = "Download a shared task's data, upload runs and read its leaderboards. " +
		"A hidden field is absent, never null."
	config.Servers = []*huma.Server{{URL: wire.Prefix}}
	// Huma's docs page loads a script from another host, and its hook adds a field to every answer.
	config.DocsPath, config.SchemasPath, config.CreateHooks = "", "", nil
	config.Transformers = []huma.Transformer{rewordHumaError}
	config.Components.Schemas = huma.NewMapRegistry("#/components/schemas/", schemaName)
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{
		"token": {Type: "http", Scheme: "bearer", BearerFormat: "JWT"},
	}
	config.Security = []map[string][]string{{"token": {}}, {}}
	a := &api{
		huma:     humagin.NewWithGroup(engine, engine.Group(wire.Prefix), config),
		Services: services,
		boards:   cache.New[leaderboard.CacheKey, []byte](64),
	}
	a.huma.UseMiddleware(func(ctx huma.Context, next func(huma.Context)) {
		next(huma.WithValue(ctx, ginKey{}, humagin.Unwrap(ctx)))
	})
	a.accounts()
	a.campaigns()
	a.tasks()
	a.runs()
	a.leaderboard()
}

// schemaName adds the package to a type's name, since several have a Run. Programs are generated
// from these names, so contest.RunView goes by contest.Run, and wire.Me by api.Me.
func schemaName(t reflect.Type, hint string) string {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	name := strings.TrimSuffix(huma.DefaultSchemaNamer(t, hint), "View")
	switch pkg := path.Base(t.PkgPath()); pkg {
	case ".":
		return name
	case "wire":
		return "api." + name
	default:
		return pkg + "." + name
	}
}

type ginKey struct{}

// A call is one request, with its viewer.
type call struct {
	context.Context
	viewer contest.Viewer
	http   *gin.Context
}

// A reply is a JSON answer.
type reply[T any] struct {
	Body T
}

func replyWith[T any](body T, err error) (*reply[T], error) { return &reply[T]{body}, err }

// none is the input of an operation without parameters, or an answer without a body.
type none struct{}

// handle registers an operation, given as "METHOD /path".
// Its handler gets the viewer, and returns contest's errors as they are.
func handle[In, Out any](a *api, route string, op huma.Operation, handler func(call, *In) (*Out, error)) {
	op.Method, op.Path, _ = strings.Cut(route, " ")
	op.OperationID = huma.GenerateOperationID(op.Method, op.Path, new(Out))
	op.Tags = []string{strings.Split(op.Path, "/")[1]}
	if op.Responses == nil {
		op.Responses = map[string]*huma.Response{}
	}
	op.Responses["default"] = a.response("The request was refused.", wire.ProblemType, reflect.TypeFor[wire.Problem]())
	// Huma would read and validate a body that it is told of, but httpx reads uploads.
	if upload := op.RequestBody; upload != nil {
		op.RequestBody = nil
		defer func() { a.huma.OpenAPI().Paths[op.Path].Post.RequestBody = upload }()
	}
	huma.Register(a.huma, op, func(ctx context.Context, in *In) (*Out, error) {
		c := call{Context: ctx, http: ctx.Value(ginKey{}).(*gin.Context)}
		err := a.authenticate(&c)
		var out *Out
		if err == nil {
			out, err = handler(c, in)
		}
		if err != nil {
			return nil, problemOf(c.http, err)
		}
		return out, nil
	})
}

// authenticate leaves a call with no token to a visitor. A bad token is an error, not a visitor.
func (a *api) authenticate(c *call) (err error) {
	header := c.http.GetHeader("Authorization")
	path := c.http.FullPath()
	// Whoever asks for a new token may well still be sending a stale one.
	wantsToken := path == wire.Prefix+"/auth/login" || path == wire.Prefix+"/auth/register"
	if header == "" || wantsToken {
		return nil
	}
	token := BearerToken(c.http)
	if token == "" {
		return contest.Errorf(contest.Unauthenticated, "Send the token as \"Authorization: Bearer TOKEN\".")
	}
	c.viewer, err = a.Accounts.Authenticate(c, token)
	return err
}

// BearerToken returns the token in a call's Authorization header, if it has one.
func BearerToken(c *gin.Context) string {
	scheme, token, _ := strings.Cut(c.GetHeader("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(token)
}

func (a *api) response(description, contentType string, body reflect.Type) *huma.Response {
	schema := &huma.Schema{Type: huma.TypeString, Format: "binary"}
	if body != nil {
		schema = a.huma.OpenAPI().Components.Schemas.Schema(body, true, "")
	}
	return &huma.Response{Description: description, Content: map[string]*huma.MediaType{contentType: {Schema: schema}}}
}

// download describes an operation that answers with a file.
func (a *api) download(summary, contentType string) huma.Operation {
	file := a.response("The file.", contentType, nil)
	return huma.Operation{Summary: summary, Responses: map[string]*huma.Response{"200": file}}
}

func (c call) sendFile(file *contest.File, err error) (*huma.StreamResponse, error) {
	return &huma.StreamResponse{Body: func(huma.Context) { httpx.SendFile(c.http.Writer, c.http.Request, file) }}, err
}

func created(summary string) huma.Operation {
	return huma.Operation{Summary: summary, DefaultStatus: http.StatusCreated}
}
