package tasks

import (
	"github.com/ddiboard/ddiboard/corpus/importer"
	"github.com/ddiboard/ddiboard/server/contest"
)

// requireUploaded refuses paths on the server from all but its admins. An organizer's client reads the files itself.
func requireUploaded(v contest.Viewer, sources ...importer.Source) error {
	for _, source := range sources {
		if len(source.Paths) > 0 && !v.Admin {
			return contest.Errorf(contest.Forbidden, "The server opens no path for an organizer. Upload the files.")
		}
	}
	return nil
}
