import pytest

from explorer.errors import InputError


def test_the_menu_is_grouped_and_says_what_each_sample_has(workspace):
    menu = workspace.catalog.menu()
    assert menu["Human cell lines"]["imr90"] == "IMR90 · Hi-C, CTCF"
    assert menu["Human embryonic tissues"]["human-limb"] == "Embryonic limb · consensus CTCF, expression, enhancers"


def test_every_human_sample_opens_on_hg38_without_its_hg19_maps(workspace):
    catalog = workspace.catalog
    human = [name for name, entry in catalog.registry.samples.items() if entry.assembly == "hg19"]
    for name in (name for name in human if not catalog.sample(name).is_remote):
        lifted = workspace.sample(name, assembly="GRCh38")
        assert lifted.assembly.name == "hg38"
        assert all(catalog.registry.source(file).assembly == "hg38" for file in lifted.entry.map_files)
    with pytest.raises(InputError, match="is on mm10, not hg38"):
        workspace.sample("limb", assembly="hg38")


def test_a_deletion_gives_pax3_the_enhancers_of_the_human_limb(workspace, mirror):
    study = workspace.study("human-limb", "chr2:220-224Mb", resolution="25kb", edits=["del:chr2:221.28-223.01Mb"])
    assert study.gene_changes().set_index("gene").log2_change["PAX3"] > 1
    assert "stands in" in study.notes()[0]
    assert "human-brain" in [peer.name for peer in workspace.catalog.peers(study.sample)]


def test_own_enhancers_replace_a_samples_marks(workspace, file):
    def gain(position):
        sample = workspace.sample(
            "epha4-simulated", enhancers=file(f"chr1\t{position}\t{position + 900}\n", f"{position}.bed")
        )
        study = workspace.study(sample, "chr1:75-79Mb", resolution="50kb", edits=["DelB"])
        return study.gene_changes().set_index("gene").log2_change["Pax3"]

    assert gain(75_800_000) > 1 > abs(gain(78_500_000))
