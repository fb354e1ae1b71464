package scoring_test

import (
	"fmt"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring/published"
)

// printed2011 is precision, recall, F1 and accuracy, as Table 5 of the 2011
// overview (Segura-Bedmar et al. 2011) prints them for each team and run.
func printed2011() map[string]string {
	return map[string]string{
		"WBI 5":           "0.6054 0.7192 0.6574 0.9194",
		"WBI 4":           "0.6144 0.7007 0.6547 0.9206",
		"WBI 2":           "0.5499 0.7523 0.6353 0.9072",
		"WBI 1":           "0.4957 0.7616 0.6005 0.8911",
		"WBI 3":           "0.4684 0.4225 0.4443 0.8864",
		"LIMSI-FBK 1":     "0.5859 0.7046 0.6398 0.9147",
		"FBK-HLT 4":       "0.5839 0.7007 0.6370 0.9142",
		"FBK-HLT 1":       "0.5986 0.6795 0.6365 0.9166",
		"FBK-HLT 2":       "0.5501 0.7417 0.6317 0.9071",
		"FBK-HLT 3":       "0.5580 0.7073 0.6238 0.9083",
		"FBK-HLT 5":       "0.4466 0.7205 0.5514 0.8740",
		"UTurku 3":        "0.5804 0.6887 0.6299 0.9130",
		"UTurku 4":        "0.6740 0.4901 0.5675 0.9197",
		"UTurku 2":        "0.6513 0.4874 0.5576 0.9169",
		"UTurku 1":        "0.6705 0.4636 0.5482 0.9179",
		"LIMSI-CNRS 1":    "0.5518 0.6490 0.5965 0.9056",
		"LIMSI-CNRS 2":    "0.5498 0.6503 0.5959 0.9052",
		"LIMSI-CNRS 4":    "0.5487 0.6119 0.5786 0.9042",
		"LIMSI-CNRS 5":    "0.5856 0.4940 0.5359 0.9081",
		"LIMSI-CNRS 3":    "0.4522 0.5139 0.4811 0.8809",
		"BNBNLEL 1":       "0.6122 0.5563 0.5829 0.9145",
		"laberinto-uhu 1": "0.5000 0.4437 0.4702 0.8925",
		"laberinto-uhu 2": "0.4662 0.4291 0.4469 0.8859",
		"laberinto-uhu 3": "0.4004 0.4874 0.4397 0.8665",
		"laberinto-uhu 4": "0.6087 0.3152 0.4154 0.9046",
		"laberinto-uhu 5": "0.6433 0.2556 0.3659 0.9048",
		"DrIF 1":          "0.4037 0.4887 0.4422 0.8675",
		"DrIF 4":          "0.4037 0.4887 0.4422 0.8675",
		"DrIF 3":          "0.4101 0.4199 0.4149 0.8728",
		"DrIF 2":          "0.6405 0.2596 0.3695 0.9048",
		"ENCU 5":          "0.2957 0.4649 0.3615 0.8235",
		"ENCU 3":          "0.2808 0.4291 0.3394 0.8205",
		"ENCU 1":          "0.1437 0.7682 0.2421 0.4832",
		"ENCU 2":          "0.1298 0.9444 0.2282 0.3135",
		"ENCU 4":          "0.3270 0.2728 0.2975 0.8615",
		"IUPUITMGroup 4":  "0.1170 0.2556 0.1605 0.7126",
		"IUPUITMGroup 1":  "0.1057 0.3139 0.1582 0.6409",
		"IUPUITMGroup 2":  "0.1187 0.1682 0.1392 0.7764",
		"IUPUITMGroup 3":  "0.1177 0.1656 0.1376 0.7770",
		"IUPUITMGroup 5":  "0.1250 0.1457 0.1346 0.7986",
	}
}

// withCounts answers so that exactly tp interactions and fp other pairs are called interactions.
func withCounts(split *corpus.Split, tp, fp int) corpus.Answers {
	gold := split.PairLabels()
	labels := make([]corpus.Label, len(gold))
	for i, label := range gold {
		left := &tp
		if label == corpus.None {
			left = &fp
		}
		if *left > 0 {
			*left--
			labels[i] = corpus.Untyped
		}
	}
	return corpus.AnswerPairs(split.Documents, labels)
}

func TestThe2011TableIsReproduced(t *testing.T) {
	f, printed := officialFixture(t, "ddi2011"), printed2011()
	for _, result := range published.Results("ddi2011") {
		if result.Counts == nil {
			continue
		}
		name, want := fmt.Sprint(result.System, " ", result.Run), *result.Counts
		if name == "DrIF 1" {
			want.TN++ // the printed counts sum to one pair short
		}
		got := f.scorer.Score(f.read(t, f.write(withCounts(f.split, want.TP, want.FP)))).Detection
		figures := fmt.Sprintf("%.4f %.4f %.4f %.4f", got.Precision, got.Recall, got.F1, *got.Accuracy)
		if (published.Counts{TP: got.TP, FP: got.FP, FN: got.FN, TN: *got.TN}) != want || figures != printed[name] ||
			!near(got.F1, result.F1) {
			t.Errorf("%s scores %+v, want %+v and %s", name, got, want, printed[name])
		}
		delete(printed, name)
	}
	if len(printed) > 0 {
		t.Errorf("not among the published results: %v", printed)
	}
}
