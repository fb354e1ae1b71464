package overlap

import "slices"

// Holds reports whether the split has a sentence or a clause with the wording of this text.
func (f Fingerprint) Holds(text string) bool {
	_, found := slices.BinarySearch(f.Text, hashOf(Wording(text)))
	return found
}
