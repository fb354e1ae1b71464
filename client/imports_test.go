package client

import (
	"os/exec"
	"strings"
	"testing"
)

// A program that only calls a server should not have to build one, and the rules should be testable without a database.
func TestClientAndContestImportNoServerAndNoBaselines(t *testing.T) {
	forbidden := []string{
		"gin-gonic", "danielgtaylor/huma", "gorm.io", "gorgonia", "ddiboard/server/store", "ddiboard/baselines",
	}
	for _, dir := range []string{".", "../server/contest"} {
		out, err := exec.CommandContext(t.Context(), "go", "list", "-deps", dir).Output()
		if err != nil {
			t.Fatalf("go list %s: %v", dir, err)
		}
		if !strings.Contains(string(out), "ddiboard/server/contest") {
			t.Fatalf("go list %s gave %s", dir, out)
		}
		for dependency := range strings.FieldsSeq(string(out)) {
			for _, part := range forbidden {
				if strings.Contains(dependency, part) {
					t.Errorf("%s imports %s", dir, dependency)
				}
			}
		}
	}
}
