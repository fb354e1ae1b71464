package api

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/importer"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/httpx"
	"github.com/ddiboard/ddiboard/server/tasks"
)

// This file checks organizers' multipart forms, which Huma does not read.

// requireFields refuses a field that would be passed over, by the struct that describes the form.
func requireFields(form *httpx.Form, described reflect.Type) error {
	types := map[string]reflect.Type{}
	for field := range described.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		types[name] = field.Type
	}
	names := slices.AppendSeq(slices.Collect(maps.Keys(form.Values)), maps.Keys(form.Files))
	slices.Sort(names)
	for _, name := range names {
		if err := checkField(form, name, types[name]); err != nil {
			return err
		}
	}
	return nil
}

func checkField(form *httpx.Form, name string, wanted reflect.Type) error {
	takesFiles := wanted == reflect.TypeFor[binary]() || wanted == reflect.TypeFor[[]binary]()
	switch {
	case wanted == nil:
		return contest.Errorf(contest.Invalid, "This form has no field %.60q.", name)
	case takesFiles && form.Has(name):
		const problem = "The field %s takes a file with its name, as curl sends with -F %[1]s=@FILE."
		return contest.Errorf(contest.Invalid, problem, name)
	case takesFiles:
		return nil
	case form.Files[name] != nil || len(form.Values[name]) > 1:
		return contest.Errorf(contest.Invalid, "The field %s takes one value, and no file.", name)
	case wanted.Kind() == reflect.Bool && form.Get(name) != "true" && form.Get(name) != "false":
		return contest.Errorf(contest.Invalid, "The field %s is true or false.", name)
	}
	return nil
}

var splits = []string{corpus.Train, corpus.Dev, corpus.Test}

// holdSplits copies a form's splits to disk, so that other uploads need not wait for their import.
func holdSplits(form *httpx.Form) (upload tasks.Upload, err error) {
	upload = tasks.Upload{}
	for _, split := range splits {
		if len(form.Files[split]) == 0 {
			continue
		}
		if upload[split], err = importer.Hold(form.Files[split]); err != nil {
			return nil, err
		}
	}
	return upload, nil
}
