# The organizers publish drugprot-training-development-test-background.zip at https://zenodo.org/record/5119892
# Put the two folders below, from its drugprot-gs-training-development, beside this file.
# The zip has no test gold, so runs are on the development set: offline, pass --split dev.
slug: drugprot
title: DrugProt (BioCreative VII)
kind: classification
corpus:
  train: training
  dev: development
credit: >-
  The DrugProt corpus is by Miranda et al. (2021), for track 1 of BioCreative VII, under CC BY 4.0.
phases:
  - {slug: practice, split: dev, feedback: errors}
