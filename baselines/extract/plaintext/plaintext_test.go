package plaintext

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/ddiboard/ddiboard/corpus"
)

var vocabulary = wordSet(
	"theophylline betamethasone blockers betablockers potassium sparing treated statin inhibitor " +
		"anti coagulants anticoagulants")

func known(word string) bool { return vocabulary[word] }

func read(given string) string {
	var texts []string
	for _, s := range Sentences(given, known) {
		texts = append(texts, s.Text)
	}
	return strings.Join(texts, "¦")
}

// expectCuts takes texts in which ¦ marks each sentence's end but the last.
func expectCuts(t *testing.T, marked ...string) {
	t.Helper()
	for _, text := range marked {
		var want []string
		for sentence := range strings.SplitSeq(text, "¦") {
			want = append(want, strings.Join(strings.Fields(sentence), " "))
		}
		for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
			given := strings.NewReplacer("¦", "", "\n", lineEnd).Replace(text)
			if got := strings.Join(strings.Fields(read(given)), " "); got != strings.Join(want, "¦") {
				t.Errorf("%q gives %q", given, got)
			}
		}
	}
}

func TestCitationsEndWithTheirSentence(t *testing.T) {
	for _, mark := range []string{
		"", "[1]", "[1,2]", "[1, 2]", "[1–3]", "[1][2]", "[1], [2]", " [12]", "[^1]", "[citation needed]", "(4)",
		"(Lee et al., 2010)", "1", "1,2", "1, 2", "12-14", "⁵", "¹²", "¹,²", "¹⁻³", "^1", "*", "†",
		"[12]: 45", "[12]:\u200a1045–1047", "[1]: 4 [2]:7",
	} {
		for _, last := range []string{"simvastatin", "CYP3A4", "50%", "it (a statin)", "it in 2010"} {
			for _, next := range []string{" Rifampin", "\nRifampin", " NSAIDs", " β-blockers"} {
				expectCuts(t, "It raises "+last+"."+mark+"¦"+next+" too.")
			}
		}
	}
}

func TestStops(t *testing.T) {
	expectCuts(t,
		" One β.¦  Two?¦ Three!\n",
		`He said "stop."¦ (It helped.)¦ Good.`,
		"Halve the dose.¦ β-blockers mask it.¦ α1-blockers do not.¦ l-dopa does.¦ beta-blockers too.¦ mTOR is spared.",
		"Take vitamin K.¦ β-blockers bind.",
		"aspirin raises warfarin.¦ rifampin lowers it.",
		"It was increased.¦Because of it.[1]¦Rifampin was not.",
		"Lee et al.[1] showed it, as did Wu et al.[2]¦ Rifampin did not.",
		"Give 0.5 mg (e.g. Zorbanex) or 2.5 IU (p < .05 Wilcoxon), as in Fig.2 Left.",
		"St. John's wort kills E. coli and Candida spp. within days.",
		"Give i.v. β-blockers, or 5 mg b.i.d. orally, etc. with care.",
		"Infuse 1 g/kg/min. over 4 hours.",
		"See example.org or J.Smith.",
	)
}

func TestLinesThatTheWriterEnded(t *testing.T) {
	expectCuts(t,
		"Warnings¦\n\nopioids are not.",
		"Warfarin¦\nRifampin lowers digoxin levels.",
		"Warfarin¦\nrifampin lowers digoxin levels.",
		"Drug Interactions¦\nrifampin lowers the plasma levels of digoxin.",
		"Warfarin¦\nβ-blockers mask the effect of insulin.",
		"Use with warfarin¦\nNSAIDs reduce the effect of lisinopril.",
		"Interactions with warfarin and digoxin¦\nRifampin induces CYP3A4.",
		"DRUG INTERACTIONS¦\n7.1 Effect of Other Drugs on Warfarin¦\nNSAIDs should not be\ngiven with lithium.",
		"## Warfarin and the like¦\nrifampin induces it.",
		"Warfarin:¦\nRifampin lowers digoxin levels.",
		"Aspirin increases the effect of warfarin¦\nRifampin lowers digoxin levels¦\nNSAIDs blunt lisinopril",
		"Ketoconazole increases the plasma concentration of midazolam¦\nRifampin decreases the effect of warfarin.",
		"aspirin raises warfarin levels¦\nrifampin lowers digoxin levels",
		"Aspirin increases the effect of warfarin¦\n5-fluorouracil raises phenytoin levels",
		"Avoid vitamin A¦\nRifampin is safe",
		"Current drugs:¦\nwarfarin 5 mg¦\naspirin 75 mg¦\ndigoxin",
		"Avoid it with¦\n- opioids¦\n • quenapril¦\n•digoxin¦\n– lithium¦\n\uf0b7 aspirin¦\n+ heparin",
		"1. Aspirin raises warfarin¦\n2. Rifampin lowers digoxin¦\n3) lithium¦\n(a) heparin¦\nb. insulin",
		"- aspirin may increase the anticoagulant\n  effect of warfarin¦\n- rifampin",
		"• aspirin raises warfarin¦ • rifampin lowers digoxin",
		"warfarin\traised by aspirin¦\ndigoxin\tlowered by rifampin.",
		"| warfarin | raised |¦\n| digoxin | lowered. |",
	)
}

