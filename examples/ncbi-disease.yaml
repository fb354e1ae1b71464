# The authors publish the corpus at https://www.ncbi.nlm.nih.gov/CBBresearch/Dogan/DISEASE/
# The three files below are its BIO form, from the folder conll of https://github.com/spyysalo/ncbi-disease
# Put them beside this file.
slug: ncbi-disease
title: NCBI disease
kind: entities
corpus:
  train: train.tsv
  dev: devel.tsv
  test: test.tsv
credit: >-
  The NCBI disease corpus is by Doğan, Leaman and Lu (2014).
  https://www.ncbi.nlm.nih.gov/CBBresearch/Dogan/DISEASE/
phases:
  - {slug: practice, split: dev, feedback: errors}
  - {slug: test, split: test, feedback: scores, runs_per_day: 5}
