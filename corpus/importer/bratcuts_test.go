package importer

import (
	"reflect"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
)

func TestBratSentencesDoNotShowAMentionThatCrossesACut(t *testing.T) {
	brat := func(name, text, annotation string) []File {
		return []File{{Name: name + ".txt", Content: []byte(text)}, {Name: name + ".ann", Content: []byte(annotation)}}
	}
	var train Source
	for _, name := range []string{"a", "b", "c"} {
		train.Files = append(train.Files, brat(name, "Aspirin helps case "+name+".", "T1\tName 0 7\tAspirin\n")...)
	}
	for _, kind := range []corpus.Kind{"", corpus.Entities} {
		sentences := func(annotation string) []string {
			test := Source{Files: brat("t", "She joined Yahoo! Japan in May.", annotation)}
			c, task, _, err := Import(train, test, Options{Kind: kind})
			if err != nil {
				t.Fatal(err)
			}
			return c.Test.Blind(task).Documents()[0].SentenceTexts()
		}
		crossing, within := sentences("T1\tName 11 23\tYahoo! Japan\n"), sentences("T1\tName 18 23\tJapan\n")
		if !reflect.DeepEqual(crossing, within) {
			t.Errorf("the gold decides between %q and %q", crossing, within)
		}
	}
	if _, task, _, err := Import(train, Source{}, Options{}); err != nil || !task.RunningText {
		t.Errorf("a task that waits for its test split is %+v (%v)", task, err)
	}
}
