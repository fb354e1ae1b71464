# DDIExtraction 2013 from text alone: a run gives the drugs too. The corpus is built in, with its credit.
# Its authors publish it at https://github.com/isegura/DDICorpus
slug: ddi2013-end-to-end
title: DDIExtraction 2013, end to end
kind: end-to-end
corpus: ddi2013
phases:
  - {slug: practice, split: dev, feedback: errors}
  - {slug: test, split: test, feedback: scores, runs_per_day: 5}
