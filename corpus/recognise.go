package corpus

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode/utf8"
)

// readSource reads every file of a split whose format it recognises.
func readSource(source Source, report reporter) ([]*draft, error) {
	files, marked, err := source.gather()
	if err != nil {
		return nil, err
	}
	contents, symmetric := byName(files), symmetricTypes(files)
	var all, fromXML []*draft
	for _, file := range files {
		var drafts []*draft
		base, extension := strings.TrimSuffix(file.Name, path.Ext(file.Name)), path.Ext(file.Name)
		_, annotated := contents[base+".ann"]
		switch {
		case extension == ".txt" && annotated:
		case extension == ".ann":
			drafts, err = readBratFile(file, contents, marked[base+".txt"], symmetric)
		case looksLike(file, XML, "<", "<sentence"):
			drafts, err = readXML(file.Content, WalkXML)
			if len(drafts) == 1 {
				drafts[0].Name = stem(file.Name)
			} else if len(drafts) == 0 {
				report(FileIgnored, file.Name)
			}
			fromXML = append(fromXML, drafts...)
		case looksLike(file, JSONL, "{[", `"text"`):
			if err = checkUTF8(file.Content); err == nil {
				drafts, err = readJSONL(file.Content)
			}
		case !describesCorpus(file.Name):
			report(FileIgnored, file.Name)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file.Name, err)
		}
		for _, d := range drafts {
			d.file = file.Name
			if len(d.Sentences) == 0 {
				report(FileIgnored, file.Name+" "+d.ID)
			} else {
				all = append(all, d)
			}
		}
	}
	if len(all) == 0 {
		return nil, errors.New("found no documents: give DDI or unified PPI XML, brat (.ann with .txt) or JSON Lines")
	}
	settleEnds(fromXML)
	for _, d := range all {
		if path.Ext(d.file) != ".ann" {
			d.offsets = d.tallyOffsets()
		}
	}
	reportUnread(all, report)
	return all, nil
}

// reportUnread reports each kind of thing once, with the first file that has it.
func reportUnread(drafts []*draft, report reporter) {
	seen := map[string]bool{}
	for _, d := range drafts {
		for _, what := range slices.Sorted(maps.Keys(d.unread)) {
			if !seen[what] {
				seen[what] = true
				report(FieldIgnored, what+", as in "+d.file)
			}
		}
	}
}

// looksLike goes by content. The extension counts too, so that a damaged file is an error, not ignored.
func looksLike(file File, format Format, firstBytes, marker string) bool {
	text := bytes.TrimSpace(file.Content)
	return strings.EqualFold(path.Ext(file.Name), "."+string(format)) ||
		len(text) > 0 && strings.IndexByte(firstBytes, text[0]) >= 0 && bytes.Contains(text, []byte(marker))
}

func describesCorpus(name string) bool {
	extension := path.Ext(name)
	return strings.EqualFold(stem(name), "readme") || path.Base(name) == manifestName || extension == ".conf" || extension == ".dtd"
}

func readBratFile(file File, contents map[string][]byte, marked bool, symmetric map[string]bool) ([]*draft, error) {
	textName := strings.TrimSuffix(file.Name, ".ann") + ".txt"
	text, ok := contents[textName]
	if !ok {
		return nil, fmt.Errorf("its text, %s, is missing", path.Base(textName))
	}
	if err := checkUTF8(text); err != nil {
		return nil, fmt.Errorf("%s: %w", path.Base(textName), err)
	}
	if err := checkUTF8(file.Content); err != nil {
		return nil, err
	}
	if marked {
		text = append([]byte(byteOrderMark), text...)
	}
	d, err := readBrat(stem(file.Name), string(text), string(withLineFeeds(file.Content)), symmetric)
	return []*draft{d}, err
}

func checkUTF8(text []byte) error {
	number := 0
	for line := range bytes.Lines(text) {
		if number++; !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0 {
			return &LineError{number, "the text is not UTF-8: save the file as UTF-8"}
		}
	}
	return nil
}

// settleEnds finds out whether each XML document's offsets include their end.
// The dialect does not tell: the unified PPI corpora exist in both forms. So
// a document's own mentions decide, then those of the others, then the dialect.
func settleEnds(drafts []*draft) {
	votes, total := make([]int, len(drafts)), 0
	for i, d := range drafts {
		for _, sentence := range d.Sentences {
			text := []rune(sentence.Text)
			votes[i] += matches(text, sentence.Mentions, 1) - matches(text, sentence.Mentions, 0)
		}
		total += votes[i]
	}
	for i, d := range drafts {
		if vote := cmp.Or(votes[i], total); vote > 0 || vote == 0 && d.dialect != Unified {
			d.includeEnds()
		}
	}
}

// matches counts the mentions whose spans, made longer by extra, hold their text.
func matches(text []rune, mentions []Mention, extra int) (n int) {
	for _, m := range mentions {
		if strings.EqualFold(covered(text, m.Spans, extra), m.Text) {
			n++
		}
	}
	return n
}

// covered is the text under spans, with a space between them. It stops at the longest sentence allowed.
func covered(text []rune, spans []Span, extra int) string {
	parts, room := make([]string, len(spans)), MaxSentenceLength
	for i, span := range spans {
		start := min(span.Start, len(text))
		end := min(span.End+extra, len(text), start+room)
		parts[i], room = string(text[start:end]), room-(end-start)
	}
	return strings.Join(parts, " ")
}

// nameSources takes folders such as DrugBank and MedLine for sources, where a
// split has more than one. Folders that are named for splits are none, nor are
// those named for answers, which a blind download would show.
func nameSources(splits ...[]*draft) {
	folder := func(d *draft) string {
		name := path.Base(path.Dir(d.file))
		switch strings.ToLower(name) {
		case ".", "/", Train, Dev, Test, "pos", "neg", "positive", "negative", "positives", "negatives":
			return ""
		}
		return name
	}
	sources := map[string]bool{}
	for _, drafts := range splits {
		if slices.ContainsFunc(drafts, func(d *draft) bool { return folder(d) != folder(drafts[0]) }) {
			for _, d := range drafts {
				sources[folder(d)] = true
			}
		}
	}
	for _, d := range slices.Concat(splits...) {
		if d.Source == "" && sources[folder(d)] {
			d.Source = folder(d)
		}
	}
}

// withLineFeeds ends lines with a line feed, whichever way they were saved.
func withLineFeeds(text []byte) []byte {
	return bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
}
