package model

import "github.com/ddiboard/ddiboard/corpus"

// A Report is what training found. It is stored as JSON, and holds nothing of
// the test split.
type Report struct {
	// DevF1 is the ranking measure on dev, of a model that never trained on dev.
	// It is nil if there is no dev split.
	DevF1 *float64 `json:"dev_f1,omitempty"`
	// Settings are those that were given or chosen, in the order to show them.
	Settings []Setting `json:"settings,omitempty"`
	// Curve has a point for each epoch.
	Curve []Epoch `json:"curve,omitempty"`
	// Attention shows where a network looked, in sentences of dev.
	Attention []AttentionExample `json:"attention,omitempty"`
}

// A Setting is a name and a value, both fit to show.
type Setting struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// An Epoch is one point of a learning curve. Epochs count from 1.
type Epoch struct {
	Epoch int     `json:"epoch"`
	Loss  float64 `json:"loss"`
	DevF1 float64 `json:"dev_f1"`
}

// An AttentionExample is one pair, with the weight of each word that the network read.
type AttentionExample struct {
	PairID    string       `json:"pair_id"`
	Gold      corpus.Label `json:"gold"`
	Predicted corpus.Label `json:"predicted"`
	// Words are in the order of the sentence.
	Words []WordWeight `json:"words"`
	// First and Second index the two candidates in Words.
	First  int `json:"first"`
	Second int `json:"second"`
}
