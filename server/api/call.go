package api

import (
	"context"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humagin"
	"github.com/gin-gonic/gin"

	"github.com/ddiboard/ddiboard/server/contest"
)

// A call is one request, with its viewer.
type call struct {
	context.Context
	viewer contest.Viewer
	http   *gin.Context
}

type callKey struct{}

// none is the input of an operation without parameters, or an answer without a body.
type none struct{}

// body is the input of an operation that has only that.
type body[T any] struct {
	Body T
}

// handle registers an operation, given as "METHOD /path".
// Its handler gets the viewer, and returns contest's errors as they are.
func handle[In, Out any](a *api, route string, op operation, handler func(call, *In) (*Out, error)) {
	method, path, _ := strings.Cut(route, " ")
	registered := huma.Operation{
		Method: method, Path: path, OperationID: huma.GenerateOperationID(method, path, new(Out)),
		DefaultStatus: op.status, Middlewares: huma.Middlewares{a.begin(op)},
		// Huma describes its own errors unless it finds other answers.
		Responses: map[string]*huma.Response{"default": {}},
	}
	huma.Register(a.huma, registered, func(ctx context.Context, in *In) (*Out, error) {
		c := ctx.Value(callKey{}).(call)
		out, err := handler(c, in)
		if err != nil {
			return nil, problemOf(c.http, err)
		}
		return out, nil
	})
	a.describe(a.entry(method, path), op)
}

// entry finds an operation in the OpenAPI document.
func (a *api) entry(method, path string) *huma.Operation {
	return byMethod(a.huma.OpenAPI().Paths[path])[method]
}

// begin finds the viewer before any input is read.
func (a *api) begin(op operation) func(huma.Context, func(huma.Context)) {
	return func(ctx huma.Context, next func(huma.Context)) {
		c := call{Context: ctx.Context(), http: humagin.Unwrap(ctx)}
		err := a.identify(&c, op.token)
		if entry := ctx.Operation(); err == nil && op.organizing && entry.Method != http.MethodGet {
			err = requireKnown(c.http.Request.URL.Query(), a.entry(entry.Method, entry.Path))
		}
		if err != nil {
			Fail(c.http, err)
			return
		}
		next(huma.WithValue(ctx, callKey{}, c))
	}
}

func (a *api) identify(c *call, rule tokenRule) (err error) {
	if c.viewer, err = a.authenticate(c, rule); err != nil {
		return err
	}
	if text, given := c.http.GetQuery(previewParam.Name); given {
		teamID, err := strconv.ParseInt(text, 10, 64)
		if err != nil {
			return contest.Errorf(contest.Invalid, "In this address, %s is a team's id.", previewParam.Name)
		}
		if c.viewer, err = a.Accounts.Preview(c, c.viewer, teamID); err != nil {
			return err
		}
	}
	if c.http.Request.Method == http.MethodGet {
		return nil
	}
	confirmed, err := strconv.ParseBool(c.http.DefaultQuery(confirmParam.Name, "false"))
	if err != nil {
		return contest.Errorf(contest.Invalid, "In this address, %s is true or false.", confirmParam.Name)
	}
	c.viewer.Form.Unconfirmed = !confirmed
	return nil
}

// authenticate leaves a call with no token to a visitor. A bad token is an error, not a visitor.
func (a *api) authenticate(c *call, rule tokenRule) (contest.Viewer, error) {
	var visitor contest.Viewer
	hasHeader := c.http.GetHeader("Authorization") != ""
	token := BearerToken(c.http)
	switch {
	case rule == tokenIgnored || rule == tokenOptional && !hasHeader:
		return visitor, nil
	case !hasHeader:
		return visitor, contest.ErrLogIn
	case token == "":
		return visitor, contest.Errorf(contest.Unauthenticated, "Send the token as \"Authorization: Bearer TOKEN\".")
	}
	return a.Accounts.Authenticate(c, token)
}

// BearerToken returns the token in a call's Authorization header, if it has one.
func BearerToken(c *gin.Context) string {
	scheme, token, _ := strings.Cut(c.GetHeader("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(token)
}

// requireKnown refuses a parameter that would be passed over. A misspelt dry_run must not make a change.
func requireKnown(query url.Values, entry *huma.Operation) error {
	for _, name := range slices.Sorted(maps.Keys(query)) {
		isThis := func(p *huma.Param) bool { return p.In == "query" && p.Name == name }
		if name != confirmParam.Name && !slices.ContainsFunc(entry.Parameters, isThis) {
			return contest.Errorf(contest.Invalid, "This call has no parameter %.60q.", name)
		}
		if len(query[name]) != 1 || query.Get(name) == "" {
			return contest.Errorf(contest.Invalid, "Give the parameter %s once, with a value.", name)
		}
	}
	return nil
}
