package pretrained_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/baselines/bert/pretrained"
	"github.com/ddiboard/ddiboard/baselines/bert/wordpiece"
	"github.com/ddiboard/ddiboard/corpus/corpustest"
)

// oldConfig has what Google's first files had.
const oldConfig = `{"hidden_act": "gelu", "hidden_size": 4, "intermediate_size": 6, "max_position_embeddings": 5,
	"num_attention_heads": 2, "num_hidden_layers": 1, "type_vocab_size": 2, "vocab_size": 8}`

// files are the contents of a folder, by name. An empty one is left out.
type files map[string]string

func testdata(name string) string {
	return string(corpustest.Must(os.ReadFile(filepath.Join("testdata", name))))
}

// folderWith holds what transformers saved, with these changes.
func folderWith(t *testing.T, changes files) string {
	t.Helper()
	all := files{"model.safetensors": testdata("weights/float32.safetensors")}
	for _, name := range []string{"config.json", "tokenizer.json", "tokenizer_config.json"} {
		all[name] = testdata(name)
	}
	if _, ok := changes["pytorch_model.bin"]; ok {
		delete(all, "model.safetensors")
	}
	for name, content := range changes {
		all[name] = content
	}
	folder := t.TempDir()
	for name, content := range all {
		if content == "" {
			continue
		}
		if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func openWith(t *testing.T, changes files) (*pretrained.Encoder, error) {
	t.Helper()
	return pretrained.Open(t.Context(), folderWith(t, changes), pretrained.Options{Offline: true})
}

func weightsFile(sample string) string {
	if strings.HasSuffix(sample, ".bin") {
		return "pytorch_model.bin"
	}
	return "model.safetensors"
}

func configWith(old, replacement string) files {
	return files{"config.json": strings.Replace(oldConfig, old, replacement, 1)}
}

func TestEveryFormGivesTheWeightsThatPyTorchSaved(t *testing.T) {
	var want map[string][]float32
	if err := json.Unmarshal([]byte(testdata("expected.json")), &want); err != nil {
		t.Fatal(err)
	}
	digests := map[string]bool{}
	for _, sample := range corpustest.Must(os.ReadDir("testdata/weights")) {
		encoder, err := openWith(t, files{weightsFile(sample.Name()): testdata("weights/" + sample.Name())})
		if err != nil {
			t.Fatalf("%s: %v", sample.Name(), err)
		}
		got := map[string][]float32{}
		for name, weights := range want {
			got[name] = make([]float32, len(weights))
		}
		if err := encoder.ReadWeights(got); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s gives %v, and the error %v", sample.Name(), got, err)
		}
		digests[encoder.Digest] = true
	}
	if len(digests) != 9 {
		t.Errorf("9 files have %d digests", len(digests))
	}
}

func TestWeightsThatAreCutShortAreRefused(t *testing.T) {
	for _, sample := range []string{"zip.bin", "old.bin", "float32.safetensors"} {
		whole := testdata("weights/" + sample)
		for length := len(whole) - 1; length > 0; length -= len(whole) / 40 {
			_, err := openWith(t, files{weightsFile(sample): whole[:length]})
			if err == nil || !strings.Contains(err.Error(), "damaged or cut short") {
				t.Errorf("%d bytes of %s give the error %v", length, sample, err)
			}
		}
	}
}

func TestReadWeightsChecksNamesAndSizes(t *testing.T) {
	encoder := corpustest.Must(openWith(t, nil))
	for name, want := range map[string]string{
		"embeddings.LayerNorm.bias":         "the shape [4], where 5 numbers are expected",
		"encoder.layer.1.output.dense.bias": "has no encoder.layer.1.output.dense.bias",
	} {
		err := encoder.ReadWeights(map[string][]float32{name: make([]float32, 5)})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want %q", err, want)
		}
	}
}

func TestAnOldConfigIsABERTs(t *testing.T) {
	want := pretrained.Config{
		Layers: 1, Hidden: 4, Heads: 2, Intermediate: 6, Positions: 5, Vocabulary: 8, Epsilon: 1e-12,
	}
	withClass := configWith("{", `{"architectures": ["BertForMaskedLM"],`)
	for _, changes := range []files{nil, {"config.json": oldConfig}, withClass} {
		if got := corpustest.Must(openWith(t, changes)).Config; got != want {
			t.Errorf("%v gives %+v", changes, got)
		}
	}
}

