package server_test

import (
	"bytes"
	"fmt"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store/storetest"
)

// All clients here share an address, so one of them would be enough to take its share of anything.
func TestClientsThatDoNotReadHoldUpNobody(t *testing.T) {
	s := servertest.Start(t, storetest.SQLite(t))
	idle, team := s.Team("Alpha"), s.Team("Beta")
	file := padded(servertest.SampleRun(t, "test", 1), 7)
	// Neither this page nor this file fits in the network.
	startSending(t, s, idle.Token, "/tasks/sample/upload", file).finish().expect(http.StatusOK)
	own := idle.Run("sample", file)
	for range 3 {
		connection, err := net.Dial("tcp", strings.TrimPrefix(s.URL, "http://"))
		servertest.Check(t, err)
		defer connection.Close()
		const request = "GET /api/v1/runs/%d/file HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer %s\r\n\r\n"
		_, err = fmt.Fprintf(connection, request, own.ID, idle.Token)
		servertest.Check(t, err)
		(&sending{Conn: connection, t: t}).expect(http.StatusOK)
	}
	run := team.Run("sample", file)
	fetched := team.Get(fmt.Sprintf("/api/v1/runs/%d/file", run.ID)).Expect(200)
	if !bytes.Equal(fetched.Body, file) {
		t.Errorf("the file came back with %d bytes of %d", len(fetched.Body), len(file))
	}
}

func TestAClientThatReadsOnlyAfterSendingGetsItsRefusal(t *testing.T) {
	s := servertest.Start(t, storetest.SQLite(t))
	team, file := s.Team("Alpha"), make([]byte, 40<<20)
	for _, path := range []string{"/api/v1/tasks/sample/runs", "/api/v1/tasks/sample/checks", "/tasks/sample/upload"} {
		startSending(t, s, team.Token, path, file).finish().expect(http.StatusRequestEntityTooLarge)
	}
	startSending(t, s, "wrong", "/api/v1/tasks/sample/runs", file).finish().expect(http.StatusUnauthorized)
	// The refusal does not wait for the body's end.
	startSending(t, s, team.Token, "/api/v1/tasks/sample/runs", file).expect(http.StatusRequestEntityTooLarge)

	for _, size := range []int{9 << 20, 20 << 20} {
		team.SubmitFiles("/tasks/sample/upload", asRunFile(file[:size]), "name", "My typed name").
			Expect(413).Has("My typed name")
	}
}
