package runs_test

import (
	"strings"
	"testing"
)

func TestAReleaseEndsLateRunsEvenIfItsTaskIsDeleted(t *testing.T) {
	inClass(t, []string{"feedback: scores", closes, lateUntil}, func(_ *testing.T, c *class) {
		c.Apply(strings.Replace(courseFile("feedback: scores"), "slug: course", "slug: solution", 1))
		c.moveTo(3, 0)
		const release = "/api/v1/tasks/solution/gold/release"
		c.lecturer.Put(release, "").Expect(422).Has("download the test split", "Phase main of course takes late runs")
		c.send(c.alpha, 1)

		c.lecturer.Put(release+"?confirm=true", "").Expect(204)
		c.lecturer.Delete("/api/v1/tasks/solution?confirm=true").Expect(204)
		c.beta.Upload("course", c.file(0)).Expect(403).Has("its gold has been released")
	})
}
