package prep

// findLists joins neighbouring mentions of one Type that have only list words between them.
// A lone "and" joins only what commas have already made a list, since "the use
// of A and B should be avoided" states an interaction.
func findLists(tokens []Token) []Range {
	lists := make([]Range, len(tokens))
	previous, commas := -1, false
	for i, token := range tokens {
		lists[i] = Range{i, i}
		if token.Word != Drug {
			continue
		}
		joined := false
		if previous >= 0 && tokens[previous].Type == token.Type {
			gap := readGap(tokens[previous+1 : i])
			joined = gap.listWords && (!gap.and || gap.comma || commas)
			commas = joined && (commas || gap.comma)
		} else {
			commas = false
		}
		if joined {
			list := Range{lists[previous].First, i}
			for t := list.First; t <= list.Last; t++ {
				lists[t] = list
			}
		}
		previous = i
	}
	return lists
}

// A gap is what lies between two neighbouring mentions.
type gap struct{ listWords, and, comma bool }

func readGap(tokens []Token) gap {
	g := gap{listWords: true}
	for _, token := range tokens {
		switch token.Word {
		case "and":
			g.and = true
		case ",":
			g.comma = true
		case "(", ")", "[", "]", "/", ".", "or", "nor", "such", "as", "like", "including", "e", "g", "eg", "i", "ie":
		default:
			return gap{}
		}
	}
	return g
}
