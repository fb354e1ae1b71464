package prep

import (
	"strings"
	"sync"
)

// A Cue is a class of words that writers use to state or deny an interaction.
type Cue string

// The cues. Like the words for mentions they are capitalised, so that they can stand in for a word.
const (
	NoCue    Cue = ""
	Change   Cue = "Change"   // increases, inhibits
	Kinetics Cue = "Kinetics" // clearance, plasma
	Effect   Cue = "Effect"   // toxicity, risk
	Advice   Cue = "Advice"   // should, caution
	Interact Cue = "Interact" // interacts, interaction
	Together Cue = "Together" // concomitant, combined
	Give     Cue = "Give"     // administered, taking
	Cause    Cue = "Cause"    // results, produced
	Study    Cue = "Study"    // evaluated, trial
	Negation Cue = "Negation" // not, unaffected
	Modal    Cue = "Modal"    // may, could
	Clause   Cue = "Clause"   // whereas, but
)

// inflections are tried in this order.
var inflections = []string{
	"ations", "ation", "ating", "ated", "ates", "ate", "ions", "ion", "ing", "ly", "ed", "es", "e", "s",
}

// Stem cuts off an English inflection, crudely: "increase", "increased" and
// "increasing" are all "increas".
func Stem(word string) string {
	for _, ending := range inflections {
		if len(word) >= len(ending)+3 && strings.HasSuffix(word, ending) {
			return word[:len(word)-len(ending)]
		}
	}
	return word
}

// CueOf is the class of a token's Word.
func CueOf(word string) Cue { return cues()[Stem(word)] }

var cues = sync.OnceValue(func() map[string]Cue {
	byStem := map[string]Cue{}
	for cue, words := range map[Cue]string{
		Change: `increase decrease reduce reduction enhance enhancement potentiate inhibit elevate raise rise lower
			higher diminish prolong antagonize augment attenuate alter affect interfere interference impair
			block delay induce accelerate exaggerate blunt reverse prevent change modify displace suppress
			stimulate intensify counteract abolish exacerbate shorten slow influence double additive
			synergistic synergism antagonism greater`,
		Kinetics: `absorption absorbed metabolism metabolized clearance concentration level plasma serum auc cmax
			tmax bioavailability excretion elimination exposure pharmacokinetic half binding secretion uptake`,
		Effect: `effect toxicity toxic risk action activity response efficacy effectiveness reaction bleeding
			hypotension hypertension hypoglycemia hyperkalemia depression sedation arrhythmia syndrome
			nephrotoxicity ototoxicity myopathy rhabdomyolysis seizure adverse fatal severe serious`,
		Advice: `should must caution cautious recommend avoid contraindicated advise advisable monitor adjust
			adjustment careful care warn discontinue consider necessary require exercise`,
		Interact: `interact`,
		Together: `concomitant concurrent coadministration coadministered coadminister co combination combine
			together simultaneous conjunction addition added adding plus`,
		Give: `administer administration given give take taken receive use used using treat treatment therapy
			pretreatment prescribe`,
		Cause: `cause result produce lead led associate occur report observe shown show found demonstrate`,
		Study: `study studied studies evaluate investigate examine trial assess determine compare test whether`,
		Negation: `no not neither nor without never none unaffected unchanged unaltered unlikely lack fail absence
			little cannot`,
		Modal:  `may might can could would will`,
		Clause: `but whereas while although though however because since therefore ;`,
	} {
		for word := range strings.FieldsSeq(words) {
			byStem[Stem(word)] = cue
		}
	}
	return byStem
})
