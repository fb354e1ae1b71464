package scoring

import (
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring/runfile"
)

type (
	// A Refusal is why a file is not a run. Nothing in it depends on gold.
	Refusal = runfile.Refusal
	// A Problem is one cause of a refusal.
	Problem = runfile.Problem
)

// MaxFileSize is in bytes, as uploaded. Package runfile has the other limits.
const MaxFileSize = runfile.MaxFileSize

// ErrTooLarge matches, with errors.Is, the Refusal of a file past a limit on a whole file.
var ErrTooLarge = runfile.ErrTooLarge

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
	// Covered of the split's Total pairs have a line in the file. In an
	// entities task they count sentences, and Unit says which.
	Covered int    `json:"covered"`
	Total   int    `json:"total"`
	Unit    string `json:"unit"`
	// Labels counts the predictions in the order of LabelNames. In a relation
	// task none includes the pairs that have no line.
	Labels []LabelCount `json:"labels"`
}

// A LabelCount is how often a run predicts a label.
type LabelCount struct {
	Label string `json:"label"`
	Count int    `json:"count"`
}

// A Reader reads run files for one split. It never sees gold, and is safe for concurrent use.
type Reader struct {
	task    corpus.Task
	blind   *corpus.Blind
	index   *index
	parser  *runfile.Parser
	locate  func(id string) string
	removed map[string]bool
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
	r := &Reader{task: task, blind: blind, index: newIndex(blind), removed: map[string]bool{}}
	r.parser = runfile.NewParser(task, r.exampleLine())
	for _, option := range options {
		option(r)
	}
	return r
}

// Read recognises the layout of a file and returns its predictions. Any error is a *Refusal.
func (r *Reader) Read(file []byte) (*Run, error) { return r.ReadAs(file, "") }

// ReadAs is Read for a file whose layout is given. The empty layout is recognised.
func (r *Reader) ReadAs(file []byte, layout runfile.Layout) (*Run, error) {
	g := newReading(r)
	read := r.parser.Parse(file, layout, g, g.Refusal)
	if !g.Failed() {
		g.checkSentenceCount()
		g.joinTokens()
	}
	if !g.Failed() && g.lines+g.retired == 0 {
		g.Add(runfile.Place{}, "the file holds no predictions; a line should look like %s", r.exampleLine())
	}
	if g.Failed() {
		return nil, g.Refusal
	}
	return g.run(read), nil
}

// Holds reports whether an id is that of a document, sentence, mention or pair
// of the split, for a locator. The blind split of an entities task lists no
// mentions or pairs, so there an id that extends a sentence's id counts too.
func Holds(blind *corpus.Blind, id string) bool {
	bare, extends := true, false
	for _, doc := range blind.Documents() {
		if doc.ID == id || doc.Name == id {
			return true
		}
		for _, s := range doc.Sentences {
			if s.ID == id ||
				slices.ContainsFunc(s.Mentions, func(m corpus.Mention) bool { return m.ID == id }) ||
				slices.ContainsFunc(s.Pairs, func(p corpus.Pair) bool { return p.ID == id }) {
				return true
			}
			bare = bare && len(s.Mentions) == 0
			extends = extends || within(id, s.ID)
		}
	}
	return bare && extends
}

// within reports whether id is parent, or a part of it such as parent.s0.e1.
func within(id, parent string) bool {
	return len(id) >= len(parent) && (len(id) == len(parent) || id[len(parent)] == '.') && strings.EqualFold(id[:len(parent)], parent)
}
