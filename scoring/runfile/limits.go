package runfile

import (
	"errors"
	"fmt"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/format"
)

// Limits are those on a whole file, which follow the size of its split.
type Limits struct {
	// Bytes bounds the file, and all that it unpacks to at each depth of archives.
	Bytes int64
	// Records is how many lines, XML tags, JSON objects or JSON arrays it may have.
	Records int
	// Fields is how many fields all its lines may have together.
	Fields int
	// Files is how many files and folders an archive may hold.
	Files int
}

// The least that Limits are, however small the split.
const (
	LeastBytes   = 8 << 20
	LeastRecords = 2 * corpus.MaxPairs
	LeastFields  = 5 * LeastRecords
	LeastFiles   = 50000
)

// The other limits of a run file. Each is checked before the memory is spent.
const (
	// MaxInHeap is in bytes, of a workbook or a brat file, which are read as a whole. In a text
	// that is longer, it bounds what may have to be copied: see checkPieces.
	MaxInHeap = 64 << 20
	// MaxLineLength is in bytes. It also bounds a JSON record and an XML tag.
	MaxLineLength = format.MaxXMLTag
	// MaxNesting is how deep JSON may nest its lists of predictions.
	MaxNesting = 8
	// MaxArchiveNesting is how many archives may lie one inside the other.
	MaxArchiveNesting = 4
	// MaxFrameValues is how many values JSON may hold column by column, which must all be in memory to make rows.
	MaxFrameValues = LeastRecords / 2
	// MaxWorkbookElements is how many XML elements an xlsx file may have. A cell takes two to four.
	MaxWorkbookElements = 500000
	// MaxSheets is how many sheets an xlsx file may have.
	MaxSheets = 16
	// MaxColumns is how many fields a line may have, or different keys a file.
	MaxColumns = 4096
	// MaxMentions is how many different mentions a run may predict in one sentence.
	// In running text the limit is on a document: this, or one for each of its bytes.
	MaxMentions = 500
	// MaxRelations is how many different ones a run may answer for, beside two for each of the split's pairs.
	// It grows with a very long text, as MaxConcepts does.
	MaxRelations = 250000
	// MaxConcepts is how many a run may predict in all its documents together.
	MaxConcepts = 250000
	// MaxConceptLength is in bytes, of an id.
	MaxConceptLength = 500
	// MaxSpans is how many parts a discontinuous mention may have.
	MaxSpans = 32
	// MaxProblems is how many problems a Refusal lists.
	MaxProblems = 20
)

// ErrTooLarge matches, with errors.Is, the Refusal of a file past one of the
// limits on a whole file.
var ErrTooLarge = errors.New("the file is too large")

// TooLarge says, after "the", that a file has more bytes than its task allows.
func TooLarge(limit int64) string {
	return fmt.Sprintf("file is larger than %d MiB, which is this task's limit, packed or unpacked; "+
		"send only the run, or leave out the columns of text", limit>>20)
}

func (f *parsing) refuseSize(format string, args ...any) {
	f.tooLarge = true
	f.Add(Place{}, format, args...)
}

// checkRecords bounds the time that reading takes, which follows the number of
// records more than that of bytes.
func (f *parsing) checkRecords(members []member) {
	if len(members) == 1 && len(members[0].text) <= f.Limits.Records {
		return
	}
	records := 0
	for _, m := range members {
		most := 0
		for _, mark := range []string{"\n", "\r", "<", "{", "["} {
			most = max(most, strings.Count(m.text, mark))
		}
		records += most
	}
	if records > f.Limits.Records {
		f.refuseSize("the file has more than %d lines, XML tags, JSON objects or JSON arrays, "+
			"which is the limit; send only the run", f.Limits.Records)
	}
}

// checkPieces refuses a text that is too large for the heap, if a piece that may have to be copied is large too.
func (f *parsing) checkPieces(members []member) {
	const longest = MaxInHeap / 8
	for _, m := range members {
		switch {
		case len(m.text) <= MaxInHeap:
		case m.isBrat():
			f.refuseSize("%s is larger than %d MiB, which is the limit for a brat file", Quoted(m.name), MaxInHeap>>20)
		case jsonStart.MatchString(m.text) && longestJSONString(m.text) <= longest:
		case longestLine(m.text) > longest:
			f.refuseSize("%s", tooLong("line"))
		}
	}
}

func longestLine(text string) (longest int) {
	lineEnd := "\n"
	if hasBareReturns(text) {
		lineEnd = "\r"
	}
	for line := range strings.SplitSeq(text, lineEnd) {
		longest = max(longest, len(line))
	}
	return longest
}

// longestJSONString also measures what lies between the strings.
func longestJSONString(text string) (longest int) {
	start := 0
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			longest, start = max(longest, i-start), i
		}
	}
	return max(longest, len(text)-start)
}

func (f *parsing) refuseFields() {
	f.refuseSize("the file has more than %d fields, which is the limit; leave out those that are not needed",
		f.Limits.Fields)
}

func tooLong(thing string) string {
	return fmt.Sprintf("the %s is longer than %d MiB, which is the limit; write one prediction on each line",
		thing, MaxLineLength>>20)
}
