package importer

import (
	"bytes"
	"cmp"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/corpus/corpustest"
	"github.com/ddiboard/ddiboard/corpus/format"
)

// A habit is a way of writing a corpus that follows its labels.
type habit struct {
	name          string
	positivesOnly bool
	// id names the pair at a place of its sentence's list.
	id func(sentence string, place int, label corpus.Label) string
}

func habits() []habit {
	none := func(string, int, corpus.Label) string { return "" }
	forPositives := func(layout string) func(string, int, corpus.Label) string {
		return func(sentence string, place int, label corpus.Label) string {
			if label == corpus.None {
				return ""
			}
			return fmt.Sprintf(layout, sentence, place)
		}
	}
	return []habit{
		{"no ids", false, none},
		{"positives alone", true, forPositives("%s.p%d")},
		{"R ids for positives", false, forPositives("R%[2]d")},
		{"numbered ids for positives", false, forPositives("%s.p%d")},
		{"numbered as listed", false, func(s string, place int, _ corpus.Label) string {
			return fmt.Sprint(s, ".p", place)
		}},
		{"the label in the id", false, func(s string, place int, l corpus.Label) string {
			return fmt.Sprint(s, ".", l, place)
		}},
	}
}

func shuffled[T any](random *rand.Rand, items []T) []T {
	items = slices.Clone(items)
	random.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	return items
}

// A writtenPair is a pair as its file has it.
type writtenPair struct {
	ID    string       `json:"id"`
	E1    string       `json:"e1"`
	E2    string       `json:"e2"`
	Label corpus.Label `json:"label"`
}

// write labels the sentence's pairs at random, and lists the positives first.
func (h habit) write(random *rand.Rand, sentence corpus.Sentence, gold map[string]corpus.Label) []writtenPair {
	var pairs []writtenPair
	for _, pair := range shuffled(random, sentence.Pairs) {
		ends := shuffled(random, []string{sentence.Mentions[pair.E1].ID, sentence.Mentions[pair.E2].ID})
		label := []corpus.Label{corpus.None, corpus.None, "effect", "advise"}[random.IntN(4)]
		gold[slices.Min(ends)+slices.Max(ends)] = label
		if label != corpus.None || !h.positivesOnly {
			pairs = append(pairs, writtenPair{E1: ends[0], E2: ends[1], Label: label})
		}
	}
	slices.SortStableFunc(pairs, func(a, b writtenPair) int { return cmp.Compare(b.Label, a.Label) })
	for i := range pairs {
		pairs[i].ID = h.id(sentence.ID, i, pairs[i].Label)
	}
	return pairs
}

// scramble writes the sample's test split with other labels, and all else in another order.
func (h habit) scramble(random *rand.Rand, formatName format.Name) (Source, map[string]corpus.Label) {
	gold := map[string]corpus.Label{}
	files := make([]strings.Builder, 2)
	for i, doc := range shuffled(random, builtin.Sample().Test.Documents) {
		var sentences []string
		for _, sentence := range shuffled(random, doc.Sentences()) {
			pairs := h.write(random, sentence, gold)
			// The first mention is annotated twice.
			for _, twin := range sentence.Mentions[:min(1, len(sentence.Mentions))] {
				twin.ID += "x"
				sentence.Mentions = append(sentence.Mentions, twin)
			}
			sentence.Mentions = shuffled(random, sentence.Mentions)
			if formatName == format.XML {
				sentences = append(sentences, xmlSentence(sentence, pairs))
			} else {
				sentences = append(sentences, jsonSentence(doc.ID, sentence, pairs))
			}
		}
		text := strings.Join(sentences, "\n") + "\n"
		if formatName == format.XML {
			text = fmt.Sprintf("<document id=%q>%s</document>", doc.ID, text)
		}
		files[i%len(files)].WriteString(text)
	}
	return filesOf("a."+string(formatName), files[0].String(), "b."+string(formatName), files[1].String()), gold
}

func escaped(text string) string {
	var out strings.Builder
	must(0, xml.EscapeText(&out, []byte(text)))
	return out.String()
}

