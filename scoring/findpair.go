package scoring

import (
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring/runfile"
)

// findPair returns the given mentions that a record names. A record that names none is refused, or counted as left out.
func (r *reading) findPair(record *runfile.Pair) (foundPair, bool) {
	pair := foundPair{position: r.findAsListed(record)}
	if pair.position != corpus.NoPair {
		pair.mentions = r.index.pairs[pair.position].mentions
	} else if found := r.lookUpPair(record, &pair); !found {
		return pair, false
	}
	if pair.position == corpus.NoPair {
		return pair, r.checkSentence(record, pair)
	}
	r.nextPair = pair.position + 1
	sentence := &r.index.sentences[r.index.pairs[pair.position].sentence]
	return pair, record.Sentence == sentence.ID || r.checkSentence(record, pair)
}

// checkSentence refuses a record that puts its pair in a sentence of neither mention.
func (r *reading) checkSentence(record *runfile.Pair, pair foundPair) bool {
	if record.Sentence == "" {
		return true
	}
	id := r.index.sentenceOfMention(pair.mentions[0]).ID
	if sameID(record.Sentence, id) || sameID(record.Sentence, r.index.sentenceOfMention(pair.mentions[1]).ID) {
		return true
	}
	r.Add(record.At, "this pair is in sentence %s, not in %s", runfile.Quoted(id), runfile.Quoted(record.Sentence))
	return false
}

func (x *index) sentenceOfMention(position int32) *corpus.SentenceBounds {
	mention := x.mentions[position]
	return &x.documents[mention.document].Bounds[mention.Sentence]
}

// findAsListed is a shortcut for a line that names two mentions just as their pair does. For others it gives NoPair.
func (r *reading) findAsListed(record *runfile.Pair) int32 {
	if record.ID != "" || record.Document != "" || record.E1 == "" || record.E1 == record.E2 {
		return corpus.NoPair
	}
	// Most lines follow the order of the corpus too.
	next := r.nextPair
	if int(next) < len(r.pairs) && !r.index.pairs[next].isDuplicate && r.index.isPairOf(next, record.E1, record.E2) {
		return next
	}
	return *r.index.slotOfMentionIDs(record.E1, record.E2) - 1
}

func (r *reading) lookUpPair(record *runfile.Pair, pair *foundPair) (found bool) {
	hasMentions := record.E1 != "" || record.E2 != ""
	if record.ID == "" && hasMentions {
		return r.lookUpByMentions(record, pair)
	}
	pair.position, found = r.index.pairIDs.find(record.ID)
	if !found {
		r.Unknown(record.At, "pair", record.ID)
		return false
	}
	listed := r.index.pairs[pair.position].mentions
	if !hasMentions {
		pair.mentions = listed
		return true
	}
	pair.mentions, found = r.findMentions(record)
	if found && unordered(listed) != unordered(pair.mentions) {
		r.Add(record.At, "pair %s is not that of %s and %s",
			runfile.Quoted(record.ID), runfile.Quoted(record.E1), runfile.Quoted(record.E2))
		return false
	}
	return found
}

func (r *reading) lookUpByMentions(record *runfile.Pair, pair *foundPair) (found bool) {
	pair.mentions, found = r.findMentions(record)
	if !found {
		return false
	}
	first, second := pair.mentions[0], pair.mentions[1]
	if first == second && !strings.EqualFold(record.E1, record.E2) {
		r.merged++
		return false
	}
	pair.position, found = r.index.firstPairOf(pair.mentions)
	switch {
	case found:
	case r.task.AnyPair && r.index.mentions[first].document == r.index.mentions[second].document:
		pair.position, found = corpus.NoPair, true
	case r.task.AnyPair:
		r.refuseTwoDocuments(record)
	case !r.leaveOut(pairName(record.E1, record.E2)):
		r.Add(record.At, "%s and %s are not a candidate pair of the %s split",
			runfile.Quoted(record.E1), runfile.Quoted(record.E2), r.blind.Name())
	}
	return found
}

func (r *reading) refuseTwoDocuments(record *runfile.Pair) {
	r.Add(record.At, "%s and %s are in different documents", runfile.Quoted(record.E1), runfile.Quoted(record.E2))
}

func (r *reading) findMentions(record *runfile.Pair) (positions [2]int32, found bool) {
	for i, id := range [2]string{record.E1, record.E2} {
		if record.Document != "" && id != "" {
			positions[i], found = r.findInDocument(record, id)
		} else {
			positions[i], found = r.findInSplit(record.At, id)
		}
		if !found {
			break
		}
	}
	return positions, found
}

func (r *reading) findInSplit(at runfile.Place, id string) (int32, bool) {
	position, found := r.index.mentionIDs.find(id)
	switch {
	case found:
	case r.index.localIDs()[id]:
		r.Add(at, "%s names a mention only within a document; add the id of one of the %s split, as in %s",
			runfile.Quoted(id), r.blind.Name(), r.example)
	default:
		r.Unknown(at, "mention", id)
	}
	return position, found
}

// findInDocument takes an id that the run gave a mention, the one in the corpus's own file, or the split's.
func (r *reading) findInDocument(record *runfile.Pair, id string) (int32, bool) {
	d, found := r.findDocument(record.At, record.Document)
	if !found {
		return 0, false
	}
	doc := r.index.documents[d]
	if place, isNamed := r.named[mentionName{scope: doc.ID, id: id}]; isNamed {
		if place.index < 0 {
			r.Add(record.At, "%s is not at the offsets of one mention of document %s; relate those of the download",
				runfile.Quoted(id), runfile.Quoted(doc.ID))
		}
		return doc.firstMention + int32(place.index), place.index >= 0
	}
	if position, found := r.index.findOfDocument(d, id); found {
		return position, true
	}
	if !r.leaveOut(id) && !r.leaveOut(doc.ID+"."+id) {
		r.Add(record.At, "document %s has no mention %s", runfile.Quoted(doc.ID), runfile.Quoted(id))
	}
	return 0, false
}

// findOfDocument finds a document's mention by the id that it has there, or in the split.
func (x *index) findOfDocument(d int, id string) (int32, bool) {
	for _, whole := range [...]string{x.documents[d].ID + "." + id, id} {
		if position, found := x.mentionIDs.find(whole); found && x.mentions[position].document == d {
			return position, true
		}
	}
	return 0, false
}
