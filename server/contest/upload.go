package contest

import "github.com/ddiboard/ddiboard/scoring/runfile"

// An Upload is a run file that has wholly arrived.
type Upload struct {
	Details
	// Phase is empty for the task's default.
	Phase    string
	FileName string
	File     []byte
	// Layout names how the file is laid out. If it is empty, the reader recognises that.
	Layout string
	// Confirmed says that the team wants the file scored even if it looks broken.
	Confirmed bool
	// Address is the sender's, for the bound on what one address may store.
	Address string
}

// FileTooLarge refuses a run file past its task's limit, in the reader's own words.
func FileTooLarge(limit int64) error { return Errorf(TooLarge, "The %s.", runfile.TooLarge(limit)) }

// NoRoom refuses a file that the server has no temporary file for.
func NoRoom(cause error) error {
	return &Error{Code: Unavailable, Cause: cause, Message: "The server has no room for so large a file just now: " +
		"its folder for temporary files is full, or cannot be written. Nothing was changed."}
}

// A Receipt answers an upload.
type Receipt struct {
	RunView
	// Repeat says that the team had already sent these bytes.
	Repeat bool `json:"repeat"`
	// DetailsKept says that a repeat came with a name, description or declaration that the run did not take.
	DetailsKept bool `json:"details_kept,omitempty"`
	// CountedRunID is absent where it would tell which run is best.
	CountedRunID int64     `json:"counted_run_id,omitempty"`
	Allowance    Allowance `json:"allowance"`
}

// RepeatInWords says what sending the same bytes again did.
func (r *Receipt) RepeatInWords() string {
	var words string
	switch {
	case !r.Allowance.Open && r.Late > 0:
		words = "Your team had already sent this file. The phase is closed, so nothing changed."
	case !r.Allowance.Open:
		words = "Your team had sent this file in time. The phase is closed, so nothing changed."
	case r.Allowance.Late && r.Late == 0:
		words = "Your team had sent this file in time. Its deadline has passed, so nothing changed."
	case r.State == RunDisqualified:
		words = "Your team had already sent this file, and the organizers disqualified that run. Nothing changed."
	case r.State == RunWithdrawn:
		words = "Your team had already sent this file, and the organizers withdrew that run. Nothing changed."
	case r.Late > 0:
		words = "Your team had already sent this file. It is now the latest of its late runs, and cost no quota."
	default:
		words = "Your team had already sent this file. It is now the latest run, and cost no quota."
	}
	if r.DetailsKept {
		words += " The run keeps the name, description and declarations that it had: change them on its page."
	}
	return words
}
