format: 1
name: reading
title: Reading a contact map
view: {sample: blank-simulated, region: "chr1:10-12Mb", left: predicted, right: edited, tab: edit}
steps:
  - title: Near things touch
    view: {profile: 4c, viewpoint: "chr1:11,000,000"}
    facts:
      near: {kind: contact, map: predicted, between: ["chr1:11,000,000", "chr1:11,100,000"]}
      far: {kind: contact, map: predicted, between: ["chr1:11,000,000", "chr1:11,900,000"]}
    text:
      - Each pixel is a pair of loci, and its colour is how often they touch. This invented chromosome has no CTCF and no genes, so only distance matters.
      - The curve under the map is one row of it. Loci 100 kb apart get {near} contacts, and loci 900 kb apart get {far}.
  - title: Two sites that face each other
    view: {play: true}
    text:
      - Cohesin lands on the DNA and reels it in from both sides, making a growing loop. In this illustration each arc is one loop, and its dot on the map is the pair of loci that it holds together.
      - Nothing stops it here. But it stalls at a CTCF site that points towards it.
      - We will put two strong sites pointing right near 10.6 Mb, and two pointing left near 11.4 Mb. What will appear?
    choices: [A dark square between them, A pale square between them, Nothing]
  - title: A domain with a loop at its corner
    view:
      edits: &facing ["ctcf-add:chr1:10,595,000:+=99", "ctcf-add:chr1:10,605,000:+=99", "ctcf-add:chr1:11,395,000:-=99", "ctcf-add:chr1:11,405,000:-=99"]
      pair: [10605000, 11395000]
      play: true
    facts: &domain
      corner: {kind: contact, map: edited, over: predicted, between: ["chr1:10.59-10.62Mb", "chr1:11.38-11.41Mb"]}
      inside: {kind: contact, map: edited, over: predicted, between: ["chr1:10.7-10.9Mb", "chr1:11.1-11.3Mb"]}
      across: {kind: contact, map: edited, over: predicted, between: ["chr1:10.1-10.4Mb", "chr1:10.8-11.1Mb"]}
    text:
      - Watch the cohesins on the edited chromosome. An end turns black where it stalls, so loops gather between the sites.
      - when: inside > across
        say: Pairs between the sites now have {inside} times their old contact, and pairs across a site {across} times. That square is a domain, and its edges are boundaries.
        otherwise: The model shows no clear domain. Pairs between the sites have {inside} times their old contact, and pairs across a site {across} times.
      - when: corner > inside
        say: The ringed corner, where the sites meet, gains most, at {corner} times. That is a loop.
        otherwise: The ringed corner, where the sites meet, has {corner} times its old contact, so no loop stands out.
  - title: Turn them round
    view: {edits: *facing, scale: ratio}
    text:
      - This is the same map divided by the usual contact at each distance. Red is more than expected and blue is less. With no sites every pair is as expected, so the first map is white.
      - Now we flip all four sites, so that they point away from each other. What happens to the corner?
    choices: [It stays, It fades, It gets stronger]
  - title: Direction matters
    view:
      edits: ["ctcf-add:chr1:10,595,000:-=99", "ctcf-add:chr1:10,605,000:-=99", "ctcf-add:chr1:11,395,000:+=99", "ctcf-add:chr1:11,405,000:+=99"]
      pair: [10605000, 11395000]
      scale: ratio
      play: true
    facts: *domain
    text:
      - when: corner < 1.2
        say: The loop is gone. The corner has {corner} times the contact that it had with no sites at all. The sites now catch cohesin that comes from outside.
        otherwise: The model keeps some of the loop, at {corner} times the contact with no sites. Experiments show that flipped sites lose theirs.
      - Your turn. Click an empty place on the CTCF track to add a site, or click a site to flip it.
