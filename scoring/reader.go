package scoring

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring/runfile"
)

// A Run is a file that was understood.
type Run struct {
	Answers corpus.Answers `json:"-"`
	Summary Summary        `json:"summary"`
	// Notices is never nil.
	Notices []string `json:"notices"`
	// Suspect is set when the file can be scored but looks broken, and says why.
	Suspect string `json:"suspect,omitempty"`
}

// A Summary is what was understood of a file. It owes nothing to gold.
type Summary struct {
	// Layout is for people, such as "SemEval-2013 task 9.2, separated by pipes".
	Layout string `json:"layout"`
	// Prediction is the field that was read as the prediction, such as `column "pred"`.
	Prediction string `json:"prediction,omitempty"`
	// Covered of the split's Total pairs have a line in the file. Where a run need
	// not list pairs they count sentences or documents, and Unit says which.
	Covered int    `json:"covered"`
	Total   int    `json:"total"`
	Unit    string `json:"unit"`
	// Labels counts the predictions in the order of LabelNames. Where the corpus
	// lists its pairs, none includes those that have no line.
	Labels []LabelCount `json:"labels"`
}

// A LabelCount is how often a run predicts a label.
type LabelCount struct {
	Label string `json:"label"`
	Count int    `json:"count"`
}

// A Reader reads run files for one split. It never sees gold, and is safe for concurrent use.
type Reader struct {
	task   corpus.Task
	blind  *corpus.Blind
	index  *index
	parser *runfile.Parser
	// example is a line of the official format, for messages.
	example string
	locate  func(id string) string
	removed map[string]bool
	scale   *Scale
}

// An Option changes how a Reader treats ids that its split lacks.
type Option func(*Reader)

// WithLocator lets a refusal say where unknown ids do belong. Given an id,
// locate returns a phrase such as "the dev split of ddi2013", or "". It is
// called only for a file that is refused, and for a few ids at most.
func WithLocator(locate func(id string) string) Option {
	return func(r *Reader) { r.locate = locate }
}

// WithRemoved names what corrections of the gold have removed, as
// GoldDiff.Retired lists it. Lines on these ids are left out, with a notice.
func WithRemoved(ids []string) Option {
	return func(r *Reader) {
		for _, id := range ids {
			r.removed[strings.ToLower(id)] = true
		}
	}
}

// NewReader indexes the ids of a split.
func NewReader(task corpus.Task, blind *corpus.Blind, options ...Option) *Reader {
	r := &Reader{task: task, blind: blind, index: newIndex(blind, task.RunningText), removed: map[string]bool{}}
	r.scale = NewScale(task)
	for _, doc := range r.index.documents {
		r.scale.Add(doc.Document)
	}
	r.example = ExampleLine(task, blind)
	r.parser = runfile.NewParser(task, r.example)
	for _, option := range options {
		option(r)
	}
	return r
}

// MaxBytes is the most that a new run on the split may weigh.
func (r *Reader) MaxBytes() int64 { return r.scale.MaxBytes() }

// Read recognises the layout of a file and returns its predictions. A fault
// of the file's is a *runfile.Refusal. What it returns does not point into the file.
func (r *Reader) Read(file []byte) (*Run, error) { return r.ReadWith(file, ReadOptions{}) }

// ReadAs is Read for a file whose layout is given. The empty layout is recognised.
func (r *Reader) ReadAs(file []byte, layout runfile.Layout) (*Run, error) {
	return r.ReadWith(file, ReadOptions{Layout: layout})
}

// ReadOptions say how to read one file.
type ReadOptions struct {
	Layout runfile.Layout
	// MaxBytes is the limit on a new run. If it is 0, the limit is LenientBytes.
	MaxBytes int64
	// Reserve, if set, waits for the memory that reading is about to take.
	Reserve func(bytes int64) (release func(), err error)
}

// LenientBytes is the limit on a file that is not a new run. It has room for
// any that a server has stored, even before a correction made the split smaller.
func (r *Reader) LenientBytes() int64 { return 8 * r.MaxBytes() }

// ReadWith is Read with options.
func (r *Reader) ReadWith(file []byte, options ReadOptions) (*Run, error) {
	state := newReading(r)
	limits := r.scale.limits(cmp.Or(options.MaxBytes, r.LenientBytes()))
	how := runfile.Options{Layout: options.Layout, Limits: limits, Reserve: options.Reserve}
	description, err := r.parser.Parse(file, how, state, state.Refusal)
	if err != nil {
		return nil, err
	}
	if !state.Failed() {
		state.checkSentenceCount()
		state.joinTokens()
	}
	if !state.Failed() && state.lines+state.retired == 0 {
		state.Add(runfile.Place{}, "the file holds no predictions; a line should look like %s", r.example)
	}
	if state.Failed() {
		return nil, state.Refusal
	}
	return state.run(description), nil
}

// Holds reports whether a split has a document, sentence, mention or pair with this id.
// A split that hides its mentions is taken to have every id that starts with
// one of its sentences' ids, as d1.s0.e1 starts with d1.s0.
func Holds(blind *corpus.Blind, id string) bool {
	var hasMentions, inSentence bool
	for _, doc := range blind.Documents() {
		if doc.ID == id || doc.Name == id {
			return true
		}
		if slices.ContainsFunc(doc.Mentions, func(m corpus.Mention) bool { return m.ID == id }) {
			return true
		}
		if slices.ContainsFunc(doc.Pairs, func(p corpus.Pair) bool { return p.ID == id }) {
			return true
		}
		for _, sentence := range doc.Bounds {
			if sentence.ID == id {
				return true
			}
			inSentence = inSentence || within(id, sentence.ID)
		}
		hasMentions = hasMentions || len(doc.Mentions) > 0
	}
	return inSentence && !hasMentions
}

// within reports whether id is parent, or a part of it such as parent.s0.e1.
func within(id, parent string) bool {
	if len(id) < len(parent) || !strings.EqualFold(id[:len(parent)], parent) {
		return false
	}
	return len(id) == len(parent) || id[len(parent)] == '.'
}
