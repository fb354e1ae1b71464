package corpus

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// A habit is a way of writing a corpus that follows its labels.
type habit struct {
	name          string
	positivesOnly bool
	// id names the pair at a place of its sentence's list.
	id func(sentence string, place int, label Label) string
}

func habits() []habit {
	none := func(string, int, Label) string { return "" }
	forPositives := func(format string) func(string, int, Label) string {
		return func(sentence string, place int, label Label) string {
			if label == None {
				return ""
			}
			return fmt.Sprintf(format, sentence, place)
		}
	}
	return []habit{
		{"no ids", false, none},
		{"positives alone", true, forPositives("%s.p%d")},
		{"R ids for positives", false, forPositives("R%[2]d")},
		{"numbered ids for positives", false, forPositives("%s.p%d")},
		{"numbered as listed", false, func(s string, place int, _ Label) string { return fmt.Sprint(s, ".p", place) }},
		{"the label in the id", false, func(s string, place int, l Label) string { return fmt.Sprint(s, ".", l, place) }},
	}
}

func shuffled[T any](random *rand.Rand, items []T) []T {
	items = slices.Clone(items)
	random.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	return items
}

// A writtenPair is a pair as its file has it.
type writtenPair struct {
	id, e1, e2 string
	label      Label
}

// write labels the sentence's pairs at random, and lists the positives first.
func (h habit) write(random *rand.Rand, sentence Sentence, gold map[string]Label) []writtenPair {
	var pairs []writtenPair
	for _, pair := range shuffled(random, sentence.Pairs) {
		ends := shuffled(random, []string{sentence.Mentions[pair.E1].ID, sentence.Mentions[pair.E2].ID})
		label := []Label{None, None, "effect", "advise"}[random.IntN(4)]
		gold[slices.Min(ends)+slices.Max(ends)] = label
		if label != None || !h.positivesOnly {
			pairs = append(pairs, writtenPair{e1: ends[0], e2: ends[1], label: label})
		}
	}
	slices.SortStableFunc(pairs, func(a, b writtenPair) int { return cmp.Compare(b.label, a.label) })
	for i := range pairs {
		pairs[i].id = h.id(sentence.ID, i, pairs[i].label)
	}
	return pairs
}

// scramble writes the sample's test split with other labels, and all else in another order.
func (h habit) scramble(random *rand.Rand, format Format) (Source, map[string]Label) {
	gold := map[string]Label{}
	files := make([]strings.Builder, 2)
	for i, doc := range shuffled(random, Sample().Test.Documents) {
		var sentences []string
		for _, sentence := range shuffled(random, doc.Sentences) {
			pairs := h.write(random, sentence, gold)
			// The first mention is annotated twice.
			for _, twin := range sentence.Mentions[:min(1, len(sentence.Mentions))] {
				twin.ID += "x"
				sentence.Mentions = append(sentence.Mentions, twin)
			}
			sentence.Mentions = shuffled(random, sentence.Mentions)
			if format == XML {
				sentences = append(sentences, xmlSentence(sentence, pairs))
			} else {
				sentences = append(sentences, jsonSentence(doc.ID, sentence, pairs))
			}
		}
		text := strings.Join(sentences, "\n") + "\n"
		if format == XML {
			text = fmt.Sprintf("<document id=%q>%s</document>", doc.ID, text)
		}
		files[i%len(files)].WriteString(text)
	}
	return filesOf("a."+string(format), files[0].String(), "b."+string(format), files[1].String()), gold
}

func xmlSentence(sentence Sentence, pairs []writtenPair) string {
	var out bytes.Buffer
	openTag(&out, "<sentence", "id", sentence.ID, "text", sentence.Text)
	out.WriteString(">")
	for _, m := range sentence.Mentions {
		openTag(&out, "<entity", "id", m.ID, "charOffset", charOffset(SemEval, m.Spans), "type", m.Type, "text", m.Text)
		out.WriteString("/>")
	}
	for _, p := range pairs {
		openTag(&out, "<pair", append([]string{"id", p.id, "e1", p.e1, "e2", p.e2}, labelAttributes(SemEval, p.label)...)...)
		out.WriteString("/>")
	}
	return out.String() + "</sentence>"
}

func jsonSentence(document string, sentence Sentence, pairs []writtenPair) string {
	line := sentenceLine{ID: sentence.ID, Document: document, Text: sentence.Text, Mentions: sentence.Mentions}
	for _, p := range pairs {
		line.Pairs = append(line.Pairs, pairLine{ID: p.id, E1: p.e1, E2: p.e2, Label: cmp.Or(p.label, "none")})
	}
	return string(must(json.Marshal(line)))
}

