package state

import (
	"fmt"
	"strings"
	"time"

	"github.com/ddiboard/ddiboard/server/auth"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/store"
)

// formMemory is how long a form is known to have been sent: as long as a login lasts.
const formMemory = 30 * 24 * time.Hour

func formSeed(v contest.Viewer) string { return fmt.Sprint(v.UserID, " ", v.Form.ID) }

// RequireFirstSending returns contest.ErrRepeat for a form that has been carried out.
func RequireFirstSending(v contest.Viewer, db store.Reader) error {
	if v.Form.ID == "" {
		return nil
	}
	sent, err := db.SentForm(auth.Digest(formSeed(v)))
	if err != nil {
		return err
	}
	if sent != nil {
		return contest.ErrRepeat
	}
	return nil
}

// recordForm refuses a repeat. The record is in the change's own transaction, so a refused form can be sent again.
func (req *Request) recordForm(tx *store.Tx) error {
	if req.Viewer.Form.ID == "" {
		return nil
	}
	if err := RequireFirstSending(req.Viewer, tx.Reader); err != nil {
		return err
	}
	sent := store.SentForm{Digest: auth.Digest(formSeed(req.Viewer)), SentAt: req.Now}
	return tx.AddSentForm(&sent, req.Now.Add(-formMemory))
}

// NewSecret returns a secret to hand out. It is the same for each sending of a form,
// so the answer to a double click can show it again although it is stored nowhere.
func (s *Shared) NewSecret(v contest.Viewer) string {
	if v.Form.ID == "" {
		return auth.NewSecret()
	}
	return s.Key.DeriveSecret(formSeed(v))
}

// RequireConfirmed refuses a form until its sender has accepted these very consequences. Each is a sentence.
func (req *Request) RequireConfirmed(consequences ...string) error {
	confirmation := auth.Digest(strings.Join(consequences, "\n"))
	form := req.Viewer.Form
	mustAsk := form.Unconfirmed || form.FromPage && form.Confirmation != confirmation
	if len(consequences) == 0 || !mustAsk {
		return nil
	}
	refusal := contest.AskToConfirm(consequences...)
	refusal.Confirmation = confirmation
	return refusal
}

// RequireConfirmedBeyond is RequireConfirmed for a change whose page has stated one consequence beside its button.
// A call to the API is asked for that one too, and with the others, since it confirms them all at once.
func (req *Request) RequireConfirmedBeyond(stated string, others ...string) error {
	if req.Viewer.Form.Unconfirmed {
		return contest.AskToConfirm(append([]string{stated}, others...)...)
	}
	return req.RequireConfirmed(others...)
}

// RequireUnchanged refuses a form that showed anything other than current. Call it in the write's transaction.
func (req *Request) RequireUnchanged(current contest.Snapshot) error {
	if req.Viewer.Form.Version == "" {
		return nil
	}
	changes := current.ChangesSince(req.Viewer.Form.Version)
	if len(changes) == 0 {
		return nil
	}
	stale := contest.Errorf(contest.Conflict,
		"Nothing was done, because %s changed while this page was open.", current.Of)
	stale.Stale = &contest.Stale{Changes: changes, Version: current.Version()}
	return stale
}