func xmlSentence(sentence corpus.Sentence, pairs []writtenPair) string {
	var out strings.Builder
	fmt.Fprintf(&out, `<sentence id=%q text="%s">`, sentence.ID, escaped(sentence.Text))
	for _, m := range sentence.Mentions {
		var offsets []string
		for _, span := range m.Spans {
			offsets = append(offsets, fmt.Sprintf("%d-%d", span.Start, span.End-1))
		}
		fmt.Fprintf(&out, `<entity id=%q charOffset=%q type=%q text="%s"/>`,
			m.ID, strings.Join(offsets, ";"), m.Type, escaped(m.Text))
	}
	for _, p := range pairs {
		label := `ddi="false"`
		if p.Label != corpus.None {
			label = fmt.Sprintf(`ddi="true" type=%q`, p.Label)
		}
		fmt.Fprintf(&out, `<pair id=%q e1=%q e2=%q %s/>`, p.ID, p.E1, p.E2, label)
	}
	return out.String() + "</sentence>"
}

func jsonSentence(document string, sentence corpus.Sentence, pairs []writtenPair) string {
	for i := range pairs {
		pairs[i].Label = cmp.Or(pairs[i].Label, "none")
	}
	mentions := must(json.Marshal(sentence.Mentions))
	text := must(json.Marshal(sentence.Text))
	return fmt.Sprintf(`{"id":%q,"document":%q,"text":%s,"mentions":%s,"pairs":%s}`,
		sentence.ID, document, text, mentions, must(json.Marshal(pairs)))
}

func TestNeitherLabelsNorOrderChangeABlindDownload(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	train := upload(corpustest.LabelledZip(corpustest.SampleTasks()[0], format.JSONL, builtin.Sample().Train))
	for _, kind := range []corpus.Kind{corpus.Classification, corpus.Detection, corpus.Entities} {
		first := map[format.Name][]byte{}
		for _, h := range habits() {
			for _, written := range []format.Name{format.XML, format.JSONL} {
				test, gold := h.scramble(random, written)
				c, task, _, err := Import(train, test, Options{Kind: kind})
				if err != nil {
					t.Fatalf("%s as %s: %v", h.name, written, err)
				}
				for _, formatName := range format.Writable(corpus.Task{Kind: kind}) {
					download := corpustest.BlindZip(task, formatName, c.Test)
					if first[formatName] == nil {
						first[formatName] = download
					}
					if !bytes.Equal(download, first[formatName]) {
						t.Errorf("%s as %s changes the %s download of a task of %s", h.name, written, formatName, kind)
					}
				}
				labels := c.Test.PairLabels()
				for i, pair := range corpus.Candidates(c.Test.Documents) {
					e1, e2 := pair.Mentions()
					want := gold[min(e1.ID, e2.ID)+max(e1.ID, e2.ID)]
					if kind == corpus.Classification && labels[i] != want {
						t.Fatalf("%s as %s: %s is %q, want %q", h.name, written, pair.ID, labels[i], want)
					}
				}
				if found := Giveaways(task, c.Test); len(found) > 0 {
					t.Errorf("%s as %s: %q", h.name, written, found)
				}
			}
		}
	}
}

func TestTheOrderOfTrainDoesNotChangeDev(t *testing.T) {
	task, sample := corpustest.SampleTasks()[0], builtin.Sample()
	file := corpustest.FileIn(corpustest.LabelledZip(task, format.JSONL, sample.Train), "train/train.jsonl")
	random, digests := rand.New(rand.NewPCG(3, 4)), map[string]bool{}
	for range 3 {
		train := filesOf("a.jsonl", strings.Join(shuffled(random, strings.Split(file, "\n")), "\n"))
		c, _, _, err := Import(train, upload(corpustest.LabelledZip(task, format.JSONL, sample.Test)), Options{})
		if err != nil {
			t.Fatal(err)
		}
		digests[string(corpustest.LabelledZip(task, format.JSONL, c.Train, c.Dev))] = true
	}
	if len(digests) != 1 {
		t.Errorf("there are %d train downloads", len(digests))
	}
}

func pairIDs(split *corpus.Split) string {
	var ids []string
	for _, c := range corpus.Candidates(split.Documents) {
		ids = append(ids, c.ID)
	}
	return strings.Join(ids, " ")
}