func TestNeitherLabelsNorOrderChangeABlindDownload(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	train := upload(labelledZip(sampleTasks()[0], JSONL, Sample().Train))
	for _, kind := range []Kind{Classification, Detection, Entities} {
		first := map[Format][]byte{}
		for _, h := range habits() {
			for _, written := range []Format{XML, JSONL} {
				test, gold := h.scramble(random, written)
				c, task, _, err := Import(train, test, ImportOptions{Kind: kind})
				if err != nil {
					t.Fatalf("%s as %s: %v", h.name, written, err)
				}
				for _, format := range Formats(kind) {
					download := blindZip(task, format, c.Test)
					if first[format] == nil {
						first[format] = download
					}
					if !bytes.Equal(download, first[format]) {
						t.Errorf("%s as %s changes the %s download of a task of %s", h.name, written, format, kind)
					}
				}
				for i, pair := range Candidates(c.Test.Documents) {
					e1, e2 := pair.Mentions()
					if want := gold[min(e1.ID, e2.ID)+max(e1.ID, e2.ID)]; kind == Classification && c.Test.Labels[i] != want {
						t.Fatalf("%s as %s: %s is %q, want %q", h.name, written, pair.ID, c.Test.Labels[i], want)
					}
				}
				if found := c.Test.Giveaways(); len(found) > 0 {
					t.Errorf("%s as %s: %q", h.name, written, found)
				}
			}
		}
	}
}

func TestTheOrderOfTrainDoesNotChangeDev(t *testing.T) {
	task, sample := sampleTasks()[0], Sample()
	file := must(fs.ReadFile(openZip(labelledZip(task, JSONL, sample.Train)), "train/train.jsonl"))
	random, digests := rand.New(rand.NewPCG(3, 4)), map[string]bool{}
	for range 3 {
		train := filesOf("a.jsonl", strings.Join(shuffled(random, strings.Split(string(file), "\n")), "\n"))
		c, _, _, err := Import(train, upload(labelledZip(task, JSONL, sample.Test)), ImportOptions{})
		if err != nil {
			t.Fatal(err)
		}
		digests[string(labelledZip(task, JSONL, c.Train, c.Dev))] = true
	}
	if len(digests) != 1 {
		t.Errorf("there are %d train downloads", len(digests))
	}
}

func pairIDs(split *Split) string {
	var ids []string
	for _, c := range Candidates(split.Documents) {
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
		split, _, err := ImportSplit(Task{Kind: Detection}, Test, filesOf("a.jsonl", pairsLine("d", keys...)), false)
		if err != nil || pairIDs(split) != want {
			t.Errorf("%s: %v, %+v", given, err, split)
		}
	}
	alone := pairsLine("d", `"id":"d.s0","label":true`) + pairsLine("e", `"id":"e.s0","label":false`)
	if split, _, err := ImportSplit(Task{Kind: Detection}, Test, filesOf("a.jsonl", alone), false); err != nil || pairIDs(split) != "d.s0 e.s0" {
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
	_, audit, err := ImportSplit(bindingTask(), Test, filesOf("a.jsonl", nearlyAllPositive()), true)
	if audit.Count(ListTells) != 1 || !strings.Contains(fmt.Sprint(err), "10 of the 11 listed pairs interact, and 19 other") {
		t.Errorf("%v, %+v", err, audit)
	}
	complete := labelledLine("d", "binds", "binds", "none") + labelledLine("e", "binds", "binds", "binds")
	if _, _, err := ImportSplit(bindingTask(), Test, filesOf("a.jsonl", complete), false); err != nil {
		t.Errorf("with every pair listed: %v", err)
	}
}

func TestIDsForRelatedMentionsAloneStopTheImport(t *testing.T) {
	_, audit, err := ImportSplit(bindingTask(), Test, lines(`"id":"b",`, ""), true)
	if !errors.Is(err, ErrBlocked) || audit.Count(MentionUnnamed) != 1 {
		t.Errorf("%v, %+v", err, audit)
	}
}

func TestFoldersNamedForAnswersAreNoSources(t *testing.T) {
	source := filesOf("pos/a.jsonl", labelledLine("d", "binds"), "neg/a.jsonl", labelledLine("e", "none"))
	if split, _, err := ImportSplit(bindingTask(), Test, source, false); err != nil || len(split.Stats().BySource) > 0 {
		t.Errorf("%v, %+v", err, split)
	}
}
