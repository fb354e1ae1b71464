package api

import (
	"encoding/json"
	"errors"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/gin-gonic/gin"

	"github.com/ddiboard/ddiboard/server/api/wire"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/httpx"
)

// A refusedImport is an error that comes with what was found in the files.
type refusedImport struct {
	error
	found *wire.Import
}

func (r refusedImport) Unwrap() error { return r.error }

func problemOf(c *gin.Context, err error) *wire.Problem {
	refused, wasImport := errors.AsType[refusedImport](err)
	status, explained := httpx.Explain(c.Request.Context(), err)
	problem := &wire.Problem{
		Title: http.StatusText(status), Status: status, Detail: explained.Message, Code: explained.Code,
	}
	if refusal := explained.Refusal; refusal != nil {
		problem.Problems, problem.More = refusal.Problems, refusal.More
		problem.Detail += " The first problem: " + refusal.Problems[0].String()
	}
	if wasImport {
		problem.Import = refused.found
	}
	problem.Consequences = explained.Consequences
	if explained.Stale != nil {
		problem.Detail = "Nothing was done, because it has changed since you read it."
	}
	if status == http.StatusUnauthorized {
		c.Header("WWW-Authenticate", "Bearer")
	}
	return problem
}

// rewordHumaError makes a Problem of what Huma refuses by itself. Its own
// error quotes the request, password and all.
func rewordHumaError(_ huma.Context, _ string, answer any) (any, error) {
	refused, ok := answer.(*huma.ErrorModel)
	if !ok {
		return answer, nil
	}
	causes := []string{refused.Detail}
	for _, cause := range refused.Errors {
		causes = append(causes, strings.TrimPrefix(cause.Location+": "+cause.Message, ": "))
	}
	return &wire.Problem{Title: refused.Title, Status: refused.Status, Code: contest.Invalid,
		Detail: "The request was refused: " + strings.Join(causes, "; ") + "."}, nil
}

// Fail answers a request that reached no operation, or whose operation panicked.
func Fail(c *gin.Context, err error) { sendProblem(c, problemOf(c, err)) }

func sendProblem(c *gin.Context, problem *wire.Problem) {
	body, _ := json.Marshal(problem) // strings and numbers cannot fail
	httpx.Send(c.Writer, c.Request, problem.Status, wire.ProblemType, body)
}
