package archive

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/scoring/board"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A contest is a phase on the sample corpus, whose first four documents are public.
type contest struct {
	Manifest
	gold  *corpus.Split
	files map[int64][]byte
}

func public(document int) bool { return document < 4 }

// answers are right on the documents that knows accepts, and empty on the others.
func answers(gold *corpus.Split, kind corpus.Kind, knows func(document int) bool) corpus.Answers {
	all, nothing := gold.Gold(kind), gold.Blind(corpus.Task{Kind: kind}).NoAnswers()
	for d := range all {
		if !knows(d) {
			all[d] = nothing[d]
		}
	}
	return all
}

func newContest(t testing.TB, kind corpus.Kind) *contest {
	task := must(builtin.Find("sample")).Task
	task.Kind = kind
	switch kind {
	case corpus.Entities:
		task.Types = []string{"drug", "brand", "group", "drug_n"}
	case corpus.Detection:
		task.Types = nil
	}
	day := time.Date(2027, 3, 1, 0, 0, 0, 0, time.UTC)
	c := &contest{gold: builtin.Sample().Test, files: map[int64][]byte{}, Manifest: Manifest{
		Created: day.AddDate(0, 0, 14), Title: "Sample", Task: task, Phase: Phase{Slug: "evaluation", Opens: day},
		Rule:  board.Best,
		Teams: []Team{{ID: 1, Name: "Łódź ../NLP"}, {ID: 2, Name: "北京"}, {ID: 3, Name: "Organizers", Unranked: true}},
	}}
	for _, doc := range c.gold.Select("", public).Documents {
		c.PublicShare = append(c.PublicShare, doc.ID)
	}
	scorer := scoring.NewScorer(task, c.gold)
	add := func(run Run, knows func(int) bool) scoring.Measures {
		run.ID = int64(len(c.Runs) + 1)
		run.Submitted, run.Time = run.ID, day.Add(time.Duration(run.ID)*time.Hour)
		given := answers(c.gold, kind, knows)
		var file bytes.Buffer
		if err := scoring.WriteRun(&file, task, c.gold.Blind(corpus.Task{Kind: kind}), given); err != nil {
			t.Fatal(err)
		}
		c.Runs, c.files[run.ID] = append(c.Runs, run), file.Bytes()
		return scorer.Count(given).Select(func(d int) bool { return !public(d) }).Ranking()
	}
	all := func(int) bool { return true }
	// The first team's better run on the share is its worse one on the rest.
	overfitted := add(Run{Team: 1, FileName: `C:\runs\best.TSV`}, func(d int) bool { return d < 6 })
	add(Run{Team: 1, FileName: "run.exe"}, func(d int) bool { return d > 0 })
	steady := add(Run{Team: 2}, func(d int) bool { return d > 4 })
	add(Run{Team: 2, State: Disqualified, Reason: "used the gold"}, all)
	perfect := add(Run{Team: 3}, all)
	weak := add(Run{Baseline: "first-document"}, func(d int) bool { return d == 0 })
	c.Board = []Row{{0, 5, "Organizers", perfect}, {1, 3, "北京", steady}, {2, 1, "Łódź ../NLP", overfitted},
		{0, 6, "first-document", weak}}
	return c
}