func TestAFilesPairIDsAreKeptOnlyIfTheyFollowPlaces(t *testing.T) {
	const made = "a-b a-c b-c"
	for given, want := range map[string]string{
		"d.s0.p0 d.s0.p1 d.s0.p2": "d.s0.p0 d.s0.p1 d.s0.p2",
		"d.s0_1 d.s0_2 d.s0_3":    "d.s0_1 d.s0_2 d.s0_3",
		"d.s0.p1 d.s0.p0 d.s0.p2": made,
		"d.s0.p0 d.s0.n1 d.s0.n2": made,
		"d.s0 d.s0 d.s0":          made,
		"R1 R2 R3":                made,
	} {
		var keys []string
		for i, id := range strings.Fields(given) {
			keys = append(keys, fmt.Sprintf(`"id":%q,"label":%t`, id, i == 0))
		}
		source := filesOf("a.jsonl", pairsLine("d", keys...))
		split, _, err := importTest(corpus.Task{Kind: corpus.Detection}, source, false)
		if err != nil || pairIDs(split) != want {
			t.Errorf("%s: %v, %+v", given, err, split)
		}
	}
	alone := pairsLine("d", `"id":"d.s0","label":true`) + pairsLine("e", `"id":"e.s0","label":false`)
	split, _, err := importTest(corpus.Task{Kind: corpus.Detection}, filesOf("a.jsonl", alone), false)
	if err != nil || pairIDs(split) != "d.s0 e.s0" {
		t.Errorf("the sentence's id alone: %v, %+v", err, split)
	}
}

// nearlyAllPositive lists one positive pair in each of ten sentences, and one negative.
func nearlyAllPositive() string {
	text := labelledLine("d", "binds", "none")
	for i := range 9 {
		text += labelledLine(fmt.Sprint("d", i), "binds")
	}
	return text
}

func TestAListOfNearlyAllPositivesStopsTheImport(t *testing.T) {
	_, audit, err := importTest(bindingTask(), filesOf("a.jsonl", nearlyAllPositive()), true)
	if audit.Count(ListTells) != 1 ||
		!strings.Contains(fmt.Sprint(err), "10 of the 11 listed pairs are related, and 19 other") {
		t.Errorf("%v, %+v", err, audit)
	}
	complete := labelledLine("d", "binds", "binds", "none") + labelledLine("e", "binds", "binds", "binds")
	if _, _, err := importTest(bindingTask(), filesOf("a.jsonl", complete), false); err != nil {
		t.Errorf("with every pair listed: %v", err)
	}
}

func TestIDsForRelatedMentionsAloneStopTheImport(t *testing.T) {
	_, audit, err := importTest(bindingTask(), lines(`"id":"b",`, ""), true)
	if !errors.Is(err, ErrBlocked) || audit.Count(MentionUnnamed) != 1 {
		t.Errorf("%v, %+v", err, audit)
	}
}

func TestFoldersNamedForAnswersAreNoSources(t *testing.T) {
	source := filesOf("pos/a.jsonl", labelledLine("d", "binds"), "neg/a.jsonl", labelledLine("e", "none"))
	if split, _, err := importTest(bindingTask(), source, false); err != nil || len(split.Stats().BySource) > 0 {
		t.Errorf("%v, %+v", err, split)
	}
}

func TestTheImportStopsFromATenthOfTheAnswers(t *testing.T) {
	copied := strings.Replace(labelledLine("d0", "binds"), `"d0"`, `"renamed"`, 1)
	train := filesOf("a.jsonl", labelledLine("one", "binds")+copied)
	for answers, want := range map[int]error{10: ErrBlocked, 11: nil} {
		var test strings.Builder
		for i := range answers {
			test.WriteString(labelledLine(fmt.Sprint("d", i), "binds"))
		}
		_, _, audit, err := Import(train, filesOf("b.jsonl", test.String()), Options{AcceptLoss: true})
		if !errors.Is(err, want) || !strings.Contains(audit.Summary(), fmt.Sprintf("1 of the %d positive", answers)) {
			t.Errorf("of %d: %v, %s", answers, err, audit.Summary())
		}
	}
}
