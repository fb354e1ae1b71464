package jsonlist

import (
	"bytes"
	"encoding/json"
	"testing"
)

type folder struct {
	Name    string
	Empty   []string
	Folders []folder
}

func TestListsAreWrittenAsTheWholeWouldBe(t *testing.T) {
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	named := func(name string, inside ...folder) folder {
		return folder{name, []string{}, append([]folder{}, inside...)}
	}
	whole := named("[]", named("none"), named("one", named("<a>")), named("two", named("b"), named("c", named("d"))))

	var got bytes.Buffer
	outer, err := Open(&got, named(whole.Name), "  ")
	check(err)
	for _, f := range whole.Folders {
		inner, err := outer.Open(named(f.Name))
		check(err)
		for _, item := range f.Folders {
			check(inner.Add(item))
		}
		check(inner.Close())
	}
	check(outer.Close())

	want, err := json.MarshalIndent(whole, "", "  ")
	check(err)
	if got.String() != string(want) {
		t.Errorf("got\n%s\nwant\n%s", &got, want)
	}
}
