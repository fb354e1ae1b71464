package published

const overview2011 = "Segura-Bedmar, Martínez and Sánchez-Cisneros 2011, CEUR-WS 761, Table 5"

func detection2011() []Result {
	return []Result{
		run2011("WBI", 5, Counts{543, 354, 212, 5917}),
		run2011("WBI", 4, Counts{529, 332, 226, 5939}),
		run2011("WBI", 2, Counts{568, 465, 187, 5806}),
		run2011("WBI", 1, Counts{575, 585, 180, 5686}),
		run2011("WBI", 3, Counts{319, 362, 436, 5909}),
		run2011("LIMSI-FBK", 1, Counts{532, 376, 223, 5895}),
		run2011("FBK-HLT", 4, Counts{529, 377, 226, 5894}),
		run2011("FBK-HLT", 1, Counts{513, 344, 242, 5927}),
		run2011("FBK-HLT", 2, Counts{560, 458, 195, 5813}),
		run2011("FBK-HLT", 3, Counts{534, 423, 221, 5848}),
		run2011("FBK-HLT", 5, Counts{544, 674, 211, 5597}),
		run2011("UTurku", 3, Counts{520, 376, 235, 5895}),
		run2011("UTurku", 4, Counts{370, 179, 385, 6092}),
		run2011("UTurku", 2, Counts{368, 197, 387, 6074}),
		run2011("UTurku", 1, Counts{350, 172, 405, 6099}),
		run2011("LIMSI-CNRS", 1, Counts{490, 398, 265, 5873}),
		run2011("LIMSI-CNRS", 2, Counts{491, 402, 264, 5869}),
		run2011("LIMSI-CNRS", 4, Counts{462, 380, 293, 5891}),
		run2011("LIMSI-CNRS", 5, Counts{373, 264, 382, 6007}),
		run2011("LIMSI-CNRS", 3, Counts{388, 470, 367, 5801}),
		run2011("BNBNLEL", 1, Counts{420, 266, 335, 6005}),
		run2011("laberinto-uhu", 1, Counts{335, 335, 420, 5936}),
		run2011("laberinto-uhu", 2, Counts{324, 371, 431, 5900}),
		run2011("laberinto-uhu", 3, Counts{368, 551, 387, 5720}),
		run2011("laberinto-uhu", 4, Counts{238, 153, 517, 6118}),
		run2011("laberinto-uhu", 5, Counts{193, 107, 562, 6164}),
		run2011("DrIF", 1, Counts{369, 545, 386, 5725}), // As printed: one pair short of the 7,026.
		run2011("DrIF", 4, Counts{369, 545, 386, 5726}),
		run2011("DrIF", 3, Counts{317, 456, 438, 5815}),
		run2011("DrIF", 2, Counts{196, 110, 559, 6161}),
		run2011("ENCU", 5, Counts{351, 836, 404, 5435}),
		run2011("ENCU", 3, Counts{324, 830, 431, 5441}),
		run2011("ENCU", 1, Counts{580, 3456, 175, 2815}),
		run2011("ENCU", 2, Counts{713, 4781, 42, 1490}),
		run2011("ENCU", 4, Counts{206, 424, 549, 5847}),
		run2011("IUPUITMGroup", 4, Counts{193, 1457, 562, 4814}),
		run2011("IUPUITMGroup", 1, Counts{237, 2005, 518, 4266}),
		run2011("IUPUITMGroup", 2, Counts{127, 943, 628, 5328}),
		run2011("IUPUITMGroup", 3, Counts{125, 937, 630, 5334}),
		run2011("IUPUITMGroup", 5, Counts{110, 770, 645, 5501}),

		{System: "Stacked generalization", Kind: Later, F1: 0.6924, Citation: "He et al. 2013, PMC3681788, abstract"},
		{System: "Feature-based SVM", Kind: Later, F1: 0.711,
			Citation: "Bui, Sloot, van Mulligen and Kors 2014, doi:10.1093/bioinformatics/btu557, abstract"},
	}
}

// run2011 derives the measures from the counts. The paper prints the same ones, to four places.
func run2011(team string, run int, c Counts) Result {
	tp := float64(c.TP)
	return Result{
		System: team, Run: run, Kind: Official, Counts: &c,
		Precision: tp / float64(c.TP+c.FP),
		Recall:    tp / float64(c.TP+c.FN),
		F1:        2 * tp / float64(2*c.TP+c.FP+c.FN),
		Citation:  overview2011,
	}
}
