package httpx

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
)

const testLimit = 32 << 20

func formWith(file string) string {
	return "--B\r\nContent-Disposition: form-data; name=file; filename=run.txt\r\n\r\n" + file +
		"\r\n--B\r\nContent-Disposition: form-data; name=name\r\n\r\nmine\r\n--B--\r\n"
}

// send reads a form as a handler would. The request lasts until done is called.
func send(text string, sayLength bool, limit int64) (form *Form, done func(), err error) {
	var body io.Reader = strings.NewReader(text)
	if !sayLength {
		body = io.MultiReader(body)
	}
	w, r := httptest.NewRecorder(), httptest.NewRequest(http.MethodPost, "/", body)
	r.Header.Set("Content-Type", "multipart/form-data; boundary=B")
	done = LimitBody(w, r)
	form, err = readForm(w, r, limit, limit, contest.FileTooLarge(limit))
	return form, done, err
}

func TestAFormArrivesWholeOrIsRefused(t *testing.T) {
	const limit = 3 * usualBody
	for _, sayLength := range []bool{true, false} {
		for _, size := range []int{0, 100, usualBody, 2 * usualBody} {
			file := strings.Repeat("x", size)
			form, done, err := send(formWith(file), sayLength, limit)
			if err != nil {
				t.Fatal(err)
			}
			if u, err := form.Upload(); err != nil || u.Name != "mine" || !bytes.Equal(u.File, []byte(file)) {
				t.Errorf("a file of %d bytes arrived as %q with %d: %v", size, u.Name, len(u.File), err)
			}
			done()
		}
		for want, text := range map[contest.Code]string{
			contest.TooLarge: formWith(strings.Repeat("x", limit)),
			contest.Invalid:  formWith(strings.Repeat("x", 1000))[:500],
		} {
			_, done, err := send(text, sayLength, limit)
			if done(); state.Explain(err).Code != want {
				t.Errorf("got %v, want an error of kind %s", err, want)
			}
		}
	}
}

func TestALargeFormHoldsUpOnlyOtherLargeOnes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		large := formWith(strings.Repeat("x", 2*usualBody))
		_, firstDone, _ := send(large, true, testLimit)
		for _, sayLength := range []bool{true, false} {
			_, done, err := send(large, sayLength, testLimit)
			if done(); state.Explain(err).Code != contest.Unavailable {
				t.Errorf("a second large form got %v", err)
			}
		}
		_, done, err := send(formWith(strings.Repeat("x", usualBody/2)), true, testLimit)
		if done(); err != nil {
			t.Error(err)
		}
		firstDone()
		_, done, err = send(large, true, testLimit)
		if done(); err != nil {
			t.Error(err)
		}
	})
}

func TestAFormOfManyFilesTakesNoMoreMemoryThanOneFile(t *testing.T) {
	part := "--B\r\nContent-Disposition: form-data; name=file; filename=a\r\n\r\nx\r\n"
	text := strings.Repeat(part, maxParts/2) + formWith(strings.Repeat("x", usualBody/2))
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	form, done, err := send(text, true, testLimit)
	defer done()
	runtime.GC()
	runtime.ReadMemStats(&after)
	if err != nil || len(form.Files["file"]) != maxParts/2+1 || after.HeapAlloc > before.HeapAlloc+2*usualBody {
		t.Errorf("the heap went from %d to %d bytes: %v", before.HeapAlloc, after.HeapAlloc, err)
	}
}
