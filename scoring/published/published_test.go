package published

import (
	"encoding/json"
	"math"
	"strings"
	"testing"
)

func TestThe2011RunsCoverTheTestSplit(t *testing.T) {
	runs := 0
	for _, r := range Results("ddi2011") {
		if r.Kind != Official {
			continue
		}
		runs++
		c, pairs := r.Counts, 7026
		if r.System == "DrIF" && r.Run == 1 {
			pairs--
		}
		if c.TP+c.FN != 755 || c.TP+c.FP+c.FN+c.TN != pairs {
			t.Errorf("%s run %d: %+v is not 755 interactions in %d pairs", r.System, r.Run, *c, pairs)
		}
	}
	if runs != 40 {
		t.Errorf("%d official runs, want 40", runs)
	}
}

func TestBestKeepsOneRunATeam(t *testing.T) {
	best := Best("ddi2011")
	if len(best) != 12 {
		t.Fatalf("%d results, want 10 teams and 2 later systems", len(best))
	}
	if winner := best[2]; winner.System != "WBI" || winner.Run != 5 || math.Abs(winner.F1-0.6574) > 0.00005 {
		t.Errorf("the best official run is %+v", winner)
	}
}

func TestFiguresAgreeAndAreCited(t *testing.T) {
	for _, task := range []string{"ddi2011", "ddi2013", "ddi2013-ner"} {
		for _, r := range Results(task) {
			if r.Citation == "" || r.F1 <= 0 || r.F1 >= 1 {
				t.Errorf("%s: %+v", task, r)
			}
			f1 := 2 * r.Precision * r.Recall / (r.Precision + r.Recall)
			if r.HasPrecisionRecall() && math.Abs(f1-r.F1) > 0.002 {
				t.Errorf("%s, %s: precision and recall give F1 %.4f, not %.4f", task, r.System, f1, r.F1)
			}
		}
	}
	if got := Results("sample"); got != nil {
		t.Errorf("the sample has results: %v", got)
	}
}

func TestUnknownFiguresAreAbsentFromJSON(t *testing.T) {
	text, err := json.Marshal(Results("ddi2013-ner"))
	if err != nil {
		t.Fatal(err)
	}
	for _, word := range []string{"null", `"precision"`, `"counts"`, `"run"`} {
		if strings.Contains(string(text), word) {
			t.Errorf("%s is in %s", word, text)
		}
	}
}
