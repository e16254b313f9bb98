format: 1
name: patient
title: From a patient's variant to a gene
view: {sample: human-limb, region: "chr2:220-224.5Mb", left: predicted, right: edited, gene: PAX3, tab: edit}
steps:
  - title: One line of a VCF file
    text:
      - "A family has short thumbs and index fingers (Lupiáñez 2015). A variant caller would write their variant as this line: chr2 221278232 . N <DEL> . PASS END=223014332 GT 0/1."
      - It says that 1.7 Mb are deleted, and 0/1 says on one copy of chromosome 2. The deletion removes the gene EPHA4. PAX3, just to its right, is left whole.
      - Which gene do you suspect?
    choices: [EPHA4, PAX3, Neither]
  - title: The verdict
    view: {edits: &patient ["del:chr2:221278232-223014332@het"]}
    facts: &verdict
      sentence: {kind: verdict, value: sentence}
      score: {kind: verdict, value: score}
      percentile: {kind: verdict, value: percentile}
      gene: {kind: verdict, value: gene}
    text:
      - The verdict puts {gene} first. On the second map, new contacts join the two sides of the deletion.
      - Its score is {score}, which is higher than that of {percentile}% of random deletions of this size. Open a gene under “Which gene?” to see what its score is made of.
  - title: Closeness and folding
    view: {edits: *patient, frame: edited, profile: 4c, viewpoint: PAX3}
    facts:
      closeness: {kind: gene, name: PAX3, column: closeness}
      folding: {kind: gene, name: PAX3, column: folding}
    text:
      - The maps now run along the chromosome that has the deletion. Enhancers (the green ticks) that were far from PAX3 lie beside it.
      - Over both copies, closeness alone gives PAX3 {closeness} times its contact with enhancers. Folding gives a further {folding} times. The CTCF sites between them have gone, and so has the boundary at 222.9 Mb.
      - A shorter deletion removes EPHA4 too, but keeps that boundary. Will it score as high?
    choices: [As high, Lower]
  - title: Keeping the boundary
    view: {edits: ["del:chr2:221278232-222780000@het"]}
    facts:
      score: {kind: verdict, value: score}
      closeness: {kind: gene, name: PAX3, column: closeness}
      folding: {kind: gene, name: PAX3, column: folding}
    text:
      - This deletion is made up, and scores {score}. It keeps the boundary at 222.9 Mb, though it removes other CTCF sites. Closeness still gives PAX3 {closeness} times its contact, and folding {folding} times.
      - Mice with one like it have normal limbs, so the model may well overrate it. A score compares variants, and proves nothing about one.
  - title: A harmless variant
    view: {edits: ["del:chr2:221882739-221883170@het"]}
    facts: *verdict
    text:
      - "This deletion lies in the same domain, and is common among the people in gnomAD. {sentence}"
      - Everyone carries thousands of structural variants. Upload a VCF under Your data to rank them all.
