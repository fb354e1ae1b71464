package scoring_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/importer"
)

// seqevalScript prints the precision, recall and F1 of each case of gold and predicted tags.
const seqevalScript = `
import json, sys
from seqeval.metrics import precision_score, recall_score, f1_score
print(json.dumps([[float(score(gold, run)) for score in (precision_score, recall_score, f1_score)]
                  for gold, run in json.load(sys.stdin)]))
`

// randomTags are well formed in a scheme, which is BIO, IOB1 or BIOES.
func randomTags(random *rand.Rand, scheme string, length int) (tags []string) {
	last := ""
	for len(tags) < length {
		name := []string{"", "", "Gene", "Cell-line"}[random.IntN(4)]
		size := min(1+random.IntN(3), length-len(tags))
		for i := range size {
			letter := "I-"
			switch {
			case name == "":
				letter = "O"
			case scheme == "BIOES" && size == 1:
				letter = "S-"
			case scheme == "BIOES" && i == size-1:
				letter = "E-"
			case i == 0 && (scheme != "IOB1" || last == name):
				letter = "B-"
			}
			tags = append(tags, letter+name)
		}
		last = name
	}
	return tags
}

// taggedFile uses tokens that a table's reader could take for separators, quotes, comments or tags.
func taggedFile(prefix string, sentences [][]string) string {
	tokens := []string{"a", `"`, "#", ",", "|", ";", "-", "O", "B", "1", "'", "β"}
	var file strings.Builder
	for s, tags := range sentences {
		fmt.Fprintf(&file, "%s%d\t%s\n", prefix, s, tags[0])
		for i, tag := range tags[1:] {
			fmt.Fprintf(&file, "%s\t%s\n", tokens[(s+i)%len(tokens)], tag)
		}
		file.WriteString("\n")
	}
	return file.String()
}

func TestSeqevalAgreesOnTaggedRuns(t *testing.T) {
	if exec.CommandContext(t.Context(), "python3", "-c", "import seqeval").Run() != nil {
		t.Skip("put on the PATH a python3 that can import seqeval: pip install seqeval")
	}
	random := rand.New(rand.NewPCG(1, 2))
	var cases [][2][][]string
	var ours [][3]float64
	for round := range 30 {
		scheme := []string{"BIO", "IOB1", "BIOES"}[round%3]
		var gold, run [][]string
		for range 40 {
			tags := randomTags(random, scheme, 1+random.IntN(12))
			guesses := randomTags(random, scheme, len(tags))
			// Mixing two sequences gives the ill-formed ones that taggers write.
			for i := range guesses {
				if random.IntN(4) > 0 {
					guesses[i] = tags[i]
				}
			}
			gold, run = append(gold, tags), append(run, guesses)
		}
		f := taggedFixture(t, taggedFile("train", gold), taggedFile("test", gold))
		got := f.scorer.Score(f.read(t, taggedFile("test", run))).Ranking()
		cases = append(cases, [2][][]string{gold, run})
		ours = append(ours, [3]float64{got.Precision, got.Recall, got.F1})
	}

	command := exec.CommandContext(t.Context(), "python3", "-c", seqevalScript)
	command.Stdin = bytes.NewReader(must(json.Marshal(cases)))
	var theirs [][3]float64
	must(0, json.Unmarshal(must(command.Output()), &theirs))
	for i, got := range ours {
		if want := theirs[i]; !near(got[0], want[0]) || !near(got[1], want[1]) || !near(got[2], want[2]) ||
			got[2] == 1 {
			t.Errorf("round %d: we have %v, and seqeval %v", i, got, want)
		}
	}
}

func taggedFixture(t *testing.T, train, test string) fixture {
	t.Helper()
	source := func(name, text string) importer.Source {
		path := filepath.Join(t.TempDir(), name)
		must(0, os.WriteFile(path, []byte(text), 0o600))
		return importer.Source{Paths: []string{path}}
	}
	c, task, _, err := importer.Import(source("train.tsv", train), source("test.tsv", test),
		importer.Options{Kind: corpus.Entities, AcceptLoss: true})
	if err != nil {
		t.Fatal(err)
	}
	return newFixture(task, c.Test)
}
