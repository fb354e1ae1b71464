package tasks

import (
	"time"

	"github.com/ddiboard/ddiboard/corpus/importer"
	"github.com/ddiboard/ddiboard/server/auth"
	"github.com/ddiboard/ddiboard/server/contest"
)

// This file holds an organizer's last upload for a while, since a browser forgets its files once a form
// is sent. It lies in one process's temporary files: whoever finds it gone chooses the files again.

// An Upload is the files of a form, by split.
type Upload map[string]importer.Source

type heldUpload struct {
	ticket string
	files  Upload
}

const holdingTime = 30 * time.Minute

// Hold keeps an organizer's upload in place of their last, and returns the ticket that gets it back.
func (s *Service) Hold(v contest.Viewer, files Upload) (ticket string, err error) {
	if err := v.RequireLogin(); err != nil {
		return "", err
	}
	ticket = auth.NewSecret()
	s.uploads.Store(v.UserID, &heldUpload{ticket: ticket, files: files})
	time.AfterFunc(holdingTime, func() {
		if held := s.upload(v.UserID, ticket); held != nil {
			s.uploads.CompareAndDelete(v.UserID, held)
		}
	})
	return ticket, nil
}

// Held returns the viewer's own upload that has this ticket, or nil if it is gone.
func (s *Service) Held(v contest.Viewer, ticket string) Upload {
	held := s.upload(v.UserID, ticket)
	if held == nil || v.RequireLogin() != nil {
		return nil
	}
	return held.files
}

func (s *Service) upload(userID int64, ticket string) *heldUpload {
	value, _ := s.uploads.Load(userID)
	if held, found := value.(*heldUpload); found && held.ticket == ticket {
		return held
	}
	return nil
}
