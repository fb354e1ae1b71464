package campaigns_test

import (
	"bytes"
	"image"
	"image/gif"
	"image/jpeg"
	"image/png"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/server/campaigns"
	"github.com/ddiboard/ddiboard/server/servertest"
)

const content = spring + "/organize/pages"

func TestOrganizersWritePages(t *testing.T) {
	onBoth(t, func(_ *testing.T, s *servertest.Server) {
		lecturer := startSpring(s, "")
		add := lecturer.Get(content).Form(content)
		add.Send("slug", "House rules", "title", "Rules", "text", "Be kind.").Expect(422).Has("lower-case", "Be kind.")
		const text = "Be *fair*. <script>alert(1)</script> [Go](javascript:alert(1))"
		add.Send("slug", "rules", "title", "Rules", "text", text).Expect(303)
		add.Send("slug", "rules", "title", "Other", "text", "x").Expect(409)
		s.Visitor().Get(spring).Has(spring + `/pages/rules">Rules`)
		s.Visitor().Get(spring+"/pages/rules").Has("<em>fair</em>").Lacks("<script>alert", "javascript:")
		s.Visitor().Get("/api/v1" + spring + "/pages/rules").Has("Be *fair*.")
		s.Visitor().Get("/pages/rules").Expect(404)

		edit := lecturer.Get(content).Form(content + "/rules")
		edit.Send("text", "Be quick.").Expect(303)
		edit.Send("text", "Be slow.").Expect(409).Has("Be quick.", "Be slow.")
		lecturer.Get(content).Press("Delete the page…").Confirm().Expect(303)
		s.Visitor().Get(spring + "/pages/rules").Expect(404)
	})
}

func TestSomePagesAndFilesAreForThoseAdmitted(t *testing.T) {
	onBoth(t, func(_ *testing.T, s *servertest.Server) {
		lecturer := startSpring(s, "")
		s.Apply(taskIn("homework") + "terms: Keep it to yourself.")
		lecturer.Submit(content, "slug", "hints", "title", "Hints", "text", "Hush", "admitted_only", "on").Expect(303)
		attach(lecturer, "kit.txt", []byte("Old"), "admitted_only", "on").Expect(303)
		attach(lecturer, "kit.txt", []byte("Hush")).Expect(303) // a new version is for no more people
		student, atHome := s.TeamIn("spring", "Alpha"), s.Team("Beta")
		atHome.Post("/api/v1/tasks/homework/terms", "{}").Expect(204)
		var paths []string
		for _, path := range []string{spring + "/pages/hints", spring + "/files/kit.txt"} {
			paths = append(paths, path, "/api/v1"+path)
			s.Visitor().Get(path).Expect(303)
			s.Visitor().Get("/api/v1" + path).Expect(401)
		}
		for _, path := range paths {
			student.Get(path).Expect(403).Lacks("Hush")
		}
		student.Get(spring).Has("for those admitted").Lacks("Hush")
		student.Get("/api/v1" + spring).Lacks("Hush")
		student.Post("/api/v1/tasks/homework/terms", "{}").Expect(204)
		for _, path := range paths {
			student.Get(path).Expect(200).Has("Hush")
			lecturer.Get(path).Expect(200)
			atHome.Get(path).Expect(403)
		}

		lecturer.Get(content).Press("Give it to all: kit.txt").Expect(303)
		s.Visitor().Get(spring + "/files/kit.txt").Expect(200)
		lecturer.Get(content).Press("Delete kit.txt…").Confirm().Expect(303)
		s.Visitor().Get(spring + "/files/kit.txt").Expect(404)
	})
}

func TestABrowserOnlySavesAnAttachedFile(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		lecturer := startSpring(s, "")
		const page = "<html><script>alert(1)</script>\x00\xff"
		attach(lecturer, `C:\notes\100% #1 ü?.html`, []byte(page)).Expect(303)
		link := found(t, s.Visitor().Get(spring), `href="(`+spring+`/files/[^"]+)"`)
		for _, path := range []string{link, "/api/v1" + link} {
			file := s.Visitor().Get(path).Expect(200)
			header := file.Header
			if string(file.Body) != page || header.Get("Content-Type") != "application/octet-stream" ||
				!strings.HasPrefix(header.Get("Content-Disposition"), "attachment;") ||
				header.Get("X-Content-Type-Options") != "nosniff" {
				t.Errorf("%s gives %q with %v", path, file.Body, header)
			}
		}
		attach(lecturer, "empty.txt", nil).Expect(422).Has("is empty")
		attach(lecturer, "large.zip", make([]byte, campaigns.MaxFileSize+1)).Expect(413).Has("at most 16 MiB")
	})
}

func TestALogoIsPNGOrJPEG(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		lecturer := startSpring(s, "")
		send := func(data []byte) *servertest.Reply {
			files := []servertest.File{{Field: "file", Name: "a.png", Content: data}}
			return lecturer.SubmitFiles(spring+"/organize/logo", files)
		}
		picture := image.NewGray(image.Rect(0, 0, 4, 4))
		var asPNG, asJPEG, asGIF, wide bytes.Buffer
		servertest.Check(t, png.Encode(&asPNG, picture))
		servertest.Check(t, jpeg.Encode(&asJPEG, picture, nil))
		servertest.Check(t, gif.Encode(&asGIF, picture, nil))
		servertest.Check(t, png.Encode(&wide, image.NewGray(image.Rect(0, 0, 4001, 1))))
		send([]byte(`<svg xmlns="http://www.w3.org/2000/svg"/>`)).Expect(422).Has("PNG or JPEG")
		send(asGIF.Bytes()).Expect(422)
		send(wide.Bytes()).Expect(413)
		s.Visitor().Get(spring).Lacks("<img")
		for want, data := range map[string][]byte{"image/png": asPNG.Bytes(), "image/jpeg": asJPEG.Bytes()} {
			send(data).Expect(303)
			logo := s.Visitor().Get(spring + "/logo").Expect(200)
			if got := logo.Header.Get("Content-Type"); got != want || !bytes.Equal(logo.Body, data) {
				t.Errorf("got another file, of type %s, want %s", got, want)
			}
		}
		s.Visitor().Get(spring).Has(`src="` + spring + `/logo"`)
		lecturer.Get(content).Press("Remove the logo").Expect(303)
		s.Visitor().Get(spring + "/logo").Expect(404)
	})
}

func TestOnlyAdminsWriteThePrivacyPage(t *testing.T) {
	onBoth(t, func(_ *testing.T, s *servertest.Server) {
		admin, helper := s.Organizer(), s.Person("Assistant")
		s.ApplyCampaign("slug: home\norganizers: assistant@example.org")
		s.Visitor().Get("/privacy").Expect(200).Has("What this server stores")
		page := []string{"slug", "privacy", "title", "Your data", "text", "The lab is responsible."}
		helper.Submit("/organize/pages", page...).Expect(403)
		admin.Submit("/organize/pages", append(page, "admitted_only", "on")...).Expect(422)
		admin.Submit("/organize/pages", page...).Expect(303)
		s.Visitor().Get("/privacy").Has("Your data", "The lab is responsible.", "What this server stores")
	})
}
