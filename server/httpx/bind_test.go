package httpx

import (
	"net/url"
	"testing"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
)

func parseQuery(t *testing.T, text string) url.Values {
	t.Helper()
	values, err := url.ParseQuery(text)
	if err != nil {
		t.Fatal(err)
	}
	return values
}

func TestAFormIsBoundWhateverItHolds(t *testing.T) {
	type form struct {
		Name string
		Team int64
		Yes  bool `form:"say_yes"`
	}
	for text, want := range map[string]form{
		"":                             {},
		"name=a,+b+&team=7&say_yes=on": {"a, b ", 7, true},
		"name=first&name=second":       {Name: "first"},
		"say_yes=YES&other=1&name.0=x": {Yes: true},
		"say_yes=perhaps&team=seven":   {},
	} {
		if got := BindForm[form](parseQuery(t, text)); got != want {
			t.Errorf("%s gives %+v, want %+v", text, got, want)
		}
	}
}

func TestAnUploadIgnoresAFieldNamedLikeItsStruct(t *testing.T) {
	got := BindForm[UploadForm](parseQuery(t, "DetailsForm=x&outside_data=DrugBank&confirm=true"))
	if got.OutsideData != "DrugBank" || !got.Confirm {
		t.Errorf("got %+v", got)
	}
}

func TestABadParameterIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		"gold=two":             `In this address, gold cannot be "two". Correct it, or leave it out.`,
		"reverse=perhaps":      `In this address, reverse cannot be "perhaps". Correct it, or leave it out.`,
		"reverse=x&gold=1.5":   `In this address, gold cannot be "1.5". Correct it, or leave it out.`,
		"gold=two&gold=2&a=by": `In this address, gold cannot be "two". Correct it, or leave it out.`,
	} {
		_, err := BindQuery[BoardParams](parseQuery(t, text))
		if got := state.Explain(err); got.Code != contest.Invalid || got.Message != want {
			t.Errorf("%s gives %v, want %s", text, err, want)
		}
	}
	got, err := BindQuery[BoardParams](parseQuery(t, "gold=&reverse=true&page=2&cut=type:effect&utm_source=mail"))
	if want := (BoardParams{Reverse: true, Page: 2, Subset: "type:effect"}); err != nil || got != want {
		t.Errorf("got %+v and %v, want %+v", got, err, want)
	}
}
