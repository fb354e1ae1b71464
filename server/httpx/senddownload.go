package httpx

import (
	"fmt"
	"net/http"
	"time"

	"github.com/ddiboard/ddiboard/server/contest"
)

// SendDownload answers with what open gives, or a range of it, and closes it. It returns only errors
// that came before the answer began. A first request may wait for its file, and a large one is slow to send.
func SendDownload(w http.ResponseWriter, r *http.Request, open func() (*contest.Download, error)) error {
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(time.Hour))
	download, err := open()
	if err != nil {
		return notPrepared(err)
	}
	defer download.Content.Close()
	attach(w, download.Name, download.ContentType)
	w.Header().Set("ETag", fmt.Sprintf(`"%x-%x"`, download.Size, download.Checksum))
	http.ServeContent(w, r, download.Name, time.Time{}, download.Content)
	return nil
}
