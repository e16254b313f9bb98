format: 1
name: epha4
title: Epha4 and a lost boundary
view: {locus: epha4, region: "chr1:74.5-79Mb", profile: 4c, viewpoint: Pax3, tab: edit}
steps:
  - title: Two domains
    facts:
      epha4: {kind: contact, map: measured, between: [&enhancers "chr1:75.78-75.89Mb", Epha4]}
      pax3: {kind: contact, map: measured, between: &ends [*enhancers, Pax3]}
    text:
      - The limb enhancers, the green diamonds, share a large domain with Epha4. Pax3 lies beyond its boundary. The enhancers have {epha4} measured contacts with Epha4, and {pax3} with Pax3.
      - DelB deletes Epha4 and the boundary. Which gene will the enhancers reach?
    choices: [Pax3, None, All genes equally]
  - title: DelB removes the boundary
    view: {edits: [DelB]}
    facts: &gain
      measured: {kind: contact, map: mutant, over: measured, between: *ends}
      predicted: {kind: contact, map: edited, over: predicted, between: *ends}
      all: {kind: gene, name: Pax3, column: log2_change}
      rank: {kind: gene, name: Pax3, column: rank}
      closeness: {kind: gene, name: Pax3, column: closeness}
      folding: {kind: gene, name: Pax3, column: folding}
    text:
      - The grey cross is the deleted span. Across it, Pax3 now touches the green diamonds {measured} times as often in the measured map, and {predicted} times in the prediction.
      - The table under “Which gene?” counts all the enhancers near a gene, and not only those three. There Pax3 has {all} times its old contact, and it is number {rank} by the amount gained.
      - DelBs is a little shorter, and keeps the boundary. Will Pax3 gain as much?
    choices: [As much, Less, More]
  - title: DelBs keeps it
    view: {edits: [DelBs]}
    facts: *gain
    text:
      - Now Pax3 touches the green diamonds {measured} times as often as in the wild type in the measured map, and {predicted} times in the prediction. Over all enhancers, as in the table, it has {all} times its old contact.
      - The two deletions differ in the boundary, but also in distance. Of the table's change, closeness alone gives {closeness} times and folding {folding} times. To test the boundary itself, we need an edit that leaves distance alone.
  - title: Remove only the boundary's CTCF
    view: {edits: [DelBs, "ctcf-del:chr1:77,862,399-78,064,264"], left: change}
    facts:
      gain: {kind: gene, name: Pax3, column: log2_change}
      effect: {kind: last-edit, gene: Pax3}
    text:
      - This is DelBs without the boundary's CTCF sites, so every distance is the same as in the last step. No such mutant was measured.
      - when: effect > 1.1
        say: Removing the sites makes Pax3's predicted contact with all enhancers {effect} times as strong, or {gain} times the wild type's. In the model, the boundary itself shields Pax3.
        otherwise: Removing the sites changes the predicted contact by a factor of only {effect}, so the model does not show the boundary shielding Pax3.
  - title: InvF moves the enhancers
    view: {edits: [InvF], region: "chr1:73.5-78.5Mb", viewpoint: "chr1:75,803,000", gene: Wnt6, frame: edited}
    facts:
      predicted: {kind: gene, name: Epha4, column: log2_change}
      first: {kind: verdict, value: gene}
      measured: {kind: contact, map: mutant, over: measured, between: [*enhancers, Epha4]}
    text:
      - InvF turns the enhancers round together with the boundary on their left, which then lies between them and Epha4. Both maps now run along the edited chromosome, so the wild type's looks cut up.
      - Epha4's predicted contact with all enhancers is {predicted} times the wild type's. The enhancers have new neighbours, and the verdict puts {first} first.
      - {say: "In the measured map, it touches the green diamonds {measured} times as often as before.", missing: "The measured InvF map could not be downloaded, so this is a prediction only."}
  - title: How good was the prediction?
    view: {edits: [DelB], left: measured-change, right: change, profile: none}
    facts:
      recall: {kind: ectopic, metric: recall}
      precision: {kind: ectopic, metric: precision}
      f1: {kind: ectopic, metric: f1}
      baseline: {kind: ectopic, metric: f1, baseline: true}
    text:
      - Both maps show DelB over the wild type, and red is a gain. The model finds {recall%} of the contacts that changed, and {precision%} of its calls are right.
      - when: f1 > baseline
        say: Its F1 score is {f1}, against {baseline} for distance alone.
        otherwise: Its F1 score is {f1}, no better than the {baseline} of distance alone.
      - when: simulated < 1
        say: The model never trained on mouse, but its design was chosen with DelB and DelBs in view, so these figures are optimistic.
