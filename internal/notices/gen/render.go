package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	gomodule "golang.org/x/mod/module"

	"github.com/ddiboard/ddiboard/baselines/prep"
)

const (
	preface = `ddiboard includes the work of others, under the terms that follow. This text covers every platform, so
one build may not include all of it. It is made by "go generate ./internal/notices".`

	goCredit = `Go's runtime and standard library (https://go.dev) are by the Go Authors, under BSD-3-Clause. Their
LICENSE and PATENTS are those of golang.org/x/sys, below. Parts are © Lucent Technologies and Vita Nuova Holdings
(MIT), Sun Microsystems, Stephen L. Moshier, and the fiat-crypto Authors.`

	fontCredit = `Charts in PDF use the font Liberation Sans, which is included unchanged, under the SIL Open Font
License 1.1. That is codeberg.org/go-fonts/liberation/LICENSE-SIL, below.`

	sourceOffer = `These modules are included unchanged, under the Mozilla Public License 2.0. Under that licence you
can have their source code, free of charge, from these addresses:`

	lineWidth = 80
)

// render writes our own licence, the credits, the list of modules, and then each text once.
func render(modules []*module) (string, error) {
	own := slices.IndexFunc(modules, func(m *module) bool { return m.Main })
	if own < 0 {
		return "", errors.New("found no package of the program: does .goreleaser.yaml list its targets?")
	}
	others := slices.Delete(slices.Clone(modules), own, own+1)

	var page strings.Builder
	writeHeading(&page, "ddiboard")
	for _, file := range modules[own].files {
		fmt.Fprintln(&page, file.text)
	}
	writeHeading(&page, "What ddiboard includes")
	for _, paragraph := range []string{preface, goCredit, fontCredit, prep.TaggerCredit, sourceOffer} {
		writeParagraph(&page, paragraph)
	}
	if err := writeSources(&page, others); err != nil {
		return "", err
	}
	writeHeading(&page, "Modules, and the licences that their files name")
	for _, m := range others {
		fmt.Fprintf(&page, "%s %s: %s\n", m.Path, m.Version, strings.Join(m.licences, ", "))
	}
	writeTexts(&page, others)
	return page.String(), nil
}

// writeSources meets section 3.2 of the MPL: whoever gets the program must be told how to get that source.
func writeSources(page *strings.Builder, modules []*module) error {
	for _, m := range modules {
		if !slices.Contains(m.licences, "MPL-2.0") {
			continue
		}
		escaped, err := gomodule.EscapePath(m.Path)
		if err != nil {
			return err
		}
		fmt.Fprintf(page, "%s\n  https://proxy.golang.org/%s/@v/%s.zip\n", m.Path, escaped, m.Version)
	}
	fmt.Fprintln(page)
	return nil
}

// writeTexts heads each text with the names of all the files that hold it.
func writeTexts(page *strings.Builder, modules []*module) {
	var texts []string
	names := map[string][]string{}
	for _, m := range modules {
		for _, file := range m.files {
			text := strings.Trim(file.text, "\n")
			if names[text] == nil {
				texts = append(texts, text)
			}
			names[text] = append(names[text], file.name)
		}
	}
	for _, text := range texts {
		fmt.Fprintln(page)
		writeHeading(page, strings.Join(names[text], "\n"))
		fmt.Fprintln(page, text)
	}
}

func writeHeading(page *strings.Builder, heading string) {
	rule := strings.Repeat("=", lineWidth)
	fmt.Fprintf(page, "%s\n%s\n%s\n\n", rule, heading, rule)
}

func writeParagraph(page *strings.Builder, paragraph string) {
	line := ""
	for word := range strings.FieldsSeq(paragraph) {
		if len(line)+len(word) >= lineWidth {
			fmt.Fprintln(page, line)
			line = ""
		}
		line = strings.TrimSpace(line + " " + word)
	}
	fmt.Fprintf(page, "%s\n\n", line)
}
