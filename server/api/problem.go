package api

import (
	"encoding/json"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/gin-gonic/gin"

	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/httpx"
)

const problemType = "application/problem+json"

// A Problem is an error in the form of RFC 9457.
type Problem struct {
	Title  string       `json:"title"`
	Status int          `json:"status"`
	Detail string       `json:"detail"`
	Code   contest.Code `json:"code,omitempty" doc:"The kind of error, for programs."`
	// Problems and More are those of a refused run file.
	Problems []scoring.Problem `json:"problems,omitempty" doc:"What is wrong with a run file, by line."`
	More     int               `json:"more,omitempty" doc:"How many further problems the file has."`
}

func (p *Problem) Error() string { return p.Detail }

// GetStatus makes a Problem a huma.StatusError.
func (p *Problem) GetStatus() int { return p.Status }

// ContentType makes a Problem a huma.ContentTypeFilter.
func (p *Problem) ContentType(string) string { return problemType }

func problemOf(c *gin.Context, err error) *Problem {
	status, explained := httpx.Explain(c.Request.Context(), err)
	problem := &Problem{Title: http.StatusText(status), Status: status, Detail: explained.Message, Code: explained.Code}
	if refusal := explained.Refusal; refusal != nil {
		problem.Problems, problem.More = refusal.Problems, refusal.More
		problem.Detail += " The first problem: " + refusal.Problems[0].String()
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
	return &Problem{Title: refused.Title, Status: refused.Status, Code: contest.Invalid,
		Detail: "The request was refused: " + strings.Join(causes, "; ") + "."}, nil
}

// Fail answers a request that reached no operation, or whose operation panicked.
func Fail(c *gin.Context, err error) {
	problem := problemOf(c, err)
	body, _ := json.Marshal(problem) // strings and numbers cannot fail
	httpx.Send(c.Writer, c.Request, problem.Status, problemType, body)
}
