package scoring

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/format"
)

// WriteRun writes answers as one file in the task's official run format, which a Reader reads back to the same.
// That is the format of the corpus's own files where it can hold the answers, and otherwise:
//
//	relations of given mentions   SemEval-2013 task 9.2, or 2011 for detection in that dialect
//	mentions                      task 9.1, or PubTator in running text
//	concepts and their relations  PubTator
//	end to end                    JSON Lines
func WriteRun(w io.Writer, t corpus.Task, b *corpus.Blind, a corpus.Answers) error {
	if len(a) != len(b.Documents()) {
		return fmt.Errorf("%d answers for %d documents", len(a), len(b.Documents()))
	}
	return writeAnswers(w, t, func(yield func(*corpus.Document, corpus.Annotations) bool) {
		for d := range a {
			if !yield(&b.Documents()[d], a[d]) {
				return
			}
		}
	})
}

// answered yields each document of a split with a run's answers on it. It can be ranged over again.
type answered = iter.Seq2[*corpus.Document, corpus.Annotations]

func writeAnswers(w io.Writer, t corpus.Task, answers answered) error {
	run := &runWriter{task: t, answers: answers, out: bufio.NewWriter(w)}
	if err := run.write(); err != nil {
		return err
	}
	return run.out.Flush()
}

// officialFormat is empty for the two formats of the DDIExtraction campaigns.
func officialFormat(t corpus.Task) format.Name {
	own, kind := format.Name(t.Format), t.Kind
	ofConcepts := kind.AsksConcepts() || kind.RelatesConcepts()
	switch {
	case (own == format.BioCXML || own == format.BioCJSON) && (t.AnyPair || !kind.GivesMentions()),
		own == format.ChemProt && !ofConcepts && (t.AnyPair || !kind.GivesMentions()),
		own == format.SemEval2010 && kind.GivesMentions(),
		own == format.BIO && kind == corpus.Entities:
		return own
	case ofConcepts, t.RunningText && !kind.AsksRelations():
		return format.PubTator
	case kind.AsksMentions() && kind.AsksRelations():
		return format.JSONL
	}
	return ""
}

// RunFormat names to people the format in which WriteRun writes a task's runs.
func RunFormat(t corpus.Task) string {
	switch official := officialFormat(t); {
	case official != "":
		return official.Title()
	case !t.Kind.AsksRelations():
		return "SemEval-2013 task 9.1"
	case uses2011Runs(t):
		return "DDIExtraction 2011"
	}
	return "SemEval-2013 task 9.2"
}

// RunExtension suits the name of a file that WriteRun wrote. A Reader goes by content alone.
func RunExtension(t corpus.Task) string {
	switch officialFormat(t) {
	case format.ChemProt, format.BIO:
		return ".tsv"
	case format.PubTator:
		return ".pubtator"
	case format.BioCXML:
		return ".xml"
	case format.BioCJSON:
		return ".json"
	case format.JSONL:
		return ".jsonl"
	}
	return ".txt"
}

func uses2011Runs(t corpus.Task) bool { return !t.Kind.Typed() && t.Dialect == corpus.Unified }

type runWriter struct {
	task    corpus.Task
	answers answered
	// out keeps its first error for Flush.
	out *bufio.Writer
}

func (w *runWriter) write() error {
	official := officialFormat(w.task)
	switch {
	case official == format.SemEval2010:
		w.eachDocument(w.writeSemEval2010)
	case official == format.ChemProt && w.fitsChemProt():
		w.eachDocument(w.writeChemProt)
	case official == format.ChemProt, official == format.PubTator && w.hasDiscontinuous():
		return w.writeAsDownload(format.JSONL)
	case official != "" && (official != format.BIO || w.fitsTokens()):
		return w.writeAsDownload(official)
	case w.task.Kind.AsksRelations():
		w.eachDocument(w.writePairs)
	default:
		w.eachDocument(w.writeMentions)
	}
	return nil
}

func (w *runWriter) eachDocument(write func(*corpus.Document, corpus.Annotations)) {
	for doc, answers := range w.answers {
		write(doc, answers)
	}
}

func (w *runWriter) anyAnswers(are func(corpus.Annotations) bool) bool {
	for _, answers := range w.answers {
		if are(answers) {
			return true
		}
	}
	return false
}

func (w *runWriter) writeLine(separator string, cells ...string) {
	for i, cell := range cells {
		if i > 0 {
			_, _ = w.out.WriteString(separator)
		}
		_, _ = w.out.WriteString(cell)
	}
	_ = w.out.WriteByte('\n')
}

// eachAnswer goes through a document's pairs, each with its relations or else with the label None,
// and then through the relations that are on no pair.
func eachAnswer(doc *corpus.Document, relations []corpus.Relation, visit func(corpus.Relation)) {
	rest := slices.SortedFunc(slices.Values(relations), corpus.Relation.Compare)
	for pair := range doc.Pairs {
		if len(rest) == 0 || rest[0].Pair != pair {
			visit(doc.Relate(pair, corpus.None))
		}
		for len(rest) > 0 && rest[0].Pair == pair {
			visit(rest[0])
			rest = rest[1:]
		}
	}
	for _, relation := range rest {
		visit(relation)
	}
}

// writePairs names the head first.
func (w *runWriter) writePairs(doc *corpus.Document, a corpus.Annotations) {
	eachAnswer(doc, a.Relations, func(r corpus.Relation) {
		e1, e2 := doc.Mentions[r.Head.Mention], doc.Mentions[r.Tail.Mention]
		flag, name := "0", "null"
		if r.Label != corpus.None {
			flag = "1"
		}
		if r.Label != corpus.None && r.Label != corpus.Untyped {
			name = string(r.Label)
		}
		if uses2011Runs(w.task) {
			w.writeLine("\t", e1.ID, e2.ID, flag)
		} else {
			w.writeLine("|", doc.Bounds[e1.Sentence].ID, e1.ID, e2.ID, flag, name)
		}
	})
}

func (w *runWriter) writeMentions(doc *corpus.Document, a corpus.Annotations) {
	texts := doc.SentenceTexts()
	for _, m := range a.Mentions {
		spans := doc.InSentence(m).Spans
		text := oneLine(cmp.Or(m.Text, spanText(texts[m.Sentence], spans...)))
		w.writeLine("|", doc.Bounds[m.Sentence].ID, formatSpans(spans), text, cmp.Or(m.Type, "null"))
	}
}

// oneLine is for a name, which may run over a line break as a record may not.
func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func (w *runWriter) writeSemEval2010(doc *corpus.Document, a corpus.Annotations) {
	eachAnswer(doc, a.Relations, func(r corpus.Relation) {
		if r.Pair == corpus.NoPair {
			return
		}
		label := string(r.Label)
		switch {
		case r.Label == corpus.None:
			label = "Other"
		case r.Head.Mention == doc.Pairs[r.Pair].E1:
			label += "(e1,e2)"
		default:
			label += "(e2,e1)"
		}
		w.writeLine("\t", doc.Pairs[r.Pair].ID, label)
	})
}
