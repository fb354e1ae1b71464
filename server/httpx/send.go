package httpx

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"mime"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/ddiboard/ddiboard/internal/tempfile"
	"github.com/ddiboard/ddiboard/server/contest"
)

// Send answers with a page or JSON, or with 304 if the client has it already. It writes once,
// where http.ServeContent would copy through a new 32 KiB buffer for each visit to a board.
func Send(w http.ResponseWriter, r *http.Request, status int, contentType string, body []byte) {
	header := w.Header()
	if status == http.StatusOK && r.Method == http.MethodGet {
		tag := etagOf(body)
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

// etagOf is taken from the bytes, so a tag can never outlive what a viewer may see.
func etagOf(body []byte) string {
	return fmt.Sprintf(`"%x-%x"`, len(body), crc32.ChecksumIEEE(body))
}

// SendFile answers with a file to save. A browser never shows it, whatever it holds.
func SendFile(w http.ResponseWriter, r *http.Request, file *contest.File) {
	if file.Release != nil {
		defer file.Release()
	}
	if len(file.Data) > slowBody {
		_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(time.Hour))
	}
	attach(w, file.Name, file.ContentType)
	w.Header().Set("ETag", etagOf(file.Data))
	http.ServeContent(w, r, file.Name, time.Time{}, bytes.NewReader(file.Data))
}

// SendStream makes all of a download first, in a temporary file, so that
// a failure is an error and not half a download, and the answer can state its length.
func SendStream(w http.ResponseWriter, r *http.Request, stream *contest.Stream) error {
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(time.Hour))
	file, err := tempfile.New()
	if err != nil {
		return notPrepared(err)
	}
	defer file.Close()
	if err := stream.Write(file); err != nil {
		return notPrepared(err)
	}
	contentType := cmp.Or(stream.ContentType, "application/zip")
	if stream.Name == "" {
		w.Header().Set("Content-Type", contentType)
	} else {
		attach(w, stream.Name, contentType)
	}
	r.Header.Del("Range") // each request makes a new file, whose parts would not fit an earlier one
	http.ServeContent(w, r, stream.Name, time.Time{}, file)
	return nil
}

// notPrepared explains a failure of a download's temporary file. Any other error stays as it is.
func notPrepared(err error) error {
	if _, onDisk := errors.AsType[*fs.PathError](err); !onDisk {
		return err
	}
	return &contest.Error{Code: contest.Unavailable, Cause: err,
		Message: "The download could not be made: " +
			"the server's folder for temporary files is full, or cannot be written."}
}

func attach(w http.ResponseWriter, name, contentType string) {
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
}
