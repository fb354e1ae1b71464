// Package api serves the contest as JSON under /api/v1. It decides nothing:
// each operation is one call to a service. It takes tokens and never cookies,
// so no other site can call it in a person's name.
package api

import (
	"path"
	"reflect"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humagin"
	"github.com/gin-gonic/gin"

	"github.com/ddiboard/ddiboard/server/api/wire"
	"github.com/ddiboard/ddiboard/server/app"
	"github.com/ddiboard/ddiboard/server/cache"
	"github.com/ddiboard/ddiboard/server/leaderboard"
)

type api struct {
	huma huma.API
	*app.Services
	// boards keeps the JSON of leaderboards, which is most of the cost of serving one.
	boards *cache.Cache[leaderboard.CacheKey, []byte]
}

// Mount adds the API's routes, and returns their description, which is served at openapi.json.
func Mount(engine *gin.Engine, services *app.Services) *huma.OpenAPI {
	config := huma.DefaultConfig("ddiboard", "1")
	config.Info.Description = "Take part in a shared task, or organize one. " +
		"A hidden field is absent, never null."
	config.Servers = []*huma.Server{{URL: wire.Prefix}}
	// Huma's docs page loads a script from another host, and its hook adds a field to every answer.
	config.DocsPath, config.SchemasPath, config.CreateHooks = "", "", nil
	config.Transformers = []huma.Transformer{rewordHumaError}
	config.Components.Schemas = huma.NewMapRegistry("#/components/schemas/", schemaName)
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{
		"token": {Type: "http", Scheme: "bearer", BearerFormat: "JWT"},
	}
	a := &api{
		huma:     humagin.NewWithGroup(engine, engine.Group(wire.Prefix), config),
		Services: services,
		boards:   cache.New[leaderboard.CacheKey, []byte](64),
	}
	a.accounts()
	a.campaigns()
	a.tasks()
	a.runs()
	a.leaderboard()
	a.baselines()
	a.definitions()
	a.desk()
	a.subtasks()
	a.gold()
	a.people()
	a.campaignSettings()
	a.campaignContent()
	a.enrolments()
	a.roster()
	return a.huma.OpenAPI()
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
