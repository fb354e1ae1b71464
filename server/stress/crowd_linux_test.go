package stress

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// clients is how many requests a crowd has under way at once.
const clients = 16

var keepAlive = &http.Client{Timeout: 20 * time.Minute, Transport: &http.Transport{MaxIdleConnsPerHost: 4 * clients}}

var errUnavailable = errors.New("the server said to come back later")

// ask fetches a path, or uploads the run file that has these parts, and drops the answer.
// It copies no file, since the clients share the server's cores.
func (p *process) ask(token, path string, file ...string) error {
	request, err := http.NewRequest(http.MethodGet, p.url+path, nil)
	if err != nil {
		return err
	}
	want := http.StatusOK
	if len(file) > 0 {
		request.Method, want = http.MethodPost, http.StatusCreated
		request.Header.Set("Content-Type", formType)
		var parts []io.Reader
		for _, part := range slices.Concat([]string{formStart}, file, []string{formEnd}) {
			parts = append(parts, strings.NewReader(part))
			request.ContentLength += int64(len(part))
		}
		request.Body = io.NopCloser(io.MultiReader(parts...))
	}
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
		request.AddCookie(&http.Cookie{Name: "ddiboard_login", Value: token})
	}
	response, err := keepAlive.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusServiceUnavailable {
		return fmt.Errorf("%s: %w", path, errUnavailable)
	}
	if response.StatusCode != want {
		return fmt.Errorf("%s: %s %.3000s", path, response.Status, answerOf(response, nil).body)
	}
	_, err = io.Copy(io.Discard, response.Body)
	return err
}

// A crowd sends numbered requests until it has sent enough.
type crowd struct {
	// every is the time between requests. With 0, each client sends as soon as it is answered.
	every  time.Duration
	enough func(sent int) bool
	send   func(i int) error
}

func upTo(n int) func(int) bool { return func(sent int) bool { return sent >= n } }

func during(d time.Duration) func(int) bool {
	end := time.Now().Add(d)
	return func(int) bool { return time.Now().After(end) }
}

type timings struct {
	each []time.Duration
	all  time.Duration
}

func (c crowd) run(b *testing.B) (t timings) {
	var (
		next    atomic.Int64
		mu      sync.Mutex
		sending sync.WaitGroup
	)
	start := time.Now()
	for range clients {
		sending.Go(func() {
			for i := int(next.Add(1) - 1); !c.enough(i) && !b.Failed(); i = int(next.Add(1) - 1) {
				due := time.Now()
				if c.every > 0 {
					// Timed from when it was due, so that a stall counts for all the requests that it delays.
					due = start.Add(time.Duration(i) * c.every)
					time.Sleep(time.Until(due))
				}
				if err := c.send(i); err != nil {
					b.Error(err)
				}
				took := time.Since(due)
				mu.Lock()
				t.each = append(t.each, took)
				mu.Unlock()
			}
		})
	}
	sending.Wait()
	t.all = time.Since(start)
	return t
}

// report gives the rate and the latency of requests, which it calls what.
func (t timings) report(b *testing.B, what string) {
	if len(t.each) == 0 {
		return // the benchmark has failed
	}
	slices.Sort(t.each)
	b.ReportMetric(float64(len(t.each))/t.all.Seconds(), what+"/s")
	b.ReportMetric(t.each[len(t.each)*99/100].Seconds()*1000, what+"-p99-ms")
}
