package campaigns

import (
	"context"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/validate"
)

const (
	// MaxFileSize bounds an attached file, in bytes.
	MaxFileSize = 16 << 20
	maxFiles    = 50
)

// A FileEntry is what anyone who sees a campaign knows of one of its attached files.
type FileEntry struct {
	Name         string `json:"name"`
	Size         int64  `json:"size" doc:"In bytes."`
	AdmittedOnly bool   `json:"admitted_only,omitempty"`
}

func errNoFile(name string) error {
	return contest.Errorf(contest.NotFound, "There is no file %.100q.", name)
}

// findFile leaves out the file's data.
func findFile(req *state.Request, c *contest.Campaign, name string) (store.CampaignFile, error) {
	files, err := req.DB.CampaignFiles(c.ID)
	if err != nil {
		return store.CampaignFile{}, err
	}
	if i := slices.IndexFunc(files, func(file store.CampaignFile) bool { return file.Name == name }); i >= 0 {
		return files[i], nil
	}
	return store.CampaignFile{}, errNoFile(name)
}

// File returns an attached file to a viewer whom it is for. Whatever it holds, it has a type that no browser runs.
func (s *Service) File(ctx context.Context, v contest.Viewer, campaign, name string) (*contest.Stream, error) {
	req, c, err := s.state.ReadCampaign(ctx, v, campaign)
	if err != nil {
		return nil, err
	}
	entry, err := findFile(req, c, name)
	if err != nil {
		return nil, err
	}
	if err := requireAudience(req, c, entry.AdmittedOnly); err != nil {
		return nil, err
	}
	write := func(w io.Writer) error { return s.writeFile(req, w, entry) }
	return &contest.Stream{Name: name, ContentType: "application/octet-stream", Write: write}, nil
}

// writeFile holds memory only while it fills a stream's temporary file, so slow downloads take none from uploads.
func (s *Service) writeFile(req *state.Request, w io.Writer, entry store.CampaignFile) error {
	// The database, its driver and the row each have a copy.
	release, err := s.state.Reserve(req.Ctx, 3*entry.Size)
	if err != nil {
		return err
	}
	defer release()
	file, err := req.DB.CampaignFile(entry.ID)
	if err != nil {
		return err
	}
	if file == nil {
		return errNoFile(entry.Name)
	}
	_, err = w.Write(file.Data)
	return err
}

// Attach gives a campaign a file. It replaces one of the same name, and is then for no more people than that was.
func (s *Service) Attach(
	ctx context.Context, v contest.Viewer, campaign, name string, data []byte, admittedOnly bool,
) error {
	attach := func(_ *state.Request, tx *store.Tx, c *contest.Campaign) (string, error) {
		name, err := checkFile(name, data)
		if err != nil {
			return "", err
		}
		files, err := tx.CampaignFiles(c.ID)
		if err != nil {
			return "", err
		}
		verb := "Attached"
		if i := slices.IndexFunc(files, func(file store.CampaignFile) bool { return file.Name == name }); i >= 0 {
			verb, admittedOnly = "Replaced", admittedOnly || files[i].AdmittedOnly
			if err := tx.DeleteCampaignFile(files[i].ID); err != nil {
				return "", err
			}
		} else if len(files) >= maxFiles {
			return "", contest.Errorf(contest.Conflict, "There may be at most %d files. Delete one first.", maxFiles)
		}
		file := store.CampaignFile{
			CampaignID: c.ID, Name: name, Size: int64(len(data)), AdmittedOnly: admittedOnly, Data: data,
		}
		if err := tx.AddCampaignFile(&file); err != nil {
			return "", err
		}
		did := fmt.Sprintf("%s file %s, %s", verb, name, audienceInWords(admittedOnly))
		return did, state.RequireStorage(tx, c, "This file")
	}
	return s.state.WriteCampaign(ctx, v, campaign, attach)
}

// checkFile returns the name under which a file is kept.
func checkFile(sentAs string, data []byte) (string, error) {
	name := norm.NFC.String(path.Base(strings.ReplaceAll(sentAs, `\`, "/")))
	if err := validate.Line("file's name", &name, 1, 100); err != nil {
		return "", contest.AsInvalid(err)
	}
	switch {
	case strings.Trim(name, "./") == "":
		return "", contest.Errorf(contest.Invalid, "Choose a file.")
	case len(data) == 0:
		return "", contest.Errorf(contest.Invalid, "The file %s is empty.", name)
	case len(data) > MaxFileSize:
		return "", ErrFileTooLarge
	}
	return name, nil
}

// ErrFileTooLarge refuses a file of more than MaxFileSize.
var ErrFileTooLarge = contest.Errorf(contest.TooLarge,
	"A file may have at most %d MiB. Put a larger one elsewhere, and link to it from a page.", MaxFileSize>>20)

// SetFileAudience says whether an attached file is only for those admitted.
func (s *Service) SetFileAudience(
	ctx context.Context, v contest.Viewer, campaign, name string, admittedOnly bool,
) error {
	set := func(req *state.Request, tx *store.Tx, c *contest.Campaign) (string, error) {
		file, err := findFile(req, c, name)
		if err != nil || file.AdmittedOnly == admittedOnly {
			return "", err
		}
		did := fmt.Sprintf("Changed file %s, %s", name, audienceInWords(admittedOnly))
		return did, tx.SetFileAudience(file.ID, admittedOnly)
	}
	return s.state.WriteCampaign(ctx, v, campaign, set)
}

// DeleteFile removes an attached file.
func (s *Service) DeleteFile(ctx context.Context, v contest.Viewer, campaign, name string) error {
	remove := func(req *state.Request, tx *store.Tx, c *contest.Campaign) (string, error) {
		file, err := findFile(req, c, name)
		if err != nil {
			return "", err
		}
		if err := req.RequireConfirmed(fmt.Sprintf("The file %s will be deleted for good.", name)); err != nil {
			return "", err
		}
		return "Deleted file " + name, tx.DeleteCampaignFile(file.ID)
	}
	return s.state.WriteCampaign(ctx, v, campaign, remove)
}
