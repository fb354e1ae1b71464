// Command gen writes NOTICES.txt from the packages that a release links. Run it with go generate ./internal/notices.
package main

import (
	"log"
	"os"
)

func main() {
	log.SetFlags(0)
	// go generate runs in internal/notices.
	text, err := generate("../..")
	if err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile("NOTICES.txt", []byte(text), 0o644); err != nil {
		log.Fatal(err)
	}
}

// generate returns the notices of the program whose source is in root.
func generate(root string) (string, error) {
	targets, err := releaseTargets(root)
	if err != nil {
		return "", err
	}
	modules, err := linkedModules(root, targets)
	if err != nil {
		return "", err
	}
	for _, m := range modules {
		if err := m.readLicences(); err != nil {
			return "", err
		}
	}
	return render(modules)
}
