package httpx

import (
	"errors"
	"maps"
	"net/url"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/gorilla/schema"

	"github.com/ddiboard/ddiboard/server/contest"
)

var formDecoder, queryDecoder = newFormDecoder(), newDecoder("query")

func newDecoder(tag string) *schema.Decoder {
	decoder := schema.NewDecoder()
	decoder.SetAliasTag(tag)
	decoder.IgnoreUnknownKeys(true)
	return decoder
}

func newFormDecoder() *schema.Decoder {
	decoder := newDecoder("form")
	decoder.RegisterConverter(false, func(text string) reflect.Value { return reflect.ValueOf(Checked(text)) })
	decoder.RegisterConverter(int64(0), func(text string) reflect.Value { return reflect.ValueOf(ID(text)) })
	return decoder
}

// Checked reports whether a field's text says yes.
func Checked(text string) bool {
	return slices.Contains([]string{"true", "on", "yes", "1"}, strings.ToLower(text))
}

// ID reads an id. Text that is no number gives 0, which names nothing.
func ID(text string) int64 {
	id, _ := strconv.ParseInt(text, 10, 64)
	return id
}

// BindForm fills a struct from a form. A field is found by its "form" tag, or else by its name in any case.
// It is a string, a bool (see Checked) or an int64 (see ID), so nothing that a user types is an error here.
// The sender can set every field of T, so T is a struct made for that form.
func BindForm[T any](values url.Values) T {
	var form T
	// The only error is for an input that is named like an embedded struct, which is as unknown as any other.
	_ = formDecoder.Decode(&form, firstValues(values))
	return form
}

// BindQuery fills a struct from an address's query, by its "query" tags. The error names a parameter at fault.
func BindQuery[T any](query url.Values) (T, error) {
	var params T
	err := queryDecoder.Decode(&params, firstValues(query))
	if faults, ok := errors.AsType[schema.MultiError](err); ok {
		name := slices.Sorted(maps.Keys(faults))[0]
		return params, contest.Errorf(contest.Invalid,
			"In this address, %s cannot be %.60q. Correct it, or leave it out.", name, query.Get(name))
	}
	return params, err
}

// firstValues keeps the first value of a repeated field, as url.Values.Get does. The decoder would take the last.
func firstValues(values url.Values) url.Values {
	first := make(url.Values, len(values))
	for name, all := range values {
		first[name] = all[:min(1, len(all))]
	}
	return first
}
