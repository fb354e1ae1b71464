# The organizers publish CDR_Data.zip through https://biocreative.bioinformatics.udel.edu/tasks/biocreative-v/track-3-cdr/
# Put the three files below, from its CDR.Corpus.v010516, beside this file.
slug: bc5cdr-disease-ids
title: BC5CDR, disease ids
kind: concepts
corpus:
  train: CDR_TrainingSet.PubTator.txt
  dev: CDR_DevelopmentSet.PubTator.txt
  test: CDR_TestSet.PubTator.txt
labels: [Disease]
credit: >-
  The BC5CDR corpus is by Li et al. (2016), for track 3 of BioCreative V. doi:10.1093/database/baw068
phases:
  - {slug: practice, split: dev, feedback: errors}
  - {slug: test, split: test, feedback: scores, runs_per_day: 5}
