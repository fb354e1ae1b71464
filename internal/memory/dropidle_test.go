package memory

import "testing"

func TestDropIdleSparesSmallAndHeldValues(t *testing.T) {
	budget := NewBudget(1000 * MiB)
	sizes := map[string]int64{"small": Small, "large": 100 * MiB, "held": 100 * MiB}
	release, err := budget.Reserve(t.Context(), 0, Want{Key: "held", Size: sizes["held"]})
	if err != nil {
		t.Fatal(err)
	}
	defer release()
	loads := map[string]int{}
	for range 2 {
		for key, size := range sizes {
			load := func() (any, int64, error) { loads[key]++; return key, size, nil }
			if _, err := budget.Load(t.Context(), key, nil, load); err != nil {
				t.Fatal(err)
			}
		}
		budget.DropIdle()
	}
	if loads["small"] != 1 || loads["held"] != 1 || loads["large"] != 2 {
		t.Errorf("the values were loaded %v times", loads)
	}
}
