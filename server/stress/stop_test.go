//go:build unix

package stress

import (
	"io"
	"math/rand/v2"
	"net/http"
	"syscall"
	"testing"
	"time"

	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/store/storetest"
)

func TestKillsAmongUploadsLoseNothing(t *testing.T) {
	t.Parallel()
	storetest.OnBoth(t, func(t *testing.T, at store.Location) {
		const kills = 20
		random := rand.New(rand.NewPCG(1, 2))
		p := serve(t, at)
		l := newLedger(p)
		repeats := 0
		for range kills {
			l.flood(p, 1+random.IntN(6), func() {
				time.Sleep(time.Duration(random.IntN(3000)) * time.Microsecond)
				p.kill()
			})
			p = serve(t, at)
			repeats += l.retry(p)
		}
		l.audit(p)
		t.Logf("%d kills among %d uploads; %d were stored without an answer", kills, len(l.files), repeats)
	})
}

func TestARetryAfterALostAnswerIsTheSameRun(t *testing.T) {
	t.Parallel()
	at := storetest.SQLite(t)
	p := serve(t, at)
	l := newLedger(p)
	_, file := l.newFile()
	p.beginUpload(l.token, file).say(form(file))
	servertest.Eventually(t, "the run is stored", func() bool { return l.stored(p) == 1 })
	p.kill()
	p = serve(t, at)
	if l.retry(p) != 1 {
		t.Error("the retry was not answered as a repeat")
	}
	l.audit(p)
}

func TestSIGTERMLetsAnUploadFinish(t *testing.T) {
	t.Parallel()
	storetest.OnBoth(t, func(t *testing.T, at store.Location) {
		p := serve(t, at)
		l := newLedger(p)
		n, file := l.newFile()
		slow := p.beginUpload(l.token, file)
		check(t, p.Process.Signal(syscall.SIGTERM))
		servertest.Eventually(
			t,
			"the server takes no new request",
			func() bool { return p.get("", "/healthz").status == 0 },
		)
		l.note(n, slow.say(form(file)).answer().expect(t, http.StatusCreated, ""))
		check(t, p.wait())
		l.audit(serve(t, at))
	})
}

func TestSlowClientsAreCutOffAndHoldUpNobody(t *testing.T) {
	t.Parallel()
	p := serve(t, storetest.SQLite(t))
	l := newLedger(p)
	const post = " HTTP/1.1\r\nHost: localhost\r\nContent-Length: 100\r\nContent-Type: "
	stalled := []*line{
		p.dial(""),
		p.dial("GET / HTTP/1.1\r\nHost: loc"),
		p.dial("POST /login" + post + "application/x-www-form-urlencoded\r\n\r\nemail="),
		p.dial("POST /api/v1/auth/login" + post + "application/json\r\n\r\n{"),
		p.dial("POST /nowhere" + post + "text/plain\r\n\r\n"),
	}
	upload := p.beginUpload(l.token, l.runs[0]).say(form(l.runs[0])[:200])
	l.upload(p).expect(t, http.StatusCreated, "")
	upload.answer().expect(t, http.StatusUnprocessableEntity, "stalled")
	for _, conn := range append(stalled, upload) {
		_, err := io.Copy(io.Discard, conn.answers)
		check(t, err)
	}
	l.audit(p)
}
