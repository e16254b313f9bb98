format: 1
name: pappa
title: PAPPA across cell lines
view: {locus: pappa, pair: [118355000, 118916100], viewpoint: PAPPA}
steps:
  - title: A promoter and a distant anchor
    view: {overlays: [published-loops]}
    facts:
      measured: {kind: contact, map: measured, over: expected, between: &ends ["chr9:118,355,000", PAPPA]}
      predicted: {kind: contact, map: predicted, over: expected, between: *ends}
      loops: &loops {kind: published, list: loops, between: ["chr9:118.3-118.4Mb", "chr9:118.89-118.94Mb"]}
    text:
      - The ring marks the PAPPA promoter and an anchor upstream of it. In {sample} they touch {measured} times as often as is usual at that distance. The model gives {predicted} times.
      - {when: loops > 0, say: A published loop (a square) joins them.}
      - The measured bins are {measured_resolution} wide, which limits how sharp any loop can look. The prediction's are {resolution}.
  - title: Another cell line
    view: {sample: gm12878, overlays: [published-loops]}
    facts:
      measured: {kind: contact, map: measured, over: expected, between: *ends}
      predicted: {kind: contact, map: predicted, over: expected, between: *ends}
      loops: *loops
    text:
      - say: In {sample} the same pair is measured at {measured} times the usual contact, and predicted at {predicted} times.
        missing: "{sample} have no measured map. The pair is predicted at {predicted} times the usual contact."
      - {when: loops < 1, say: No published loop joins the pair in these cells.}
      - Next is a cell line with CTCF peaks and expression, but no Hi-C map at hand. Can its map be predicted?
    choices: ["Yes, and checked", "Yes, but not checked", "No"]
  - title: Predicting where there is no map
    view: {sample: hmec, other: imr90, left: other-predicted, region: "chr9:117.8-119.8Mb", overlays: [published-loops]}
    facts:
      predicted: {kind: contact, map: predicted, over: expected, between: *ends}
      loops: *loops
    text:
      - The first map is predicted for {other}, with its own tracks and published loops. The second comes from the tracks of {sample} alone. It puts the pair at {predicted} times the usual contact, but there is no map to check it against.
      - when: loops < 1
        say: No loop published for {sample} joins the pair.
        otherwise: A loop published for {sample} joins the pair.
        missing: There is no list of loops for this sample either.
      - The HiC-Reg paper reports a contact in HMEC between PAPPA and the region MCS5C. It cannot be checked on these data, which have no HMEC map and no position for MCS5C.
  - title: Which sites hold the domain?
    view: {region: "chr9:117.8-119.8Mb", resolution: 10000, profile: scan-pair, tab: edit, left: predicted, right: edited}
    facts:
      site: {kind: top-site, value: position}
      factor: {kind: top-site, value: factor}
    text:
      - The scan removes each CTCF site of {sample} in turn, and predicts the pair again. Blue bars are sites that the contact needs, and red ones hinder it.
      - Removing the site at {site} costs most, and leaves {factor%} of the contact. Click its bar, or its row under Scan, to see the map without it.
