package crf

import (
	"math"
	"slices"
	"testing"
)

func TestPackedColumnsComeBack(t *testing.T) {
	want := []int32{0, wide - 1, wide, 5, 1<<16 - 1, 1 << 16, 1<<16 + wide, math.MaxInt32, 1}
	if got := slices.Collect(pack(want).all()); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
