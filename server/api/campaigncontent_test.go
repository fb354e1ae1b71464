package api_test

import (
	"bytes"
	"image"
	"image/png"
	"net/http"
	"testing"

	"github.com/ddiboard/ddiboard/server/campaigns"
	"github.com/ddiboard/ddiboard/server/servertest"
)

func TestPagesAreWrittenAndDeleted(t *testing.T) {
	s := newSite(t)
	const rules = spring + "/pages/rules"
	s.host.Post(spring+"/pages", `{"slug": "rules", "title": "Rules", "text": "Be fair.", "admitted_only": true}`).
		Expect(204)
	s.Visitor().Get(rules).Expect(401)
	// Left out, the readers could be widened by mistake.
	s.host.Put(rules, `{"title": "Rules", "text": "Be kind."}`).Expect(422).Has("admitted_only")
	s.host.Put(rules, `{"title": "Rules", "text": "Be kind.", "admitted_only": false}`).Expect(204)
	s.Visitor().Get(rules).Expect(200).Has("Be kind.")
	s.host.Get(spring + "/pages").Expect(200).Has("Be kind.")
	confirmed(t, s.host.Delete, rules, "deleted for good").Expect(204)
	s.Visitor().Get(rules).Expect(404)
}

func asFile(name string, content []byte) []servertest.File {
	return []servertest.File{{Field: "file", Name: name, Content: content}}
}

func TestFilesAreAttachedForTheirReaders(t *testing.T) {
	s := newSite(t)
	const kit = spring + "/files/kit.html"
	file := asFile("kit.html", []byte("<p>A kit"))
	s.host.SubmitFiles(spring+"/files", file, "admitted-only", "true").Expect(422)
	s.host.SubmitFiles(spring+"/files", file, "admitted_only", "T").Expect(422)
	s.host.SubmitFiles(spring+"/files", file, "admitted_only", "true").Expect(204)
	s.Visitor().Get(kit).Expect(401)
	s.host.Do(http.MethodPatch, kit, "application/json", []byte(`{"admitted_only": false}`)).Expect(204)
	s.Visitor().Get(kit).Expect(200).Has("A kit")
	s.host.SubmitFiles(spring+"/files", asFile("large", make([]byte, campaigns.MaxFileSize+1))).Expect(413)
	confirmed(t, s.host.Delete, kit, "deleted for good").Expect(204)
	s.Visitor().Get(kit).Expect(404)
}

func TestALogoIsAPicture(t *testing.T) {
	s := newSite(t)
	const logo = spring + "/logo"
	var picture bytes.Buffer
	servertest.Check(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 1, 1))))
	s.host.SendFiles(http.MethodPut, logo, asFile("logo.png", []byte("<svg/>"))).Expect(422)
	s.host.SendFiles(http.MethodPut, logo, asFile("logo.png", picture.Bytes())).Expect(204)
	if got := s.Visitor().Get(logo).Expect(200); !bytes.Equal(got.Body, picture.Bytes()) {
		t.Errorf("the logo is %q", got.Body)
	}
	s.host.Delete(logo).Expect(204)
	s.Visitor().Get(logo).Expect(404)
}
