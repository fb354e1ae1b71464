package baselines_test

import (
	"bytes"
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/baselines"
	"github.com/ddiboard/ddiboard/baselines/bert"
	"github.com/ddiboard/ddiboard/baselines/bilstm"
	"github.com/ddiboard/ddiboard/baselines/internal/fixture"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/baselines/vote"
	"github.com/ddiboard/ddiboard/corpus"
)

var record = flag.Bool("record", false, "write those model files of the newest format that testdata lacks")

const seeTheManual = `See docs/developers/baselines.md.`

func formatFolder(version int) string {
	return filepath.Join("testdata", fmt.Sprint("format", version))
}

// A storedTask is one of which testdata keeps the models. Their names end in suffix.
type storedTask struct {
	suffix string
	data   model.Data
	test   *corpus.Split
}

func storedTasks(t *testing.T) (tasks []storedTask) {
	for _, kind := range []corpus.Kind{corpus.Classification, corpus.Entities} {
		data, test := fixture.Sample(t, kind)
		tasks = append(tasks, storedTask{"", data, test})
	}
	for _, x := range invented() {
		tasks = append(tasks, storedTask{"-" + x.Task.Name, dataOf(x), x.Test})
	}
	return tasks
}

// trainSmall trains the model that testdata keeps of a baseline.
func trainSmall(t *testing.T, b model.Baseline, data model.Data) *baselines.Trained {
	shrink := func(n *bilstm.Baseline) { n.WordSize, n.Hidden, n.Epochs, n.Rate = 8, 4, 20, 0.05 }
	switch b := b.(type) {
	case *bilstm.Baseline:
		shrink(b)
	case *vote.Baseline:
		shrink(&b.Networks)
	case *bert.Baseline:
		*b = tinyBERT(t, data)
	}
	few := data.Train.Select(corpus.Train, func(document int) bool { return document%5 == 0 })
	if !model.LikeDDI(data.Task) {
		few = data.Train.Select(corpus.Train, func(document int) bool { return document < 10 })
	}
	return must(baselines.Train(t.Context(), b, model.Data{Task: data.Task, Train: few}, model.Options{}))
}

// behaviour lists a model's answers to its task's test split, with probabilities in percent where it has them.
func behaviour(t *testing.T, trained *baselines.Trained) []byte {
	tasks := storedTasks(t)
	test := tasks[slices.IndexFunc(tasks, func(s storedTask) bool {
		return s.data.Task.Name == trained.Task.Name && s.data.Task.Kind == trained.Task.Kind
	})].test
	var text bytes.Buffer
	answers := predict(t, trained, test)
	var labels []corpus.Label
	switch {
	case !model.LikeDDI(trained.Task):
		for d, answer := range answers {
			fmt.Fprintln(&text, d, answer.Concepts, answer.Relations)
		}
	case trained.Task.Kind.AsksMentions():
		for i, mentions := range answers.SentenceMentions(test.Documents) {
			for _, m := range mentions {
				fmt.Fprintln(&text, i, m.Spans, m.Type)
			}
		}
	default:
		labels = answers.PairLabels(test.Documents)
	}
	fmt.Fprintf(&text, "%q\n", labels)
	labelsPairs := slices.Contains(model.RelationKinds(), trained.Task.Kind)
	if m, ok := trained.Model.(model.Probabilistic); ok && (labelsPairs || !trained.HasEncoder) {
		for _, row := range must(m.Probabilities(t.Context(), test.Blind(trained.Task), model.Options{})) {
			fmt.Fprintln(&text, math.Round(100*row[0]))
		}
	}
	return text.Bytes()
}

// behavesAs compares a model with a record of behaviour. A network's percentages
// may be off by one, since its rounding depends on the processor.
func behavesAs(t *testing.T, trained *baselines.Trained, path string) bool {
	mayRound := isNetwork(must(baselines.Find(trained.Baseline)).Describe())
	same := func(got, want string) bool {
		a, errA := strconv.ParseFloat(got, 64)
		b, errB := strconv.ParseFloat(want, 64)
		if mayRound && errA == nil && errB == nil {
			return math.Abs(a-b) <= 1
		}
		return got == want
	}
	recorded := must(os.ReadFile(path))
	return slices.EqualFunc(strings.Fields(string(behaviour(t, trained))), strings.Fields(string(recorded)), same)
}

func recordModel(t *testing.T, path string, trained *baselines.Trained) {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	for extension, content := range map[string][]byte{".model": must(trained.Encode()), ".txt": behaviour(t, trained)} {
		if err := os.WriteFile(path+extension, content, 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func TestAVoteWithAnEncoderIsStoredToo(t *testing.T) {
	data, _ := fixture.Sample(t, corpus.Classification)
	path := filepath.Join(formatFolder(model.Header{HasEncoder: true}.Version()), "vote")
	_, err := os.Stat(path + ".model")
	if err != nil && *record {
		recordModel(t, path, trainSmall(t, tinyVote(t, data), data))
	} else if err != nil {
		t.Errorf("%v: run `go test ./baselines -record`", err)
	}
}

func TestTheNewestStoredModelsAreWhatTrainingGives(t *testing.T) {
	for _, task := range storedTasks(t) {
		for _, b := range baselines.For(task.data.Task) {
			about := b.Describe()
			version := model.Header{Task: task.data.Task, HasEncoder: about.NeedsEncoder}.Version()
			path := filepath.Join(formatFolder(version), about.Name+task.suffix)
			if about.NeedsEncoder && task.data.Task.Kind == corpus.Entities {
				path += "-entities" // its name alone is that of its model of relations
			}
			_, err := os.Stat(path + ".model")
			switch {
			case err != nil && *record:
				recordModel(t, path, trainSmall(t, b, task.data))
			case err != nil:
				t.Errorf("%v: for a new baseline or format, run `go test ./baselines -record`", err)
			case isNetwork(about):
				// A network's training depends on the processor.
			case !behavesAs(t, trainSmall(t, b, task.data), path+".txt"):
				t.Errorf("%s trains to another model than %s.model. If you meant that, raise model.FileVersion "+
					"and run `go test ./baselines -record`. %s", about.Name, path, seeTheManual)
			}
		}
	}
}

// The files in testdata stand for those that users have. They were written once, and stay.
func TestStoredModelsOfEveryFormatStillAnswerTheSame(t *testing.T) {
	for version := 1; version <= model.FileVersion; version++ {
		paths := must(filepath.Glob(filepath.Join(formatFolder(version), "*.model")))
		if len(paths) == 0 {
			t.Errorf("%s has no models. Every format keeps its own. %s", formatFolder(version), seeTheManual)
		}
		for _, path := range paths {
			trained, err := baselines.Load(must(os.ReadFile(path)))
			if err != nil {
				t.Errorf("%s does not open, and so users' models would not: %v. Have Load convert it. %s",
					path, err, seeTheManual)
			} else if !behavesAs(t, trained, strings.TrimSuffix(path, ".model")+".txt") {
				t.Errorf("%s answers differently, and so would users' models. "+
					"Leave the file as it is, and apply your change "+
					"only to models whose state says that they learned with it. %s", path, seeTheManual)
			}
		}
	}
}
