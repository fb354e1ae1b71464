package contest

import (
	"fmt"
	"strings"

	"github.com/ddiboard/ddiboard/server/auth"
	"github.com/ddiboard/ddiboard/server/store"
)

// A Form says how a call came from a page. The API and the command line leave it
// empty: their calls are never repeats or stale, and need no confirmation.
type Form struct {
	FromPage bool
	// ID is the same each time that one form is sent with the same content. A form that has one acts once.
	ID string
	// Version is that of the Snapshot which the form showed.
	Version string
	// Confirmation names the consequences that the person has seen and accepted.
	Confirmation string
}

// ErrRepeat says that a form had been carried out already, and so changed nothing this time.
var ErrRepeat = Errorf(Conflict, "This form was sent twice. It was carried out once.")

func (v Viewer) formSeed() string { return fmt.Sprint(v.UserID, " ", v.Form.ID) }

// requireFirstSending returns ErrRepeat for a form that has been carried out.
func (v Viewer) requireFirstSending(db store.Reader) error {
	if v.Form.ID == "" {
		return nil
	}
	sent, err := db.SentForm(auth.Digest(v.formSeed()))
	if err != nil {
		return err
	}
	if sent != nil {
		return ErrRepeat
	}
	return nil
}

// recordForm refuses a repeat. The record is in the change's own transaction, so a refused form can be sent again.
func (s *scene) recordForm(tx *store.Tx) error {
	if s.viewer.Form.ID == "" {
		return nil
	}
	if err := s.viewer.requireFirstSending(tx.Reader); err != nil {
		return err
	}
	sent := store.SentForm{Digest: auth.Digest(s.viewer.formSeed()), SentAt: s.now}
	return tx.AddSentForm(&sent, s.now.Add(-loginLife))
}

// newSecret returns a secret to hand out. It is the same for each sending of a form,
// so the answer to a double click can show it again although it is stored nowhere.
func (c *Contest) newSecret(v Viewer) string {
	if v.Form.ID == "" {
		return auth.NewSecret()
	}
	return c.key.DeriveSecret(v.formSeed())
}

// requireConfirmed refuses a form until its sender has accepted these very consequences. Each is a sentence.
func (s *scene) requireConfirmed(consequences ...string) error {
	confirmation := auth.Digest(strings.Join(consequences, "\n"))
	if len(consequences) == 0 || !s.viewer.Form.FromPage || s.viewer.Form.Confirmation == confirmation {
		return nil
	}
	return &Error{
		Code: Unconfirmed, Message: "Nothing has changed yet. Read what would follow, and then confirm.",
		Consequences: consequences, Confirmation: confirmation,
	}
}
