package memory

import "testing"

func TestOnlyASmallHeapMayMoreThanDouble(t *testing.T) {
	for live, want := range map[int64]int{0: 500, 20 * MiB: 400, 40 * MiB: 200, 80 * MiB: 100, 500 * MiB: 100} {
		if got := growthPercent(live); got != want {
			t.Errorf("%d bytes may grow by %d%%, want %d%%", live, got, want)
		}
	}
}
