"""The files that one visitor has uploaded. No other visitor can name or see them."""

import base64
import binascii
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd

from explorer.app.walkthroughs.walkthrough import Walkthrough
from explorer.errors import InputError, unknown
from explorer.formats.chromosomes import KNOWN_ASSEMBLIES
from explorer.formats.text import format_suffix, read_text
from explorer.formats.vcf import bcf_header
from explorer.genome.assays import HISTONE_MARKS, assay_named
from explorer.lazy import lazy
from explorer.samples.catalog import Catalog
from explorer.samples.own_entry import own_entry
from explorer.samples.sample import Sample

MAX_UPLOAD_BYTES = 10 << 20
_MAX_UNPACKED_BYTES = 64 << 20
_MAX_UPLOADS = 30
ASSAYS = (*HISTONE_MARKS, "DNase", "ATAC", "RAD21", "SMC3")
# An uploaded sample's name ends in that of a built-in one, which can stand in once the files are gone.
_NAME = re.compile(r"upload-[0-9a-f]{8}-(.+)")


def assay_of(file_name: str) -> str:
    """The assay that a file's name gives. An accession such as ENCFF038DDS gives none."""
    words = re.split(r"[._-]", file_name)
    for word in words:
        if assay := assay_named(word):
            return assay if assay.lower() == word.lower() else word
    if re.search(r"^ENC[A-Z]{2}\d|\d{4}", words[0]):
        raise InputError(f"Which assay is {file_name}? Name it above the file, such as H3K27ac, and upload it again.")
    return words[0]


class Uploads:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self.samples: dict[str, Sample] = {}
        self.walkthroughs: dict[str, Walkthrough] = {}
        self.screened: dict[str, pd.DataFrame] = {}  # the ranked variants, by the sample that they were tried in

    @lazy
    def _folder(self) -> TemporaryDirectory[str]:
        return TemporaryDirectory(prefix="contact-explorer-")

    @contextmanager
    def received(self, name: str, encoded: str, keep: bool = False) -> Iterator[Path]:
        """The upload as a file. Errors name it as the visitor does, without the server's folders."""
        path = Path(
            self._folder.name, secrets.token_hex(4), re.sub(r"[^\w.+-]", "_", name)[-80:].lstrip(".") or "upload"
        )
        if len(encoded) > MAX_UPLOAD_BYTES * 4 / 3 + 4:
            raise InputError(
                f"{path.name} is over the limit of {MAX_UPLOAD_BYTES >> 20} MB. Use the command line for large files."
            )
        path.parent.mkdir()
        is_kept = False
        try:
            path.write_bytes(base64.b64decode(encoded))
            if path.suffix in (".gz", ".bgz"):
                read_text(path, _MAX_UNPACKED_BYTES)
            if format_suffix(path) == ".bcf":
                bcf_header(path, _MAX_UNPACKED_BYTES)
            yield path
            is_kept = keep
        except (InputError, binascii.Error) as error:
            raise InputError(re.sub(rf"{re.escape(self._folder.name)}.\w+.", "", str(error))) from None
        finally:
            if not is_kept:
                path.unlink(missing_ok=True)
                path.parent.rmdir()

    def add_track(self, role: str, path: Path, base: Sample, assembly: str = "", assay: str = "") -> Sample:
        """A copy of `base` with this file in it. With an `assembly`, a new sample of this file alone."""
        if len(self.samples) >= _MAX_UPLOADS:
            raise InputError(f"The limit is {_MAX_UPLOADS} uploaded tracks. Use the command line for more.")
        if role not in (roles := ("ctcf", "accessibility", "motifs", "genes", "expression", "track")):
            raise unknown("kind of track", role, roles)
        files: Any = {"tracks": {assay: path}} if role == "track" else {role: path}
        if assembly and assembly not in KNOWN_ASSEMBLIES:
            raise unknown("assembly", assembly, KNOWN_ASSEMBLIES)
        entry = own_entry(files | {"assembly": assembly}, None if assembly else base.entry)
        name = f"upload-{secrets.token_hex(4)}-{self._built_in_like(base, entry.assembly)}".rstrip("-")
        sample = self._catalog.build(name, entry)
        sample.tracks(sample.chroms_with_sites[0], [mark for mark, file in entry.tracks.items() if file == str(path)])
        self.samples[name] = sample
        return sample

    def _built_in_like(self, base: Sample, assembly: str) -> str:
        catalog = self._catalog
        if assembly != base.entry.assembly:
            return next((name for name in catalog.real_names if catalog.entry(name).assembly == assembly), "")
        return match[1] if (match := _NAME.fullmatch(base.name)) else base.name

    def base_of_lost(self, name: str) -> str | None:
        """The built-in sample behind an uploaded one that this visitor no longer has."""
        return match[1] if name not in self.samples and (match := _NAME.fullmatch(name)) else None
