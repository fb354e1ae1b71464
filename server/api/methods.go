package api

import (
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/gin-gonic/gin"

	"github.com/ddiboard/ddiboard/server/api/wire"
	"github.com/ddiboard/ddiboard/server/contest"
)

func byMethod(item *huma.PathItem) map[string]*huma.Operation {
	operations := map[string]*huma.Operation{
		http.MethodGet: item.Get, http.MethodPost: item.Post, http.MethodPut: item.Put,
		http.MethodPatch: item.Patch, http.MethodDelete: item.Delete,
	}
	maps.DeleteFunc(operations, func(_ string, op *huma.Operation) bool { return op == nil })
	return operations
}

// OperationsAt returns the document's entries for a request's path, by method.
func OperationsAt(document *huma.OpenAPI, path string) map[string]*huma.Operation {
	found := map[string]*huma.Operation{}
	for template, item := range document.Paths {
		if !fits(wire.Prefix+template, path) {
			continue
		}
		for method, op := range byMethod(item) {
			// A word comes before a parameter, as in the router.
			if other := found[method]; other == nil || strings.Count(template, "{") < strings.Count(other.Path, "{") {
				found[method] = op
			}
		}
	}
	return found
}

func fits(template, path string) bool {
	return slices.EqualFunc(strings.Split(template, "/"), strings.Split(path, "/"), func(wanted, given string) bool {
		return wanted == given || strings.HasPrefix(wanted, "{") && given != ""
	})
}

// RefuseMethod answers a request that reached no route if other methods have its path, and reports whether it did.
func RefuseMethod(c *gin.Context, document *huma.OpenAPI) bool {
	allowed := strings.Join(slices.Sorted(maps.Keys(OperationsAt(document, c.Request.URL.Path))), ", ")
	if allowed == "" {
		return false
	}
	c.Header("Allow", allowed)
	sendProblem(c, &wire.Problem{
		Title: http.StatusText(http.StatusMethodNotAllowed), Status: http.StatusMethodNotAllowed,
		Code: contest.Invalid, Detail: "This address takes only " + allowed + ".",
	})
	return true
}
