"""Describe a user's files as the registry describes its samples."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from explorer.errors import InputError, unknown
from explorer.genome.assays import ACCESSIBILITY, HISTONE_MARKS, by_assay
from explorer.genome.tracks import check_track_name
from explorer.samples.download import is_address
from explorer.samples.own_files import File, OwnFiles
from explorer.samples.registry import ALL_CHROMOSOMES, OWN_GROUP, SampleEntry


def own_entry(files: OwnFiles, base: SampleEntry | None) -> SampleEntry:
    for name in files.keys() - OwnFiles.__annotations__:
        raise unknown("kind of file", name, OwnFiles.__annotations__)
    given: dict[str, Any] = {name: value for name, value in files.items() if value}
    assembly, contacts = str(given.pop("assembly", "")), given.pop("contacts", None)
    tracks = {_track_name(name, base): _located(file) for name, file in given.pop("tracks", {}).items()}
    if file := given.pop("accessibility", None):
        tracks[by_assay(base.tracks if base else ()).get(ACCESSIBILITY, ACCESSIBILITY)] = _located(file)
    settings = {name: given.pop(name) for name in ("expression_columns", "balance", "sex") if name in given}
    paths = {name: _located(file) for name, file in given.items()}
    changes: dict[str, object] = dict(paths)
    if "motifs" in paths or "fasta" in paths:
        changes["motifs"] = [paths["motifs"]] if "motifs" in paths else []
    if "enhancers" in paths:
        changes["enhancers"] = [paths["enhancers"]]
    if "expression" in paths:
        changes["expression_columns"] = []
    if contacts:
        maps = contacts if isinstance(contacts, Mapping) else {ALL_CHROMOSOMES: contacts}
        changes.update(contacts={chrom: _located(file) for chrom, file in maps.items()}, mutants={}, balance="auto")
        changes["training"] = None
    if "chain" in paths:
        changes["lifted"] = [
            *(paths[name] for name in ("ctcf", "genes", "motifs", "enhancers") if name in paths),
            *tracks.values(),
        ]
    if base is None:
        if not (assembly and ("ctcf" in paths or ACCESSIBILITY in by_assay(tracks))):
            raise InputError(
                "Your own sample needs `assembly`, and `ctcf` or `accessibility`. Or add files to a `sample`."
            )
        base = SampleEntry(label="Your files", assembly=assembly)
    elif assembly and assembly.lower() != base.assembly.lower():
        raise InputError(f"{base.label} is on {base.assembly}, not {assembly}. Leave out `assembly` or `sample`.")
    else:
        note = "" if "ctcf" in paths and not base.simulated else base.note
        changes.update(group=OWN_GROUP, note=note)
    entry = base.model_copy(update=changes | settings | {"tracks": base.tracks | tracks})
    before, after = set(base.files()), list(entry.files())
    added = dict.fromkeys(Path(file).name for file in after if file not in before)
    return entry.model_copy(update={"label": " + ".join([base.label_without(before.difference(after)), *added])})


def _track_name(name: str, base: SampleEntry | None) -> str:
    check_track_name(name)
    return next(
        (known for known in (*HISTONE_MARKS, "DNase", *(base.tracks if base else ())) if known.lower() == name.lower()),
        name,
    )


def _located(file: File) -> str:
    if is_address(str(file)):
        return str(file)
    if "::" in str(file):
        raise InputError(f"{file}: leave out the part from '::' on, and choose the bin size with `resolution`.")
    path = Path(file).expanduser()
    if not path.is_file():
        raise InputError(f"Cannot read {file}: no such file.")
    return str(path.absolute())
