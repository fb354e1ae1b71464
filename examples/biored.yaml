# The authors publish BIORED.zip at https://ftp.ncbi.nlm.nih.gov/pub/lu/BioRED/
# Put the three files below beside this file. Its BioC files serve as well.
slug: biored
title: BioRED
kind: document-relations
corpus:
  train: Train.PubTator
  dev: Dev.PubTator
  test: Test.PubTator
give_mentions: true
credit: >-
  The BioRED corpus is by Luo et al. (2022), at NCBI. https://ftp.ncbi.nlm.nih.gov/pub/lu/BioRED/
phases:
  - {slug: practice, split: dev, feedback: errors}
  - {slug: test, split: test, feedback: scores, runs_per_day: 5}
