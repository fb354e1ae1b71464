package corpus

import "iter"

// Attributes yields the name and value of each attribute.
func (e Element) Attributes() iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for _, attribute := range e.attributes {
			if !yield(attribute.Name.Local, attribute.Value) {
				return
			}
		}
	}
}
