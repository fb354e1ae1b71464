package runfile

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/format"
)

// XML is the corpus's own XML, filled in, as one file or many.
const XML Layout = "xml"

var xmlLayout = &layoutReader{
	name:       XML,
	describe:   func(t corpus.Task) string { return describedIf(!isOfConcepts(t), "The corpus's XML") },
	scope:      recognisedFiles,
	recognises: func(f *parsing, file member) bool { return file.isXML() && f.formatOf(file) != format.BioCXML },
	read:       func(f *parsing, files []member) { f.inTurn(func() { f.readXML(files) }) },
}

func (m member) isXML() bool {
	if !strings.HasPrefix(strings.TrimSpace(m.text), "<") {
		return false
	}
	return strings.Contains(m.text, "</") || strings.Contains(m.text, "/>")
}

// An xmlFiles is the corpus's XML, filled in. Its rows are kept, since parsing is most of the time that it takes.
type xmlFiles struct {
	*parsing
	keyed *keyedRows
	kept  *keptRows
	// A row has a cell for each attribute of any element, so mostCells keeps a small file from taking much memory.
	cells, mostCells int
	fields           []field
	// open are the elements around the current one.
	open     []openElement
	headings map[string]heading
	// predicted is an element that is named as the prediction, and outside a record that is in no such element.
	predicted, outside *row
	predictedName      string
}

type openElement struct {
	sentence string
	role     role
}

func (f *parsing) readXML(members []member) {
	if !members[0].isXML() {
		f.Add(Place{}, "the layout was given as xml, but the file is not XML")
		return
	}
	f.description.Layout = "the corpus's XML"
	x := &xmlFiles{parsing: f, keyed: newKeyedRows("attribute"), kept: f.newKeptRows(), headings: map[string]heading{}}
	for _, m := range members {
		x.mostCells = min(x.mostCells+len(m.text), f.Limits.Fields)
		if len(members) == 1 {
			m.name = ""
		}
		// Bytes that are not UTF-8 can only be in text, which is not scored.
		text := f.validUTF8(m.text)
		err := format.WalkXML(text, func(e format.Element) error { return x.visit(m.name, e) })
		if fault, ok := errors.AsType[*format.LineError](err); ok {
			f.Add(Place{m.name, fault.Line}, "%s", fault.Message)
		}
	}
	if x.predicted != nil && x.outside != nil {
		f.Add(x.predicted.at, "the element %s and those outside it, as on %s, "+
			"could both be the prediction; keep only one kind", Quoted(x.predictedName), x.outside.at)
	}
	t := x.keyed.table
	x.kept.seal()
	t.rows, t.endsExcluded = x.kept.rows, true
	t.noLabelProblem = fmt.Sprintf(`the pair is not filled in; give it %s="true" or "false"`, x.flagName())
	if !f.Failed() {
		f.newTableReader(t).readRows()
	}
}

func (x *xmlFiles) flagName() string {
	if x.task.Dialect == corpus.Unified {
		return "interaction"
	}
	return "ddi"
}

func (x *xmlFiles) visit(file string, e format.Element) error {
	at := Place{file, e.Line}
	var around openElement
	x.open = x.open[:e.Depth]
	if e.Depth > 0 {
		around = x.open[e.Depth-1]
	}
	if e.Name == "sentence" {
		around.sentence = strings.TrimSpace(e.Attr("id"))
	}
	if role := headingOf(x.headings, e.Name).role; role == gold || role == predicted {
		around.role = role
	}
	if around.role == predicted && x.predicted == nil {
		x.predicted, x.predictedName = &row{at: at}, e.Name
	}
	x.open = append(x.open, around)

	x.fields = x.fields[:0]
	switch {
	case around.role == gold:
		return nil
	case x.wantsMentions() && e.Name == "entity":
		x.fields = append(x.fields, field{"sentence", around.sentence})
		x.addAttributes(e, "id")
		if x.endToEnd {
			x.fields = append(x.fields, field{"mention_id", strings.TrimSpace(e.Attr("id"))})
		}
	case !x.wantsMentions() && (e.Name == "pair" || e.Name == "interaction" || e.Name == "ddi"):
		x.addPair(e)
	default:
		return nil
	}
	r := x.keyed.row(at, x.fields)
	x.cells += len(r.cells)
	if x.cells > x.mostCells {
		return fmt.Errorf("the elements have too many different attributes (%d); keep only those of the run",
			len(x.keyed.columns))
	}
	if r.problem != nil {
		return errors.New(r.problem())
	}
	x.kept.add(at, r.cells)
	if around.role != predicted && x.outside == nil {
		x.outside = &row{at: at}
	}
	return nil
}

func (x *xmlFiles) addPair(e format.Element) {
	// Systems number the pairs afresh, so the mentions are trusted before the id.
	// With AnyPair an id is made of its mentions', and shows that their order is only the download's.
	if e.Attr("e1") == "" && e.Attr("e2") == "" || x.task.AnyPair {
		x.addAttributes(e, "")
	} else {
		x.addAttributes(e, "id")
	}
	if e.Name == "pair" || e.Attr("ddi") != "" || e.Attr("interaction") != "" {
		return
	}
	// An <interaction> is one unless its type says otherwise.
	name := strings.TrimSpace(cmp.Or(e.Attr("type"), e.Attr("label")))
	w := x.labels.find(name)
	isNone := w.known && w.label == corpus.None && !w.uncounted && name != "" && !strings.EqualFold(name, "null")
	x.fields = append(x.fields, field{"<" + e.Name + ">", fmt.Sprint(!isNone)})
}

// addAttributes leaves out the placeholders of a blind download.
func (x *xmlFiles) addAttributes(e format.Element, except string) {
	for name, value := range e.Attributes() {
		value = strings.TrimSpace(value)
		if !strings.EqualFold(name, except) && value != "?" && (value != "" || x.wantsMentions()) {
			x.fields = append(x.fields, field{name, value})
		}
	}
}
