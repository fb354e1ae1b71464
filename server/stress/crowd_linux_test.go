package stress

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// clients is how many requests a crowd has under way at once.
const clients = 16

var keepAlive = &http.Client{Timeout: forEver, Transport: &http.Transport{MaxIdleConnsPerHost: 4 * clients}}

// ask sends a request, with a run file if there is one, and drops the answer.
func (p *process) ask(token, path, file string) error {
	method, want := http.MethodGet, http.StatusOK
	if file != "" {
		method, want, file = http.MethodPost, http.StatusCreated, form(file)
	}
	request, err := http.NewRequest(method, p.url+path, strings.NewReader(file))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", formType)
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
		request.AddCookie(&http.Cookie{Name: "ddiboard_login", Value: token})
	}
	response, err := keepAlive.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != want {
		return fmt.Errorf("%s: %s", path, response.Status)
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
	slices.Sort(t.each)
	b.ReportMetric(float64(len(t.each))/t.all.Seconds(), what+"/s")
	b.ReportMetric(t.each[len(t.each)*99/100].Seconds()*1000, what+"-p99-ms")
}

var peakMemory = regexp.MustCompile(`VmHWM:\s*(\d+) kB`)

// reportMemory gives the most that the process has held since it started.
func (p *process) reportMemory(b *testing.B) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.Process.Pid))
	check(b, err)
	kB, err := strconv.Atoi(string(peakMemory.FindSubmatch(status)[1]))
	check(b, err)
	b.ReportMetric(float64(kB)*1024/1e6, "peak-MB")
}
