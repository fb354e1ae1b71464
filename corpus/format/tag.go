package format

import "strings"

// A Tag is a token's place in a mention. These five serve BIO, IOB1, BIOES and BILOU alike.
type Tag int8

// The tags. What is not a token has NoTag.
const (
	NoTag Tag = iota
	Outside
	Begin
	Inside
	End
	Single
)

// DocumentStart is the token with which CoNLL files part their documents.
const DocumentStart = "-DOCSTART-"

var tagLetters = map[string]Tag{"B": Begin, "I": Inside, "E": End, "L": End, "S": Single, "U": Single}

// ParseTag reads O, B-drug and the like, and gives NoTag for any other word. A bare B has no type.
func ParseTag(word string) (tag Tag, mentionType string) {
	if word == "O" {
		return Outside, ""
	}
	if word == "" {
		return NoTag, ""
	}
	tag, rest := tagLetters[strings.ToUpper(word[:1])], word[1:]
	if rest == "" {
		return tag, ""
	}
	if tag == NoTag || len(rest) == 1 || rest[0] != '-' && rest[0] != '_' {
		return NoTag, ""
	}
	return tag, rest[1:]
}

// Continues reports whether the next token, if it has the same type, is in the same
// mention. It reads tags as conlleval and seqeval do, so an I may also begin a mention.
func (t Tag) Continues(next Tag) bool {
	return (t == Begin || t == Inside) && (next == Inside || next == End)
}
