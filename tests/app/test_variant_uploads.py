import pytest

from explorer.app import controls
from explorer.app.server_state import ServerState
from explorer.plots.view import View
from tests.app.visitor import Visitor

VCF = """#CHROM POS ID REF ALT QUAL FILTER INFO FORMAT mother child
chr1 77800000 a N <DEL> . PASS END=77900000 GT 0/0 0/1
chr1 77000000 b N <DEL> . PASS END=77100000 GT 0/1 0/0
""".replace(" ", "\t")


@pytest.fixture
def visitor(workspace):
    return Visitor(ServerState(workspace), View(sample="epha4-simulated", region="chr1:76-78.5Mb", resolution=50_000))


def test_the_chosen_persons_variant_is_ranked_and_opens(visitor):
    visitor.upload("variants", "family.vcf", VCF, vcf_sample="child").settle()
    visitor.session.drawer = "data"
    assert visitor.do("variant", index=0).edits == ("del:chr1:77800000-77900000@het",)
    assert visitor.session.drawer is None  # it would hide the verdict


def test_an_upload_has_a_limit_and_cannot_name_a_file_as_its_assembly(visitor, monkeypatch, file):
    visitor.upload("variants", "family.vcf", VCF, assembly=str(file("chr1\t195471971\n"))).settle()
    assert "Unknown assembly" in visitor.session.error
    monkeypatch.setattr(controls, "MAX_UPLOADED_VARIANTS", 1)
    visitor.upload("variants", "family.vcf", VCF).settle()
    assert "family.vcf has over 1 variants" in visitor.session.error
