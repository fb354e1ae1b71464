# The organizers publish SemEval2010_task8_all_data.zip at
# https://drive.google.com/file/d/0B_jQiLugGTAkMDQ5ZjZiMTUtMzQ1Yy00YWNmLWJlZDYtOWY1ZDMwY2U4YjFk/view
# Put the two files below, from its SemEval2010_task8_training and SemEval2010_task8_testing_keys, beside this file.
slug: semeval2010
title: SemEval-2010 task 8
kind: classification
corpus:
  train: TRAIN_FILE.TXT
  test: TEST_FILE_FULL.TXT
rank_by: mean_f1
credit: >-
  The corpus of SemEval-2010 task 8 is by Hendrickx et al. (2010), under CC BY 3.0.
  https://aclanthology.org/S10-1006
phases:
  - {slug: practice, split: dev, feedback: errors}
  - {slug: test, split: test, feedback: scores, runs_per_day: 5}
