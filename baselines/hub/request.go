package hub

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"regexp"
	"strings"
)

// A remoteFile is a file as the hub describes it.
type remoteFile struct {
	name, commit string
	// checksum is the SHA-256 of a large file, or git's SHA-1 of a small one.
	checksum string
}

var checksumPattern = regexp.MustCompile(`^([0-9a-f]{40}|[0-9a-f]{64})$`)

// lookUp asks the hub about a file.
func (r *Repository) lookUp(ctx context.Context, file string) (remoteFile, error) {
	ctx, cancel := context.WithTimeout(ctx, r.settings.lookUpTimeout)
	defer cancel()
	request, err := r.newRequest(ctx, http.MethodHead, cmp.Or(r.commit, "main"), file)
	if err != nil {
		return remoteFile{}, err
	}
	client := http.Client{Transport: authorizer{r.settings}, CheckRedirect: untilDescribed}
	response, err := client.Do(request)
	if err != nil {
		return remoteFile{}, fmt.Errorf("%s cannot be reached: %w", r.settings.endpoint.Host, withoutURL(err))
	}
	defer response.Body.Close()

	header := response.Header
	commit := commitPattern.FindString(header.Get("X-Repo-Commit"))
	if isMissingFile(response) {
		if commit != "" {
			_ = r.cache.noteAbsence(commit, file) // the cache may be read-only, and this only saves a request
		}
		return remoteFile{}, fs.ErrNotExist
	}
	if response.StatusCode >= http.StatusBadRequest {
		return remoteFile{}, r.refusal(response)
	}
	tag := cmp.Or(header.Get("X-Linked-Etag"), header.Get("Etag"))
	checksum := checksumPattern.FindString(strings.Trim(strings.TrimPrefix(tag, "W/"), `"`))
	if commit == "" || checksum == "" {
		return remoteFile{}, fmt.Errorf("%s gives no commit and checksum for %s, as a Hugging Face hub does: "+
			"check HF_ENDPOINT and any proxy", r.settings.endpoint.Host, file)
	}
	if r.commit != "" && commit != r.commit {
		return remoteFile{}, r.commitGone()
	}
	return remoteFile{name: file, commit: commit, checksum: checksum}, nil
}

func (r *Repository) newRequest(ctx context.Context, method, revision, file string) (*http.Request, error) {
	address := r.settings.endpoint.JoinPath(r.name, "resolve", revision, file)
	request, err := http.NewRequestWithContext(ctx, method, address.String(), nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("User-Agent", "ddiboard")
	// Compression would change the tag and the ranges.
	request.Header.Set("Accept-Encoding", "identity")
	return request, nil
}

// untilDescribed follows a model that was renamed. It stops at the redirect to a file's storage,
// which has the file's checksum.
func untilDescribed(next *http.Request, earlier []*http.Request) error {
	if next.Response.Header.Get("X-Linked-Etag") != "" {
		return http.ErrUseLastResponse
	}
	if len(earlier) >= 10 {
		return errors.New("it redirects without end")
	}
	return nil
}

// An authorizer gives the token to the hub alone. Go's client would pass it on to subdomains and other ports.
type authorizer struct{ settings settings }

// RoundTrip implements http.RoundTripper.
func (a authorizer) RoundTrip(request *http.Request) (*http.Response, error) {
	hub := a.settings.endpoint
	if a.settings.token != "" && request.URL.Scheme == hub.Scheme && request.URL.Host == hub.Host {
		request = request.Clone(request.Context())
		request.Header.Set("Authorization", "Bearer "+a.settings.token)
	}
	return http.DefaultTransport.RoundTrip(request)
}

// isMissingFile also takes a mirror's bare 404.
func isMissingFile(response *http.Response) bool {
	code := response.Header.Get("X-Error-Code")
	return response.StatusCode == http.StatusNotFound && (code == "" || code == "EntryNotFound")
}

func (r *Repository) refusal(response *http.Response) error {
	host := r.settings.endpoint.Host
	switch response.Header.Get("X-Error-Code") {
	case "GatedRepo":
		return fmt.Errorf("%s gives it only to those who accept its terms: do so there, and set HF_TOKEN", host)
	case "RevisionNotFound":
		if r.commit != "" {
			return r.commitGone()
		}
	}
	switch response.StatusCode {
	case http.StatusUnauthorized, http.StatusForbidden, http.StatusNotFound:
		return fmt.Errorf("%s has no such model, or does not give it out (%s): "+
			"check the name, and HF_TOKEN if the model is private", host, response.Status)
	}
	return fmt.Errorf("%s answered %s", host, response.Status)
}

func (r *Repository) commitGone() error {
	return fmt.Errorf("%s does not have the version that is partly cached: delete %s, and try again",
		r.settings.endpoint.Host, r.cache.folder)
}

// withoutURL leaves out the address, which at a file's storage is long and signed.
func withoutURL(err error) error {
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return failure.Err
	}
	return err
}
