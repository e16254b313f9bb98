"""The layering, the wheel, and the commands in the manual."""

import ast
import re
import shlex
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import explorer

ROOT = Path(__file__).parents[1]
# Each may import only those before it.
LAYERS = [
    "address",
    *("errors", "lazy", "progress", "digest", "threads", "memory_cache", "genome", "formats", "samples", "models"),
    *("maps", "provenance", "analysis", "verdict", "study", "workspace", "plots", "jobs", "app", "cli"),
]
SOURCES = [path for path in (ROOT / "explorer").rglob("*.py") if path != ROOT / "explorer" / "__init__.py"]


def imports(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import | ast.ImportFrom):
            yield from (f"{getattr(node, 'module', '')}.{alias.name}".strip(".").split(".") for alias in node.names)


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.S)


def test_imports_run_one_way():
    for path in SOURCES:
        layer, modules = Path(path.relative_to(ROOT / "explorer").parts[0]).stem, list(imports(path))
        own = {module[1] for module in modules if module[0] == "explorer"} - {"__version__"}
        assert own <= set(LAYERS[: LAYERS.index(layer) + 1]), path
        assert layer == "app" or not {module[0] for module in modules} & {"panel", "bokeh", "holoviews"}, path


def test_only_the_command_line_names_its_flags():
    assert [path for path in SOURCES if "cli" not in path.parts and re.search(r"\s--[a-z]", path.read_text())] == []


def test_every_public_name_resolves():
    assert all(callable(getattr(explorer, name)) for name in explorer.__all__)


def test_the_wheel_works_outside_the_checkout(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path],
        cwd=ROOT,
        check=True,
        capture_output=True,
    )
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")
    program = (
        "import explorer; from explorer.app.server_state import ServerState; from explorer.app.html import render;"
        "site = ServerState(explorer.Workspace()); scene, _ = site.render(site.walkthroughs['reading'].view_at(3));"
        "print(explorer.__file__, render('message', text=scene.pictures[1].title, waiting=False))"
    )
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path / "site", text=True)
    assert str(tmp_path) in printed
    assert "Simulated · Predicted" in printed


def test_the_manual_gets_from_files_to_a_figure(run, simulated):
    entry = simulated.sample.entry
    files = {
        "ctcf.bed": entry.ctcf,
        "motifs.bed": entry.motifs[0],
        "genes.bed": entry.genes,
        "tpm.tsv": entry.expression,
    }
    for name, source in (
        files | {"H3K27ac.bedgraph": entry.tracks["H3K27ac"], "map.cool": entry.contacts["chr1"]}
    ).items():
        shutil.copy(source, name)
    Path("lab.yaml").write_text(blocks("your-data.md", "yaml")[0])
    Path("variants.bed").write_text(blocks("your-data.md", "text")[0])
    commands = [
        shlex.split(line) for block in blocks("your-data.md", "sh") for line in block.replace("\\\n", "").splitlines()
    ]
    for words in (words for words in commands if words[0] == "contact-explorer" and words[1] != "serve"):
        run(*words[1:])
    assert "Pax3" in Path("figure.svg").read_text()
    assert "Pax3" in Path("ranked.tsv").read_text()


def test_the_python_page_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    exec("\n".join(blocks("python.md", "python")), names)
    assert names["genes"].gene[0] == "Pax3"
    assert Path("delb.svg").exists()


@pytest.mark.parametrize("page", sorted(path.name for path in (ROOT / "docs").glob("*.md")))
def test_links_in_the_manual_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#:]+)[)#]", (ROOT / "docs" / page).read_text())
    assert [target for target in targets if not (ROOT / "docs" / target).exists()] == []
