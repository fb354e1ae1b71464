package runfile

import (
	"errors"
	"fmt"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/format"
)

// The limits of a run file. Each is checked before the memory is spent.
const (
	// MaxFileSize is in bytes, as uploaded.
	MaxFileSize = 32 << 20
	// MaxUnpackedSize is in bytes, of all that a zip, gzip or xlsx file holds.
	MaxUnpackedSize = 64 << 20
	// MaxLineLength is in bytes. It also bounds a JSON record and an XML tag.
	MaxLineLength = format.MaxXMLTag
	// MaxNesting is how deep JSON may nest its lists of predictions.
	MaxNesting = 8
	// MaxArchiveNesting is how many archives may lie one inside the other.
	MaxArchiveNesting = 4
	// MaxArchiveFiles is how many files and folders an archive may hold.
	MaxArchiveFiles = 50000
	// MaxRecords is how many lines, XML tags, JSON objects or JSON arrays a file may have.
	MaxRecords = 2 * corpus.MaxPairs
	// MaxFields is how many fields all its lines may have together.
	MaxFields = 5 * MaxRecords
	// MaxFrameValues is how many values JSON may hold column by column, which must all be in memory to make rows.
	MaxFrameValues = MaxRecords / 2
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

func (f *parsing) refuseSize(format string, args ...any) {
	f.tooLarge = true
	f.Add(Place{}, format, args...)
}

// checkRecords bounds the time that reading takes, which follows the number of
// records more than that of bytes.
func (f *parsing) checkRecords(members []member) {
	if len(members) == 1 && len(members[0].text) <= MaxRecords {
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
	if records > MaxRecords {
		f.refuseSize("the file has more than %d lines, XML tags, JSON objects or JSON arrays, "+
			"which is the limit; send only the run", MaxRecords)
	}
}

func (f *parsing) refuseFields() {
	f.refuseSize("the file has more than %d fields, which is the limit; leave out those that are not needed", MaxFields)
}

func tooLong(thing string) string {
	return fmt.Sprintf("the %s is longer than %d MiB, which is the limit; write one prediction on each line",
		thing, MaxLineLength>>20)
}
