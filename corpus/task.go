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
	// MentionTypes are those of an end-to-end task's mentions.
	MentionTypes []string `json:"mention_types,omitempty"`
	// Directed says that a relation from A to B is not one from B to A.
	Directed bool `json:"directed,omitempty"`
	// MultiLabel says that the same two arguments may have several labels.
	MultiLabel bool `json:"multi_label,omitempty"`
	// AnyPair says that the corpus lists no candidates, so a run may relate any two mentions of a document.
	AnyPair bool `json:"any_pair,omitempty"`
	// ArgumentTypes lists the types of a head and a tail that the gold of train and dev relates.
	ArgumentTypes [][2]string `json:"argument_types,omitempty"`
	// GiveMentions keeps the mentions and their concepts in the blind split of a task that relates concepts.
	GiveMentions bool `json:"give_mentions,omitempty"`
	// Novelty says that the gold tells which relations are novel.
	Novelty bool `json:"novelty,omitempty"`
	// RunningText says that the corpus has whole texts, which we cut into sentences. No score depends on the cuts.
	RunningText bool `json:"running_text,omitempty"`
	// RankBy names the measure that ranks, if that is not the kind's first.
	RankBy string `json:"rank_by,omitempty"`
	// Format is that of the corpus's own files, if it is also that of the task's official runs.
	Format string `json:"format,omitempty"`
	// Drugs says that the mentions are drugs, and the relations interactions.
	Drugs bool `json:"drugs,omitempty"`
	// Dialect is the form of the task's XML downloads and of its official run files.
	Dialect Dialect `json:"dialect"`
	// Credit names the corpus's authors and licence. Every download carries it.
	Credit string `json:"credit,omitempty"`
	// Stray lists the ids of documents that are not in the corpus but are in
	// copies in circulation. A run's lines on them are left out, with a notice.
	Stray []string `json:"stray,omitempty"`
}

// GivesMentions reports whether the blind split keeps the mentions.
func (t Task) GivesMentions() bool { return t.Kind.GivesMentions() || t.GiveMentions }

// Words are what pages and downloads call the things of a task.
type Words struct {
	Mention, Mentions   string
	Relation, Relations string
	// AreRelated is said of two mentions.
	AreRelated string
}

// Words speak of drugs and interactions only in the tasks that are about them.
func (t Task) Words() Words {
	if t.Drugs {
		return Words{"drug", "drugs", "interaction", "interactions", "interact"}
	}
	return Words{"mention", "mentions", "relation", "relations", "are related"}
}
