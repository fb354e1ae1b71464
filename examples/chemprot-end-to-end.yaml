# ChemProt from text alone: a run gives the mentions too.
# The organizers publish ChemProt_Corpus.zip at
# https://biocreative.bioinformatics.udel.edu/resources/corpora/chemprot-corpus-biocreative-vi/
# Unpack the zips inside it, and put the three folders below beside this file.
slug: chemprot-end-to-end
title: ChemProt, end to end
kind: end-to-end
corpus:
  train: chemprot_training
  dev: chemprot_development
  test: chemprot_test_gs
labels: ["CPR:3", "CPR:4", "CPR:5", "CPR:6", "CPR:9"]
credit: >-
  The ChemProt corpus is by Krallinger et al. (2017), for track 5 of BioCreative VI.
phases:
  - {slug: practice, split: dev, feedback: errors}
  - {slug: test, split: test, feedback: scores, runs_per_day: 5}
