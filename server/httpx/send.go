package httpx

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"log/slog"
	"mime"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/ddiboard/ddiboard/server/contest"
)

// Send answers with a whole body, or with 304 if the client has it already.
// The tag is taken from the bytes, so it can never outlive what a viewer may see.
func Send(w http.ResponseWriter, r *http.Request, status int, contentType string, body []byte) {
	header := w.Header()
	if status == http.StatusOK && r.Method == http.MethodGet {
		tag := fmt.Sprintf(`"%x-%x"`, len(body), crc32.ChecksumIEEE(body))
		header.Set("ETag", tag)
		if strings.Contains(r.Header.Get("If-None-Match"), tag) {
			w.WriteHeader(http.StatusNotModified)
			return
		}
	}
	header.Set("Content-Type", contentType)
	header.Set("Content-Length", strconv.Itoa(len(body)))
	w.WriteHeader(status)
	_, _ = w.Write(body) // the client has gone
}

// SendFile answers with a file to save. A browser never shows it, whatever it holds.
func SendFile(w http.ResponseWriter, r *http.Request, file *contest.File) {
	attach(w, file.Name)
	Send(w, r, http.StatusOK, file.ContentType, file.Data)
}

// SendStream answers with a zip. It makes all of it first, in a temporary file, so that
// a failure is an error and not half a download, and the answer can state its length.
func SendStream(w http.ResponseWriter, r *http.Request, stream *contest.Stream) error {
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(time.Hour))
	file, err := newTempFile()
	if err != nil {
		return notPrepared(err)
	}
	defer file.discard()
	if err := stream.Write(file); err != nil {
		return notPrepared(err)
	}
	size, err := file.Seek(0, io.SeekCurrent)
	if err != nil {
		return notPrepared(err)
	}
	attach(w, stream.Name)
	w.Header().Set("Content-Type", "application/zip")
	w.Header().Set("Content-Length", strconv.FormatInt(size, 10))
	if _, err := io.Copy(w, io.NewSectionReader(file, 0, size)); err != nil {
		slog.Warn("a download broke off", "request", ClientOf(r.Context()).RequestID, "error", err)
	}
	return nil
}

// notPrepared explains a failure of a download's temporary file. Any other error stays as it is.
func notPrepared(err error) error {
	if _, onDisk := errors.AsType[*fs.PathError](err); !onDisk {
		return err
	}
	return &contest.Error{Code: contest.Unavailable, Cause: err,
		Message: "The download could not be made: the server's folder for temporary files is full, or cannot be written."}
}

func attach(w http.ResponseWriter, name string) {
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
}
