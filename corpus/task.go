package corpus

// Dialect is one of the two XML forms that the challenges used.
type Dialect string

const (
	// Unified is the 2011 form, shared with the PPI corpora: offsets exclude their end.
	Unified Dialect = "2011"
	// SemEval is the 2013 form: offsets include their end, and interactions have types.
	SemEval Dialect = "2013"
)

// A Task is what readers, scorers and baselines must know beside the
// documents. All of it is public.
type Task struct {
	// Name is the task's slug.
	Name string `json:"name"`
	Kind Kind   `json:"kind"`
	// Types are the interaction types, or in an entities task the mention
	// types. A detection task has none.
	Types []string `json:"types,omitempty"`
	// None lists the organizer's further words for no relation. Runs may use them too.
	None []string `json:"none,omitempty"`
	// LabelsChosen says that the organizer chose the labels that count. A run's
	// annotations of other types are then left out, with a notice.
	LabelsChosen bool `json:"labels_chosen,omitempty"`
	// Counted lists the chosen labels of a detection task, all of which mean an interaction.
	Counted []string `json:"counted,omitempty"`
	// Ignored lists the types of train and dev that are not among the chosen labels.
	Ignored []string `json:"ignored,omitempty"`
	// Dialect is the form of the task's XML downloads and of its official run files.
	Dialect Dialect `json:"dialect"`
	// Credit names the corpus's authors and licence. Every download carries it.
	Credit string `json:"credit,omitempty"`
	// Stray lists the ids of documents that are not in the corpus but are in
	// copies in circulation. A run's lines on them are left out, with a notice.
	Stray []string `json:"stray,omitempty"`
}