func (c *contest) zip(t testing.TB) []byte {
	var b bytes.Buffer
	if err := Write(&b, c.Manifest, c.gold, c.writeFile); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

func verify(t testing.TB, archive []byte) (*Result, error) {
	return Verify(t.Context(), bytes.NewReader(archive), int64(len(archive)))
}

type members map[string]string

func unpack(archive []byte) members {
	m := members{}
	for _, file := range must(zip.NewReader(bytes.NewReader(archive), int64(len(archive)))).File {
		m[file.Name] = string(must(io.ReadAll(must(file.Open()))))
	}
	return m
}

func (m members) pack(folder string) []byte {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	for name, content := range m {
		must(io.WriteString(must(w.CreateHeader(&zip.FileHeader{Name: folder + name})), content))
	}
	must(0, w.Close())
	return b.Bytes()
}

// edit changes a file and its checksum.
func (m members) edit(name, from, to string) {
	sum := func() string { return fmt.Sprintf("%x", sha256.Sum256([]byte(m[name]))) }
	before := sum()
	m[name] = strings.Replace(m[name], from, to, 1)
	m[sumsFile] = strings.Replace(m[sumsFile], before+"  "+name, sum()+"  "+name, 1)
}

func TestAnArchiveReproducesItsBoard(t *testing.T) {
	for _, kind := range []corpus.Kind{corpus.Detection, corpus.Classification, corpus.Entities} {
		c := newContest(t, kind)
		result, err := verify(t, c.zip(t))
		if err != nil || !result.Matches || !slices.Equal(result.Board, c.Board) || result.Runs != 6 {
			t.Errorf("%s: %+v, %v", kind, result, err)
		}
	}
}

func TestEveryEarlierFormatOpens(t *testing.T) {
	for format := 1; format <= Format; format++ {
		result, err := verify(t, must(os.ReadFile(filepath.Join("testdata", fmt.Sprintf("format-%d.zip", format)))))
		if err != nil || !result.Matches || len(result.Board) != 4 {
			t.Errorf("format %d: %+v, %v", format, result, err)
		}
	}
}

func TestRunsKeepTheirBytesUnderSafeNames(t *testing.T) {
	c := newContest(t, corpus.Classification)
	files := unpack(c.zip(t))
	runs := []string{
		"runs/000001-d-nlp.tsv", "runs/000002-d-nlp.txt", "runs/000003.txt", "runs/000004.txt",
		"runs/000005-organizers.txt", "runs/000006-first-document.txt",
	}
	got := slices.Sorted(maps.Keys(files))
	if !slices.Equal(got, append([]string{"README.txt", sumsFile, pageFile, goldFile, manifestFile}, runs...)) {
		t.Errorf("files %q", got)
	}
	for i, name := range runs {
		if files[name] != string(c.files[int64(i+1)]) {
			t.Errorf("%s is not the uploaded file", name)
		}
	}
	files["__MACOSX/._manifest.json"] = "litter"
	if result, err := verify(t, files.pack("results/")); err != nil || !result.Matches {
		t.Errorf("packed again in a folder: %+v, %v", result, err)
	}
}

func TestABoardThatDiffersIsReported(t *testing.T) {
	for name, change := range map[string]func(*contest){
		"a rank":        func(c *contest) { c.Board[2].Rank = 1 },
		"a count":       func(c *contest) { c.Board[1].FP++ },
		"a figure":      func(c *contest) { c.Board[1].F1 += 0.001 },
		"a missing row": func(c *contest) { c.Board = c.Board[:3] },
		"the rule":      func(c *contest) { c.Rule = board.Last },
		"no share":      func(c *contest) { c.PublicShare = nil },
		"a state":       func(c *contest) { c.Runs[3].State = "" },
		"a run's file":  func(c *contest) { c.files[3] = c.files[5] },
	} {
		c := newContest(t, corpus.Classification)
		change(c)
		if result, err := verify(t, c.zip(t)); err != nil || result.Matches || len(result.Differences) == 0 {
			t.Errorf("%s: %+v, %v", name, result, err)
		}
	}
}

func TestRunsMayNameWhatAGoldFixRemoved(t *testing.T) {
	c := newContest(t, corpus.Classification)
	before := c.gold
	c.gold = before.Select(before.Name, func(d int) bool { return d != 1 })
	if _, err := verify(t, c.zip(t)); err == nil || !strings.Contains(err.Error(), "run 1") {
		t.Errorf("with no list of removed ids: %v", err)
	}
	c.Removed = scoring.DiffGold(c.Task, before, c.gold).Retired
	c.files[4] = []byte("a disqualified run need not be readable")
	result, err := verify(t, c.zip(t))
	if err != nil || !result.Matches || result.Runs != 5 || len(result.Notices) != 1 {
		t.Errorf("%+v, %v", result, err)
	}
}

func TestARunIsReadInTheLayoutThatItsTeamNamed(t *testing.T) {
	c := newContest(t, corpus.Classification)
	c.Runs[2].Layout = "json"
	if _, err := verify(t, c.zip(t)); err == nil || !strings.Contains(err.Error(), "run 3") {
		t.Errorf("the official format, read as JSON: %v", err)
	}
}

func TestDamageIsNamed(t *testing.T) {
	const run = "runs/000003.txt"
	archive := newContest(t, corpus.Classification).zip(t)
	for want, damage := range map[string]func(members){
		`"runs/000003.txt" has changed`: func(m members) { m[run] += "\n" },
		`lacks "runs/000003.txt"`:       func(m members) { delete(m, run) },
		`lacks "SHA256SUMS"`:            func(m members) { delete(m, sumsFile) },
		"no checksum of":                func(m members) { m[sumsFile] = "" },
		"SHA256SUMS, line 11":           func(m members) { m[sumsFile] += m[sumsFile] },
		"no results archive":            func(m members) { delete(m, manifestFile) },
		"use a newer ddiboard":          func(m members) { m[manifestFile] = `{"format": 99, "runs": "changed"}` },
		"is not best, last or chosen":   func(m members) { m.edit(manifestFile, `"best"`, `"worst"`) },
		"the path of another":           func(m members) { m.edit(manifestFile, "runs/000004.txt", run) },
		"no listed team":                func(m members) { m.edit(manifestFile, `"team": 1`, `"team": 9`) },
		"JSON tokens": func(m members) {
			m[manifestFile] = `{"runs": [` + strings.Repeat("{},", maxManifestTokens/2) + "{}]}"
		},
		"that its sentence lacks": func(m members) { m.edit(goldFile, `"e2":1`, `"e2":99`) },
		"labels for":              func(m members) { m.edit(goldFile, `"labels":[`, `"labels":["",`) },
	} {
		files := unpack(archive)
		damage(files)
		if _, err := verify(t, files.pack("")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if _, err := verify(t, archive[:len(archive)/2]); err == nil || !strings.Contains(err.Error(), "only a part") {
		t.Errorf("half an archive: %v", err)
	}
}

func TestLimitsHoldBeforeAnythingIsUnpacked(t *testing.T) {
	for _, c := range []struct {
		files int
		size  uint64
		want  string
	}{
		{1, maxManifestSize + 1, "limit of 256 MiB"}, {2, maxRunSize + 1, "limit of 16384 MiB"},
		{2049, 32 << 20, "limit of 64 GiB"}, {1, 2, "damaged"},
	} {
		var b bytes.Buffer
		w := zip.NewWriter(&b)
		for i := range c.files {
			header := &zip.FileHeader{
				Name: strings.Repeat("x", i) + manifestFile, CompressedSize64: 5, UncompressedSize64: c.size,
			}
			if i == 0 && c.files > 1 {
				header.UncompressedSize64 = min(c.size, maxManifestSize)
			}
			must(io.WriteString(must(w.CreateRaw(header)), "12345"))
		}
		must(0, w.Close())
		if _, err := verify(t, b.Bytes()); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestAFailedWriteLeavesNoArchive(t *testing.T) {
	c, lost := newContest(t, corpus.Classification), errors.New("lost")
	var b bytes.Buffer
	if err := Write(&b, c.Manifest, c.gold, func(io.Writer, Run) error { return lost }); !errors.Is(err, lost) {
		t.Errorf("got %v", err)
	}
	if _, err := verify(t, b.Bytes()); err == nil {
		t.Error("what was written verifies")
	}
}

// FuzzVerify edits the manifest or the gold, with their checksums. No edit may crash Verify.
func FuzzVerify(f *testing.F) {
	archives := map[bool]members{
		false: unpack(newContest(f, corpus.Classification).zip(f)), true: unpack(newContest(f, corpus.Entities).zip(f)),
	}
	edits := [][2]string{
		{`"start":`, `"start":-`}, {`"end":`, `"end":9999`}, {`"effect"`, `""`}, {`"types"`, `"x"`},
		{`"documents"`, `"x"`}, {`"spans"`, `"x"`},
	}
	for _, edit := range edits {
		f.Add(true, edit[0], edit[1])
		f.Add(false, edit[0], edit[1])
	}
	f.Fuzz(func(t *testing.T, entities bool, from, to string) {
		for _, name := range []string{manifestFile, goldFile} {
			files := maps.Clone(archives[entities])
			files.edit(name, from, to)
			if result, err := verify(t, files.pack("")); (result == nil) == (err == nil) {
				t.Errorf("%+v, %v", result, err)
			}
		}
	})
}
