package hub

import (
	"cmp"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// settings are what the variables of the Python library say.
type settings struct {
	cache    string
	endpoint *url.URL
	token    string
	offline  bool
	// lookUpTimeout is for a file's description, and stallTimeout for the next bytes of its content.
	lookUpTimeout, stallTimeout time.Duration
}

func readSettings() (settings, error) {
	home := hubHome()
	s := settings{
		cache:         cmp.Or(pathVariable("HF_HUB_CACHE"), pathVariable("HUGGINGFACE_HUB_CACHE")),
		token:         readToken(home),
		offline:       isTrue(cmp.Or(os.Getenv("HF_HUB_OFFLINE"), os.Getenv("TRANSFORMERS_OFFLINE"))),
		lookUpTimeout: timeoutVariable("HF_HUB_ETAG_TIMEOUT"),
		stallTimeout:  timeoutVariable("HF_HUB_DOWNLOAD_TIMEOUT"),
	}
	if s.cache == "" && home == "" {
		return s, errors.New("there is no home folder to keep downloads in: set HF_HOME to a folder")
	}
	s.cache = cmp.Or(s.cache, filepath.Join(home, "hub"))

	endpoint, err := url.Parse(cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co"))
	if err != nil || endpoint.Host == "" || (endpoint.Scheme != "https" && endpoint.Scheme != "http") {
		return s, errors.New("HF_ENDPOINT is not an address such as https://huggingface.co")
	}
	s.endpoint = endpoint
	return s, nil
}

// CacheVariable is the one variable with which a child process finds this one's cache. It is empty if there is none.
func CacheVariable() string {
	s, err := readSettings()
	if err != nil {
		return ""
	}
	return "HF_HUB_CACHE=" + s.cache
}

// hubHome is empty if the user has no home. It is under .cache on every system.
func hubHome() string {
	if home := pathVariable("HF_HOME"); home != "" {
		return home
	}
	if caches := pathVariable("XDG_CACHE_HOME"); caches != "" {
		return filepath.Join(caches, "huggingface")
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return ""
	}
	return filepath.Join(home, ".cache", "huggingface")
}

// readToken also finds the one that `hf auth login` saved.
func readToken(home string) string {
	if isTrue(os.Getenv("HF_HUB_DISABLE_IMPLICIT_TOKEN")) {
		return ""
	}
	if token := cmp.Or(os.Getenv("HF_TOKEN"), os.Getenv("HUGGING_FACE_HUB_TOKEN")); token != "" {
		return strings.TrimSpace(token)
	}
	path := pathVariable("HF_TOKEN_PATH")
	if path == "" && home != "" {
		path = filepath.Join(home, "token")
	}
	token, _ := os.ReadFile(path) // public models need none
	return strings.TrimSpace(string(token))
}

// pathVariable expands a leading ~, as Python does where no shell has.
func pathVariable(name string) string {
	path := os.Getenv(name)
	home, err := os.UserHomeDir()
	if rest, ok := strings.CutPrefix(path, "~/"); ok && err == nil {
		return filepath.Join(home, rest)
	}
	return path
}

func timeoutVariable(name string) time.Duration {
	seconds, err := strconv.ParseInt(os.Getenv(name), 10, 32)
	if err != nil || seconds <= 0 {
		return 30 * time.Second
	}
	return time.Duration(seconds) * time.Second
}

func isTrue(value string) bool {
	return slices.Contains([]string{"1", "ON", "YES", "TRUE"}, strings.ToUpper(value))
}
