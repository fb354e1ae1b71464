package report

import (
	"archive/zip"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/ddiboard/ddiboard/internal/filename"
)

// A JointKit writes the kits of several phases as one zip, with an overview of the teams across them.
// It keeps of each kit only what that overview needs.
type JointKit struct {
	out      *zip.Writer
	title    string
	created  time.Time
	subtasks []subtask
	// sections is the part of main.tex that follows the overview.
	sections strings.Builder
}

// NewJointKit begins a zip, which is whole once Close has succeeded.
func NewJointKit(w io.Writer, title string, created time.Time) *JointKit {
	return &JointKit{out: zip.NewWriter(w), title: title, created: created}
}

// Add writes a phase's kit. The slugs of the task and the phase name its folder.
func (j *JointKit) Add(taskSlug string, k *Kit) error {
	c, err := k.contents(taskSlug + ":" + k.Phase + ":")
	if err != nil {
		return err
	}
	j.subtasks = append(j.subtasks, newSubtask(taskSlug, k, c.teams))
	folder := "tasks/" + folderName(taskSlug) + "/" + folderName(k.Phase) + "/"
	heading := latexText(k.Title + ", phase " + k.Phase)
	fmt.Fprintf(&j.sections, "\\clearpage\n\\section*{%s}\n%s", heading, k.bodyTeX(c, folder))
	return addFiles(j.out, folder, k.files(c), j.created)
}

func folderName(slug string) string {
	if filename.Refused(slug) {
		return filename.StandIn(slug)
	}
	return slug
}

// Close writes the overview and the document of it all.
func (j *JointKit) Close() error {
	tables := overviewTables(j.subtasks)
	body := inputTables(tables, "") + j.sections.String()
	files := []file{
		textFile("README.txt", j.readme()),
		textFile("main.tex", document(j.title, "Results of the subtasks", j.created, body)),
	}
	if err := addFiles(j.out, "", append(files, tableFiles(tables)...), j.created); err != nil {
		return err
	}
	return j.out.Close()
}

func (j *JointKit) readme() string {
	return j.title + `
Paper kit of the subtasks.

  main.tex           all of it as one document: run pdflatex main twice
  tables/            the subtasks, and the teams across them, as LaTeX, CSV
                     (unrounded) and Markdown
  tasks/TASK/PHASE/  each phase's own kit, whose README.txt credits its corpus

To use a table in your own paper, load the packages array, booktabs and
longtable, and \input its file. A phase's tables have labels such as
tab:TASK:PHASE:ranking.
`
}
