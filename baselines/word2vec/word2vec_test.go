package word2vec

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/baselines/kernel"
)

const glove = "the 0.5 -1 2e-3\nskipped 1 1 1\nβ 3 4 5\n"

var want = &Vectors{Size: 3, Words: []string{"the", "β"}, Values: []float32{0.5, -1, 2e-3, 3, 4, 5}}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// fastTextModel begins with fastText's magic number, its version and the vectors' size.
var fastTextModel = string(must(binary.Append(nil, binary.LittleEndian, []int32{793712314, 12, 300})))

func binaryFile(afterVector string) string {
	vector := func(x ...float32) string {
		return string(must(binary.Append(nil, binary.LittleEndian, x))) + afterVector
	}
	return "3 3\nthe " + vector(0.5, -1, 2e-3) + "skipped " + vector(1, 1, 1) + "β " + vector(3, 4, 5)
}

// packed returns what fill writes through a compressor or an archive.
func packed[W io.Closer](open func(io.Writer) W, fill func(W)) string {
	var buffer bytes.Buffer
	w := open(&buffer)
	fill(w)
	must(0, w.Close())
	return buffer.String()
}

func gzipped(content string) string {
	return packed(gzip.NewWriter, func(w *gzip.Writer) { must(io.WriteString(w, content)) })
}

type member struct{ name, content string }

func tarred(members ...member) string {
	return packed(tar.NewWriter, func(w *tar.Writer) {
		for _, m := range members {
			must(0, w.WriteHeader(&tar.Header{Name: m.name, Size: int64(len(m.content))}))
			must(io.WriteString(w, m.content))
		}
	})
}

func zipped(members ...member) string {
	return packed(zip.NewWriter, func(w *zip.Writer) {
		for _, m := range members {
			must(io.WriteString(must(w.Create(m.name)), m.content))
		}
	})
}

func readContent(t *testing.T, content string) (*Vectors, error) {
	name := filepath.Join(t.TempDir(), "vectors")
	must(0, os.WriteFile(name, []byte(content), 0o666))
	return ReadFile(t.Context(), name, func(word string) bool { return !strings.HasPrefix(word, "skipped") })
}

func TestEveryFormatGivesTheSameVectors(t *testing.T) {
	licence := member{"LICENCE", "Share alike, 4 ways.\n"}
	for title, content := range map[string]string{
		"GloVe":             glove,
		"a word with space": strings.Replace(glove, "skipped", "skipped . .", 1),
		"word2vec text":     "3 3\n" + strings.ReplaceAll(glove, "\n", " \n"),
		"from Windows":      "\ufeff3 3\r\n" + strings.ReplaceAll(glove, "\n", "\r\n") + "\r\n",
		"tabs, no last end": strings.TrimSpace(strings.ReplaceAll(glove, " ", "\t")),
		"binary":            binaryFile("\n"),
		"gensim's binary":   binaryFile(""),
		"gzip":              gzipped(binaryFile("\n")),
		"bzip2":             string(must(os.ReadFile("testdata/glove.txt.bz2"))),
		"tar.gz": gzipped(tarred(licence, member{"w2v/._vectors.bin", "1 2\n"},
			member{"w2v/vectors.bin", binaryFile("\n")})),
		"fastText's zip": zipped(member{"wiki.bin", fastTextModel}, member{"wiki.vec", "3 3\n" + glove}),
		"zip":            zipped(member{"glove/", ""}, member{"glove/3d.txt", glove}, licence),
	} {
		if got, err := readContent(t, content); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v, %v", title, got, err)
		}
	}
}

func TestBadFilesAreRefused(t *testing.T) {
	cut := func(content string) string { return content[:len(content)-5] }
	for _, c := range []struct{ content, want string }{
		{"", "not word2vec or GloVe"},
		{"Dear reader, hello.\n", "not word2vec or GloVe"},
		{fastTextModel, "give the .vec file"},
		{gzipped(fastTextModel), "give the .vec file"},
		{zipped(member{"cc.bin", fastTextModel}, member{"README", "Nothing."}), "cc.bin: a fastText model"},
		{"4 3\n" + glove, "announces 4 words and holds 3"},
		{"3 99999\n" + glove, "length 99999"},
		{glove + "short 1 2\n", "word 4: it has fewer than 3 numbers"},
		{glove + "odd 1 NaN 2\n", "word 4: value 2 is not a finite number"},
		{glove + strings.Repeat("x", maxLine), "word 4: it is longer than"},
		{cut(binaryFile("")), "word 3: the file is cut short"},
		{cut(gzipped(glove)), "unexpected EOF"},
		{zipped(member{"README", "Nothing."}), "holds no word2vec"},
		{zipped(member{"50d.txt", glove}, member{"100d.txt", glove}), "both 50d.txt and 100d.txt"},
	} {
		if _, err := readContent(t, c.content); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want an error with %q", err, c.want)
		}
	}
}

func TestWordsOfLikeContextsGetLikeVectors(t *testing.T) {
	// A sentence draws its words from the first ten or from the second.
	const words, size = 20, 12
	r := rand.New(rand.NewPCG(1, 0))
	sentences := make([][]int32, 600)
	for i := range sentences {
		for range 40 {
			sentences[i] = append(sentences[i], int32(i%2*10+r.IntN(10)))
		}
	}
	vectors := kernel.View(make([]float32, words*size), words, size)
	for i := range vectors.Data {
		vectors.Data[i] = (r.Float32() - 0.5) / size
	}
	must(0, Train(t.Context(), vectors, sentences, 5, r))
	cosine := func(a, b int) float64 {
		dot := func(i, j int) float64 { return float64(kernel.Fastest().Dot(vectors.Row(i), vectors.Row(j))) }
		return dot(a, b) / math.Sqrt(dot(a, a)*dot(b, b))
	}
	for word := 1; word < words; word++ {
		if got := cosine(0, word); (got > 0.7) != (word < 10) {
			t.Errorf("words 0 and %d have a cosine of %.2f", word, got)
		}
	}
}