func TestLinesThatWereWrapped(t *testing.T) {
	expectCuts(t,
		"Opioids should not be given with \n  Quenapril.",
		"Aspirin\nincreases the effect of warfarin.",
		"Aspirin may increase the anticoagulant\neffect of warfarin",
		"Aspirin\nmarkedly increases the effect of warfarin.",
		"Coumadin\n(warfarin) is potentiated by aspirin.",
		"Oral Coumadin\ntherapy raises\nthe risk.",
		"Bleeding occurs in patients taking\nCoumadin and aspirin.",
		"Lithium levels rise when patients begin therapy with most\nNSAIDs or diuretics.",
		"It raises digoxin (see Table\n2) and kills E.\ncoli.",
	)
	got := read("> Aspirin may increase the\n> effect of warfarin.\n>\n> Yes")
	if want := "Aspirin may increase the effect of warfarin.¦Yes"; got != want {
		t.Errorf("a quoted mail gives %q", got)
	}
}

func TestProseReadsTheSameAtAnyWidth(t *testing.T) {
	const prose = "Ketoconazole markedly raised plasma Zorbanex concentrations in 12 healthy volunteers.[1] " +
		"Patients who need potent CYP3A4 inhibitors, most NSAIDs or selective β-blockers should have their " +
		"daily Coumadin dose lowered by 50% (see Dosage and Administration). St. John's wort had no such effect."
	for width := 30; width <= 120; width++ {
		wrapped, used := "", 0
		for word := range strings.FieldsSeq(prose) {
			length := utf8.RuneCountInString(word)
			if used+length > width {
				wrapped, used = wrapped+"\n", 0
			}
			wrapped, used = wrapped+word+" ", used+length+1
		}
		if got := read(wrapped); got != read(prose) {
			t.Errorf("at width %d: %q", width, got)
		}
	}
}

func TestWordsAreMadeWhole(t *testing.T) {
	for given, want := range map[string]string{
		"Ci\u00adpro\u00adfloxacin":             "Ciprofloxacin",
		"\ufeffwar\u200bfa\u2060r\u200din":      "warfarin",
		"cipro\ufb02oxacin\u00a0co\u2011dosing": "ciprofloxacin co-dosing",
		"theo-\nphylline":                       "theophylline",
		"THEO- \r\n  PHYLLINE":                  "THEOPHYLLINE",
		"theo- phylline":                        "theophylline",
		"quena\u00ad\npril":                     "quenapril",
		"quena\u2010\npril":                     "quenapril",
		"zorba-\nstatin":                        "zorbastatin",
		"anti-\ncoagulants":                     "anticoagulants",
		"beta-\nmethasone":                      "betamethasone",
		"inhibit-\nor":                          "inhibitor",
		"beta-\nblockers":                       "beta-blockers",
		"β-\nlactams":                           "β-lactams",
		"5-\nfluorouracil":                      "5-fluorouracil",
		"HMG-\nCoA":                             "HMG-CoA",
		"potassium-\nsparing":                   "potassium-sparing",
		"quenapril-\ntreated":                   "quenapril-treated",
		"alpha-\nand beta-blockers":             "alpha- and beta-blockers",
		"slow-release or slow-\nrelease":        "slow-release or slow-release",
	} {
		if got := read(given); got != want {
			t.Errorf("%q gives %q, want %q", given, got, want)
		}
	}
}

func TestEveryLetterIsKeptAndLocated(t *testing.T) {
	pieces := []string{
		"theo", "phylline", "Aspirin", "with", "β", "😀", "1", ".", "[1]", "⁵", "-", "•", "(", ")", ">", "#",
		" ", " ", "\t", "\n", "\n", "\r\n", "\u00ad", "\u200b", "\u2029",
	}
	letters := func(chars string) string { return strings.Join(strings.FieldsFunc(chars, outsideWord), "") }
	random := rand.New(rand.NewPCG(1, 1))
	for range 3000 {
		given := ""
		for range random.IntN(20) {
			given += pieces[random.IntN(len(pieces))]
		}
		kept, end := "", 0
		for _, s := range Sentences(given, known) {
			if s.Span.Start < end {
				t.Fatalf("%q: the sentences overlap", given)
			}
			written := []rune(given)[s.Span.Start:s.Span.End]
			for i, r := range []rune(s.Text) {
				at := s.Locate(corpus.Span{Start: i, End: i + 1})
				if r != ' ' && string(written[at.Start:at.End]) != string(r) {
					t.Fatalf("%q: %q of %q is placed at %v", given, r, s.Text, at)
				}
			}
			kept, end = kept+letters(s.Text), s.Span.End
		}
		if kept != letters(given) {
			t.Fatalf("%q keeps only %q", given, kept)
		}
	}
}
