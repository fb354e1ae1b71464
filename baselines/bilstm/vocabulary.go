package bilstm

import (
	"encoding/json"
	"errors"
)

// unknown is the row of every word that a vocabulary lacks.
const unknown = 0

// A vocabulary gives words, or tags, their rows in a table.
type vocabulary struct {
	words []string
	rows  map[string]int32
}

func newVocabulary(words ...string) *vocabulary {
	v := &vocabulary{words: []string{unknown: ""}, rows: map[string]int32{}}
	for _, word := range words {
		v.add(word)
	}
	return v
}

func (v *vocabulary) len() int              { return len(v.words) }
func (v *vocabulary) row(word string) int32 { return v.rows[word] }

func (v *vocabulary) add(word string) {
	if v.row(word) == unknown {
		v.rows[word] = int32(len(v.words))
		v.words = append(v.words, word)
	}
}

// addCommon adds the words that occur at least so many times.
func (v *vocabulary) addCommon(text [][]string, times int) {
	counts := map[string]int{}
	for _, sentence := range text {
		for _, word := range sentence {
			counts[word]++
			if counts[word] == times {
				v.add(word)
			}
		}
	}
}

func (v *vocabulary) encode(text [][]string) [][]int32 {
	rows := make([][]int32, len(text))
	for i, sentence := range text {
		for _, word := range sentence {
			rows[i] = append(rows[i], v.row(word))
		}
	}
	return rows
}

func (v *vocabulary) MarshalJSON() ([]byte, error) { return json.Marshal(v.words[1:]) }

func (v *vocabulary) UnmarshalJSON(data []byte) error {
	var words []string
	if err := json.Unmarshal(data, &words); err != nil {
		return err
	}
	*v = *newVocabulary(words...)
	if v.len() != len(words)+1 {
		return errors.New("a vocabulary repeats a word")
	}
	return nil
}
