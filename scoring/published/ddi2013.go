package published

const (
	overview2013 = "Segura-Bedmar, Martínez and Herrero-Zazo 2013, aclanthology.org/S13-2056"
	putelli2019  = "Putelli, Gerevini, Lavelli and Serina 2019, CEUR-WS 2481, Table 3"
	linkBERT2022 = "Yasunaga, Leskovec and Liang 2022, LinkBERT, Table 7"
	// The overview is the source of these teams' F1 only.
	overviewAndPutelli = overview2013 + "; precision and recall from " + putelli2019
)

// classification2013 has one official result a team: its best run.
func classification2013() []Result {
	return []Result{
		{System: "FBK-irst", Kind: Official, Precision: 0.646, Recall: 0.656, F1: 0.651, Citation: overviewAndPutelli},
		{System: "WBI", Kind: Official, F1: 0.609, Citation: overview2013},
		{System: "UTurku", Kind: Official, Precision: 0.732, Recall: 0.499, F1: 0.594, Citation: overviewAndPutelli},
		{System: "NIL_UCM", Kind: Official, F1: 0.548, Citation: overview2013},
		{System: "UC3M", Kind: Official, F1: 0.529, Citation: overview2013},
		{System: "UWM-TRIADS", Kind: Official, F1: 0.470, Citation: overview2013},
		{System: "SCAI", Kind: Official, F1: 0.460, Citation: overview2013},
		{System: "UCOLORADO_SOM", Kind: Official, F1: 0.336, Citation: overview2013},
		{System: "SCNN (Zhao et al.)", Kind: Later, Precision: 0.725, Recall: 0.651, F1: 0.686, Citation: putelli2019},
		{System: "CNN (Liu et al. 2016)", Kind: Later, Precision: 0.757, Recall: 0.647, F1: 0.698,
			Citation: putelli2019},
		{System: "Multichannel CNN (Quan et al. 2016)", Kind: Later, Precision: 0.760, Recall: 0.653, F1: 0.702,
			Citation: putelli2019},
		{System: "BiLSTM, context attention", Kind: Later, Precision: 0.759, Recall: 0.658, F1: 0.705,
			Citation: putelli2019},
		{System: "Joint LSTMs (Kumar and Anand 2017)", Kind: Later, Precision: 0.734, Recall: 0.697, F1: 0.715,
			Citation: putelli2019},
		{System: "BiLSTM, self-interaction attention", Kind: Later, Precision: 0.730, Recall: 0.709, F1: 0.719,
			Citation: putelli2019},
		{System: "GRU (Yi et al. 2017)", Kind: Later, Precision: 0.737, Recall: 0.708, F1: 0.722,
			Citation: putelli2019},
		{System: "BiLSTM, attention", Kind: Later, Precision: 0.756, Recall: 0.695, F1: 0.724, Citation: putelli2019},
		{System: "SDP-LSTM (Zhang et al. 2018)", Kind: Later, Precision: 0.741, Recall: 0.718, F1: 0.729,
			Citation: putelli2019},
		{System: "Word-attention LSTM (Zheng et al. 2017)", Kind: Later, Precision: 0.784, Recall: 0.762, F1: 0.773,
			Citation: putelli2019},
		{System: "PubMedBERT", Kind: Later, F1: 0.8236, Citation: linkBERT2022},
		{System: "BioLinkBERT-large", Kind: Later, F1: 0.8335, Citation: linkBERT2022},
		{System: "HKG-DDIE", Kind: Later, F1: 0.8540,
			Citation: "Asada, Miwa and Sasaki 2023, doi:10.1093/bioinformatics/btac754, abstract"},
	}
}

// entities2013 has one official result a team: its best run.
func entities2013() []Result {
	return []Result{
		{System: "WBI", Kind: Official, F1: 0.715, Citation: overview2013},
		{System: "NLM_LHC", Kind: Official, F1: 0.704, Citation: overview2013},
		{System: "LASIGE", Kind: Official, F1: 0.656, Citation: overview2013},
		{System: "UTurku", Kind: Official, F1: 0.648, Citation: overview2013},
		{System: "UEM_UC3M", Kind: Official, F1: 0.529, Citation: overview2013},
		{System: "UMCC_DLSI", Kind: Official, F1: 0.275, Citation: overview2013},
		{System: "CRF (Liu et al. 2015)", Kind: Later, F1: 0.7936,
			Citation: "Liu et al. 2015, Comput Math Methods Med, article 913489, Table 3"},
	}
}
