format: 1
name: hba1
title: HBA1 and its enhancers
view: {locus: hba1, region: "chr16:0-800,000", other: nhek, viewpoint: HBA1}
steps:
  - title: A gene and its enhancers
    view: {pair: [163540, 226700]}
    facts:
      measured: {kind: contact, map: measured, over: expected, between: &ends [HBA1, "chr16:163,540"]}
    text:
      - HBA1 makes alpha-globin in red blood cells. Its enhancers, the green diamonds, lie upstream of it.
      - In {sample} the promoter touches the enhancer MCS-R2, at the ring, {measured} times as often as is usual at that distance.
      - when: simulated < 1
        say: At {resolution} the three farthest enhancers share one bin, so this map cannot tell them apart.
  - title: Is the contact special to these cells?
    view: {pair: [163540, 226700]}
    text:
      - We will set the measured map of {other} beside it. Those cells make no globin. Where will the contact be stronger?
    choices: [Where the gene is on, Where the gene is off, The same in both]
  - title: Two cell types
    view: {right: other-measured, pair: [163540, 226700], tab: accuracy, section: samples}
    facts:
      measured: {kind: contact, map: measured, over: other-measured, between: *ends}
      predicted: {kind: contact, map: predicted, over: other-predicted, between: *ends}
    text:
      - when: measured > 1.1
        say: Against what is usual in each map, the contact is {measured} times as strong in {sample} as in {other}.
        otherwise: Against what is usual in each map, the contact in {sample} is {measured} times that in {other}, so this map shows no gain where the gene is on.
        missing: There is no second measured map here to compare with.
      - when: predicted > 1.1
        say: From the tracks alone, the model gives {predicted} times.
        otherwise: The model gives {predicted} times, so it sees little difference between the two.
  - title: Evidence from another assay
    view: {overlays: [published-5C]}
    facts:
      pairs: {kind: published, list: 5C, between: ["chr16:200,000-232,000", "chr16:150,000-195,000"]}
    text:
      - when: pairs > 0
        say: The small symbols are interactions found by 5C, a targeted assay. {pairs} of them join the enhancers to the globin genes.
        otherwise: The small symbols are interactions found by 5C, a targeted assay. None in this list joins the enhancers to the globin genes.
        missing: This sample has no 5C data, so there is nothing to draw.
  - title: Which contacts stand out?
    view: {profile: significance}
    facts:
      measured: {kind: significant, map: measured}
      predicted: {kind: significant, map: predicted}
      found: {kind: significant, map: predicted, within: "chr16:155,000-170,001"}
    text:
      - The lowest track is a Manhattan plot. Each dot is the promoter's contact with one bin, and the red ones are stronger than distance explains.
      - "Significant bins: {measured} in the measured map, and {predicted} in the predicted one."
      - when: found > 0
        say: The enhancers are among the predicted ones.
        otherwise: The enhancers are not among the predicted ones, so here the model misses the contact.
  - title: What drives the prediction
    view: {region: "chr16:50,000-450,000", resolution: 5000, pair: [163540, 226700]}
    facts:
      feature: {kind: top-feature}
    text:
      - At {resolution} the enhancers get bins of their own. Nothing was measured this finely, so the measured map keeps its bins of {measured_resolution}.
      - "For the promoter and the enhancer MCS-R2, the feature that raises the prediction most is: {feature}. Click a bar below to see what it reads."