// The cases are what AutoTokenizer of transformers 5 makes of such folders.
func TestCasingIsHuggingFaces(t *testing.T) {
	pieces := []string{"[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "Aspirin", "##s"}
	uncased := wordpiece.Settings{Lowercase: true, StripAccents: true, SplitChinese: true}
	for config, want := range map[string]wordpiece.Settings{
		"":                                         uncased,
		`{"do_lower_case": true}`:                  uncased,
		testdata("tokenizer_config.json"):          {SplitChinese: true},
		`{"strip_accents": false}`:                 {Lowercase: true, SplitChinese: true},
		`{"tokenize_chinese_chars": false}`:        {Lowercase: true, StripAccents: true},
		`{"tokenizer_class": "BertTokenizerFast"}`: uncased,
	} {
		want.Vocabulary = pieces
		for _, changes := range []files{
			{"vocab.txt": "not read"},
			{"tokenizer.json": "", "vocab.txt": strings.Join(pieces, "\n") + "\n"},
			{"tokenizer.json": "", "vocab.txt": strings.Join(pieces, "\r\n")},
		} {
			changes["tokenizer_config.json"] = config
			if got := corpustest.Must(openWith(t, changes)).Tokenizer; !reflect.DeepEqual(got, want) {
				t.Errorf("%v gives %+v", changes, got)
			}
		}
	}
}

func TestWhatIsNotABERTIsRefusedWithItsCause(t *testing.T) {
	const pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:68d4\nsize 440449768\n"
	for _, c := range []struct {
		changes files
		want    string
	}{
		{configWith("{", `{"model_type": "roberta",`), "its architecture is roberta"},
		{files{"config.json": `{"model_type": "distilbert", "dim": 768}`}, "its architecture is distilbert"},
		{files{"config.json": `{"model_type": "swin", "hidden_size": [1, 2]}`}, "its architecture is swin"},
		{configWith("{", `{"architectures": ["RobertaForMaskedLM"],`), "its architecture is RobertaForMaskedLM"},
		{configWith("{", `{"position_embedding_type": "relative_key",`), "its positions are relative_key"},
		{configWith(`"gelu"`, `"gelu_new"`), "its activation is gelu_new"},
		{configWith("{", `{"is_decoder": true,`), "it is a decoder"},
		{configWith(`"hidden_size"`, `"dim"`), "no hidden_size"},
		{configWith(`heads": 2`, `heads": 3`), "3 heads cannot share"},
		{configWith(`layers": 1`, `layers": 2`), "has no encoder.layer.1."},
		{configWith(`layers": 1`, `layers": 2000000000`), "the limit is 1000"},
		{configWith(`size": 8`, `size": 9`), "has the shape [8 4], and config.json says [9 4]"},
		{configWith(`size": 8`, `size": 6`), "its vocabulary has 7 pieces"},
		{configWith("}", ""), "config.json: unexpected end"},
		{files{"config.json": ""}, "it has no config.json"},
		{files{"tokenizer.json": ""}, "neither tokenizer.json nor vocab.txt"},
		{files{"tokenizer.json": `{"model": {"type": "Unigram", "vocab": []}}`}, "its tokenizer is Unigram"},
		{files{"tokenizer_config.json": `{"tokenizer_class": "XLMRobertaTokenizer"}`}, "is XLMRobertaTokenizer"},
		{files{"model.safetensors": ""}, "neither model.safetensors nor pytorch_model.bin"},
		{files{"model.safetensors": pointer}, "git lfs pull"},
		{files{"pytorch_model.bin": pointer}, "git lfs pull"},
		{files{"pytorch_model.bin": testdata("module.bin")}, "asks for Python's torch.nn.modules.linear.Linear"},
	} {
		if _, err := openWith(t, c.changes); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("the error is %v, want %q", err, c.want)
		}
	}
}

func TestAPathThatIsNoFolderIsRefused(t *testing.T) {
	for _, path := range []string{"testdata/config.json", "./missing", ""} {
		_, err := pretrained.Open(t.Context(), path, pretrained.Options{Offline: true})
		if err == nil || !strings.Contains(err.Error(), "folder") {
			t.Errorf("%q gives the error %v", path, err)
		}
	}
}
