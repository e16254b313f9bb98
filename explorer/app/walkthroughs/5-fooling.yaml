format: 1
name: fooling
title: How to fool yourself
view: {locus: hba1, region: "chr16:1-5Mb", tab: accuracy}
steps:
  - title: A model that knows nothing
    view: {model: distance, tab: pair}
    text:
      - This prediction uses only the distance between two loci. It has no domains and no loops.
      - What is its Pearson correlation with the measured map?
    choices: [About 0, About 0.4, Over 0.7]
  - title: A high correlation can mean nothing
    view: {model: distance, scale: ratio}
    facts: &scores
      pearson: {kind: score, metric: pearson}
      auc: {kind: score, metric: auc}
    text:
      - It scores {pearson}, because both maps fade with distance. Divide distance out, as here, and the prediction is blank.
      - A fair score compares pairs at the same distance only. The mean of those correlations is the AUC, and this model's is {auc}.
  - title: A real model
    view: {scale: ratio}
    facts: *scores
    text:
      - The default model has a Pearson correlation of {pearson} and an AUC of {auc}. The second number is the one that shows what it knows.
      - Next we train a small model by 3DPredictor's recipe, and test it on a random fifth of the pairs of the chromosome that it trained on. How will that compare with a test on a chromosome that it never saw?
    choices: [About the same, Much higher, Lower]
  - title: A leaky test
    view: {section: splits, quick_splits: true, scale: ratio}
    facts:
      honest: {kind: split, split: chromosome}
      bins: {kind: split, split: bins}
      pairs: {kind: split, split: pairs}
    text:
      - The AUC is {honest} on a held-out chromosome, {bins} on held-out bins, and {pairs} on random pairs.
      - when: pairs > honest
        say: Neighbouring pairs have nearly the same features and contacts, so the trees can remember instead of predict. Only a held-out chromosome says how a model will do somewhere new.
        otherwise: Here the leak did not raise the score. Still, only a held-out chromosome says how a model will do somewhere new.
