package client

import (
	"context"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"net/url"
	"path/filepath"
	"slices"
	"strconv"
)

// maxDownload is far past any file of a corpus within its limits. It keeps a broken server from filling the disk.
const maxDownload = 4 << 30

// DownloadSplit writes a split as a zip. With no format it is in the task's own.
func (c *Client) DownloadSplit(ctx context.Context, w io.Writer, task, split, format string, labels bool) error {
	query := url.Values{"labels": {strconv.FormatBool(labels)}}
	if format != "" {
		query.Set("format", format)
	}
	return c.download(ctx, w, splitPath(task, split), query, maxDownload)
}

// runExtensions are those of runs beside .txt. Only these are taken from a server, so that it cannot name a program.
var runExtensions = []string{".tsv", ".pubtator", ".xml", ".json", ".jsonl"}

// DownloadExampleRun writes a valid run on a split, and returns the extension that suits its format.
func (c *Client) DownloadExampleRun(ctx context.Context, w io.Writer, task, split string) (string, error) {
	answer, err := c.send(ctx, request{method: http.MethodGet, path: splitPath(task, split) + "/example-run"})
	if err != nil {
		return "", err
	}
	defer answer.Body.Close()
	_, suggested, _ := mime.ParseMediaType(answer.Header.Get("Content-Disposition")) // a faulty one suggests nothing
	extension := filepath.Ext(suggested["filename"])
	if !slices.Contains(runExtensions, extension) {
		extension = ".txt"
	}
	return extension, c.receiveFile(w, answer, maxDownload)
}

// download writes a file as it arrives, so w may have a part after an error.
// The name that the server suggests is dropped.
func (c *Client) download(ctx context.Context, w io.Writer, path string, query url.Values, limit int64) error {
	answer, err := c.send(ctx, request{method: http.MethodGet, path: path, query: query})
	if err != nil {
		return err
	}
	defer answer.Body.Close()
	return c.receiveFile(w, answer, limit)
}

func (c *Client) receiveFile(w io.Writer, answer *http.Response, limit int64) error {
	if answer.Header.Get("Content-Disposition") == "" {
		return c.foreign(answer)
	}
	if c.Progress != nil {
		progress := c.Progress(answer.ContentLength)
		defer progress.Close()
		w = io.MultiWriter(w, progress)
	}
	_, err := io.Copy(w, arriving{c, http.MaxBytesReader(nil, answer.Body, limit)})
	return err
}

// arriving tells the failures of the connection from those of the writer.
type arriving struct {
	client *Client
	body   io.Reader
}

func (a arriving) Read(p []byte) (int, error) {
	n, err := a.body.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = a.client.noAnswer(fmt.Errorf("the download broke off: %w", err))
	}
	return n, err
}
