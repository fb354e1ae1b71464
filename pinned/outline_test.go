package pinned

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
)

func decode(t *testing.T, content []byte) any {
	t.Helper()
	var value any
	check(t, json.Unmarshal(content, &value))
	return value
}

// outline writes decoded JSON as lines of "path: values", in the order of the keys. An object's
// plain values share a line, so that a measure's counts and figures stand together.
func outline(value any) string {
	var text strings.Builder
	writeOutline(&text, "", value)
	return text.String()
}

func writeOutline(text *strings.Builder, path string, value any) {
	if isPlain(value) {
		fmt.Fprintf(text, "%s: %s\n", path, compact(value))
		return
	}
	if list, ok := value.([]any); ok {
		for i, item := range list {
			writeOutline(text, fmt.Sprintf("%s[%d]", path, i), item)
		}
		return
	}
	object := value.(map[string]any)
	var plain, nested []string
	for _, key := range slices.Sorted(maps.Keys(object)) {
		if isPlain(object[key]) {
			plain = append(plain, key+"="+compact(object[key]))
		} else {
			nested = append(nested, key)
		}
	}
	if len(plain) > 0 {
		fmt.Fprintf(text, ".%s: %s\n", strings.TrimPrefix(path, "."), strings.Join(plain, " "))
	}
	for _, key := range nested {
		writeOutline(text, path+"."+key, object[key])
	}
}

// isPlain reports whether a value holds no object with keys.
func isPlain(value any) bool {
	switch value := value.(type) {
	case map[string]any:
		return len(value) == 0
	case []any:
		return !slices.ContainsFunc(value, func(item any) bool { return !isPlain(item) })
	}
	return true
}

func compact(value any) string {
	encoded, _ := json.Marshal(value) // it was decoded from JSON
	return string(encoded)
}

// eachObject visits the objects of decoded JSON, outer ones first.
func eachObject(value any, visit func(map[string]any)) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			eachObject(item, visit)
		}
	case map[string]any:
		visit(value)
		for _, field := range value {
			eachObject(field, visit)
		}
	}
}
