package crf

// Knows reports whether the training documents have this word, which is in lower case.
func (t *tagger) Knows(word string) bool {
	_, known := t.Memory.usages[word]
	return known
}
