package prep

// Generalize takes from instances what holds only of drugs. No pair is dropped, since a name may
// be related to itself or to its neighbour. Mentions keep their types, and a list is of one type.
func Generalize(instances []Instance) {
	for i := range instances {
		in := &instances[i]
		in.Dropped = Kept
		if i > 0 && in.Sentence == instances[i-1].Sentence {
			continue
		}
		for m, at := range in.Sentence.At {
			in.Sentence.Tokens[at].Type = in.Candidate.Sentence.Mentions[m].Type
		}
		in.Sentence.Lists = findLists(in.Sentence.Tokens)
	}
}
