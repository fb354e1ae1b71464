package web

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"io/fs"
	"net/http"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/static"
)

// assets are the static files, by name.
type assets map[string]asset

type asset struct {
	content []byte
	version string
}

func loadAssets() (assets, error) {
	names, err := fs.Glob(static.FS, "*")
	if err != nil {
		return nil, err
	}
	all := assets{}
	for _, name := range names {
		content, err := static.FS.ReadFile(name)
		if err != nil {
			return nil, err
		}
		all[name] = asset{content, fmt.Sprintf("%08x", crc32.ChecksumIEEE(content))}
	}
	return all, nil
}

// url changes with the file's content, so a browser may keep the file for good.
func (a assets) url(name string) string { return "/static/" + name + "?v=" + a[name].version }

func (s *Site) serveAsset(c *gin.Context) {
	name := c.Param("file")
	file, found := s.assets[name]
	if !found {
		s.Fail(c, contest.Errorf(contest.NotFound, "There is nothing at this address."))
		return
	}
	if c.Query("v") == file.version {
		c.Header("Cache-Control", "public, max-age=31536000, immutable")
	}
	c.Header("ETag", `"`+file.version+`"`)
	http.ServeContent(c.Writer, c.Request, name, time.Time{}, bytes.NewReader(file.content))
}
