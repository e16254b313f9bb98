import numpy as np
import pytest
import rdata

from explorer.formats.r_objects import read_r_object


@pytest.mark.parametrize("compression", [None, "gzip", "bzip2", "xz"])
def test_an_r_file_is_read_however_it_is_compressed(tmp_path, compression):
    rdata.write_rda(tmp_path / "a.rda", {"scores": np.arange(3.0)}, compression=compression)
    assert read_r_object(tmp_path / "a.rda").tolist() == [0, 1, 2]


def test_only_very_long_vectors_of_strings_are_left_out(tmp_path):
    path, columns = tmp_path / "a.rda", {"names": np.array(["peak"]), "strands": np.array(["+", "-"])}
    rdata.write_rda(path, {"motifs": columns}, compression=None)
    # rdata takes seconds to write so many strings, so the one is repeated in its stored form.
    name = b"\x00\x04\x00\x09\x00\x00\x00\x04peak"
    path.write_bytes(path.read_bytes().replace((1).to_bytes(4) + name, (70_000).to_bytes(4) + name * 70_000))
    assert {key: value.tolist() for key, value in read_r_object(path).items()} == {"names": [], "strands": ["+", "-"]}
