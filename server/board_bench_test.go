package server_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store/storetest"
)

// discardedReply keeps no body, so that a benchmark counts the server's memory alone.
type discardedReply struct {
	*httptest.ResponseRecorder
}

func (discardedReply) Write(p []byte) (int, error) { return io.Discard.Write(p) }

// BenchmarkBoardPage serves a full page of a board that has not changed, without the network.
func BenchmarkBoardPage(b *testing.B) {
	s := servertest.Start(b, storetest.SQLite(b))
	s.Apply(course("feedback: scores"))
	team := s.Team("Alpha")
	for i := range 50 {
		team.Run("course", distinct(servertest.SampleRun(b, "test", i%20), i))
	}
	team.Get(courseBoard + ".csv?runs=all").Expect(200) // waits for the test of ties
	for _, viewer := range []struct{ name, token string }{{"visitor", ""}, {"team", team.Token}} {
		b.Run(viewer.name, func(b *testing.B) {
			request := httptest.NewRequest(http.MethodGet, courseBoard+"?runs=all", nil)
			if viewer.token != "" {
				request.Header.Set("Cookie", fmt.Sprint("ddiboard_login=", viewer.token))
			}
			b.ReportAllocs()
			for b.Loop() {
				reply := discardedReply{httptest.NewRecorder()}
				s.ServeHTTP(reply, request)
				if reply.Code != http.StatusOK {
					b.Fatal("the status is", reply.Code)
				}
			}
		})
	}
}
