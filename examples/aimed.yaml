# The authors published the corpus at ftp://ftp.cs.utexas.edu/pub/mooney/bio-data/interactions.tar.gz
# and Pyysalo et al. its unified XML at http://mars.cs.utu.fi/PPICorpora/
# The two files below are that XML, as https://github.com/metalrt/ppi-dataset divides it. Put them beside this file.
slug: aimed
title: AIMed protein interactions
kind: detection
corpus:
  train: AIMed-train.xml
  test: AIMed-test.xml
credit: >-
  The AIMed corpus is by Bunescu et al. (2005), in the unified form of Pyysalo et al. (2008).
phases:
  - {slug: practice, split: dev, feedback: errors}
  - {slug: test, split: test, feedback: scores, runs_per_day: 5}
