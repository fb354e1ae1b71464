package exchange

import (
	"fmt"
	"hash/crc32"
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

// SendStream answers with a zip as it is made. A failure breaks the connection,
// so that half a download cannot pass for a whole one.
func SendStream(w http.ResponseWriter, r *http.Request, stream *contest.Stream) {
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(time.Hour))
	attach(w, stream.Name)
	w.Header().Set("Content-Type", "application/zip")
	if err := stream.Write(w); err != nil {
		slog.Error("download failed", "request", ClientOf(r.Context()).RequestID, "error", err)
		panic(http.ErrAbortHandler)
	}
}

func attach(w http.ResponseWriter, name string) {
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
}
