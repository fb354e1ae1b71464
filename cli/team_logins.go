package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/ddiboard/ddiboard/client"
	"github.com/ddiboard/ddiboard/internal/wholefile"
)

// logins is the file in the user's config folder that keeps a token for each server.
type logins struct {
	// Current is the server of a command that names none: that of the last login.
	Current client.Server           `json:"current,omitempty"`
	Servers map[client.Server]login `json:"servers"`
}

type login struct {
	Token string `json:"token"`
	// Given marks a token that was made elsewhere, and may be in use there.
	Given     bool `json:"given,omitempty"`
	AllowHTTP bool `json:"allow_http,omitempty"`
}

func loginsPath() (string, error) {
	dir, err := os.UserConfigDir()
	if err != nil {
		return "", fmt.Errorf("%w; without a config folder, set DDIBOARD_SERVER and DDIBOARD_TOKEN", err)
	}
	return filepath.Join(dir, "ddiboard", "logins.json"), nil
}

func loadLogins() (*logins, error) {
	path, err := loginsPath()
	if err != nil {
		return nil, err
	}
	var saved logins
	data, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(data, &saved)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("read %s: %w; remove it, and log in again", path, err)
	}
	if saved.Servers == nil {
		saved.Servers = map[client.Server]login{}
	}
	return &saved, nil
}

func (l *logins) save() error {
	path, err := loginsPath()
	if err != nil {
		return err
	}
	data, err := json.MarshalIndent(l, "", "  ")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return wholefile.Write(path, append(data, '\n'), 0o600)
}
