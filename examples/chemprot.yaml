# The organizers publish ChemProt_Corpus.zip at
# https://biocreative.bioinformatics.udel.edu/resources/corpora/chemprot-corpus-biocreative-vi/
# Unpack the zips inside it, and put the three folders below beside this file.
slug: chemprot
title: ChemProt (BioCreative VI)
kind: classification
corpus:
  train: chemprot_training
  dev: chemprot_development
  test: chemprot_test_gs
labels: ["CPR:3", "CPR:4", "CPR:5", "CPR:6", "CPR:9"]
credit: >-
  The ChemProt corpus is by Krallinger et al. (2017), for track 5 of BioCreative VI.
published:
  - system: Peng et al., the best of 2017
    precision: 0.7266
    recall: 0.5735
    f1: 0.6410
    source: >-
      Peng, Rios, Kavuluru and Lu (2017). Chemical-protein relation extraction with ensembles of SVM, CNN, and RNN
      models. Proceedings of the BioCreative VI Workshop, 148-151.
phases:
  - {slug: practice, split: dev, feedback: errors}
  - {slug: test, split: test, feedback: scores, runs_per_day: 5}
