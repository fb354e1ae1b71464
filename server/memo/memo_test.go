package memo

import (
	"errors"
	"slices"
	"testing"
)

func TestKeepsRecentSuccessesOnly(t *testing.T) {
	m := New[string, string](2)
	var computed []string
	for _, key := range []string{"a", "b", "a", "c", "a", "b", "bad", "bad"} {
		got, err := m.Get(key, func() (string, error) {
			computed = append(computed, key)
			if key == "bad" {
				return "", errors.New("failed")
			}
			return key + key, nil
		})
		if err == nil && got != key+key {
			t.Errorf("Get(%q) = %q", key, got)
		}
	}
	if want := []string{"a", "b", "c", "b", "bad", "bad"}; !slices.Equal(computed, want) {
		t.Errorf("computed %v, want %v", computed, want)
	}
}
