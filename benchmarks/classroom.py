"""A hundred visitors on one local server, on different samples and regions: websocket clients, and one browser.

Each edits every 20 seconds. First the room is quiet. Then eight of them ask for the biclusters of a whole chromosome
at 5 kb instead, again and again. A refusal ends the run. An argument gives another number of visitors.
"""

import asyncio
import json
import random
import re
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import count, cycle, islice
from tempfile import NamedTemporaryFile
from urllib.parse import unquote

import numpy as np
import psutil
from tornado.httpclient import AsyncHTTPClient
from tornado.websocket import websocket_connect

from benchmarks.browser import SERVE, chromium, served
from benchmarks.in_browser import open_epha4, time_click
from benchmarks.tables import markdown
from explorer import Workspace
from explorer.genome.region import Region
from explorer.plots.view import View

VISITORS, HEAVY_VISITORS, EDITS_A_ROOM, SECONDS_APART = 100, 8, 3, 20
SAMPLES = ("k562", "gm12878", "imr90", "nhek", "hmec", "huvec", "limb", "human-limb")
ROOMS = ("Quiet", "Busy")
_CLUSTERED = "adjusted Rand index"
_PATIENCE, _SLOT = 600, 200_000  # seconds, and the base pairs that each edit has to itself


def first_views(visitors: int) -> list[View]:
    """Windows of 2 to 4 Mb around random CTCF sites. The heavy visitors have the longest chromosomes."""
    workspace, chance, views = Workspace(), random.Random(0), []
    for seat, name in enumerate(islice(cycle(SAMPLES), visitors)):
        sample, is_heavy = workspace.sample(name), seat < HEAVY_VISITORS
        chrom = f"chr{seat + 1}" if is_heavy else chance.choice(sample.chroms_with_sites[:19])
        at = int(chance.choice(sample.tracks(chrom).sites.position[20:-20]))
        window = sample.assembly.around(Region(chrom, at, at), chance.randrange(1_000_000, 2_000_000))
        views.append(View(sample=name, region=str(window), tab="edit", resolution=5000 if is_heavy else None))
    return views


class Student:
    """Speaks just enough of Bokeh's protocol to open the page and send actions."""

    def __init__(self, seat: int, view: View) -> None:
        self.view, self.chance, self.edits = view, random.Random(seat), list[str]()
        self.was_told_its_place = False
        self._awaited: tuple[str, asyncio.Future[str]] | None = None

    async def connect(self, address: str) -> None:
        page = await AsyncHTTPClient().fetch(address + self.view.query(), request_timeout=_PATIENCE)
        token = re.search(r'"token":"([^"]+)"', page.body.decode())[1]
        self.socket = await websocket_connect(
            f"{address.replace('http', 'ws')}ws", subprotocols=["bokeh", token], max_message_size=1 << 26
        )
        self._listening = asyncio.create_task(self._listen())
        await self._until("ACK")
        document = await self._send("PULL-DOC-REQ", {}, '"roots"')
        self._control = re.findall(r'"name":"panel.models.esm.ReactiveESM","id":"(\w+)"', document)[-1]  # the inspector
        await self._event({"name": "document_ready", "values": {"type": "map"}}, '"query"')

    async def _listen(self) -> None:
        while (message := await self.socket.read_message()) is not None:
            if isinstance(message, str):
                self.was_told_its_place |= " in line" in message
                if not self._awaited or self._awaited[1].done():
                    continue
                if refusal := re.search(r"alert error.*?<span.*?>(.*?)<", message):
                    self._awaited[1].set_exception(RuntimeError(f"{self.view.query()} was told: {refusal[1]}"))
                elif self._awaited[0] in message:
                    self._awaited[1].set_result(message)

    def _until(self, text: str) -> asyncio.Future[str]:
        self._awaited = text, asyncio.get_running_loop().create_future()
        return self._awaited[1]

    async def _send(self, kind: str, content: dict, until: str) -> str:
        answer = self._until(until)
        for part in ({"msgid": str(time.monotonic_ns()), "msgtype": kind}, {}, content):
            await self.socket.write_message(json.dumps(part))
        done, _ = await asyncio.wait([answer], timeout=_PATIENCE if until == _CLUSTERED else _PATIENCE / 10)
        assert done, f"{self.view.query()} never got {until}"
        return answer.result()

    async def _event(self, event: dict, until: str) -> str:
        sent = {"kind": "MessageSent", "msg_type": "bokeh_event", "msg_data": {"type": "event", **event}}
        return await self._send("PATCH-DOC", {"events": [sent]}, until)

    async def _act(self, action: str, until: str, **values: str) -> str:
        def mapping(**entries: object) -> dict:
            return {"type": "map", "entries": list(entries.items())}

        data = mapping(action=action, values=mapping(**values))
        return await self._event(
            {"name": "data_event", "values": mapping(model={"id": self._control}, data=data)}, until
        )

    async def edit(self) -> float:
        """The seconds until the page's address holds the edit, which is a moment after the new images."""
        chrom, start = re.match(r"(\w+):([\d,]+)", self.view.region).groups()
        at = int(start.replace(",", "")) + (len(self.edits) + 1) * _SLOT + self.chance.randrange(_SLOT // 3)
        self.edits.append(f"del:{chrom}:{at}-{at + 100_000}" if len(self.edits) % 2 else f"ctcf-add:{chrom}:{at}:-")
        asked = time.perf_counter()
        held = re.findall(r'edits=([^&"]+)', unquote(await self._act("edit", '"query"', text=self.edits[-1])))
        assert held == self.edits, "a visitor saw edits that are not theirs"
        return time.perf_counter() - asked

    async def keep_editing(self, turns: int) -> list[float]:
        start, seconds = time.monotonic() + self.chance.uniform(0, SECONDS_APART), []
        for turn in range(turns):
            await asyncio.sleep(start + turn * SECONDS_APART - time.monotonic())
            seconds.append(await self.edit())
        return seconds

    async def keep_clustering(self, others: asyncio.Future) -> list[float]:
        """Each time with another share of the pairs, so that nothing is cached."""
        seconds = []
        for turn in count():
            view, asked = (
                self.view.but(tab="biclusters", whole_chromosome=True, share=0.05 + turn / 1000),
                time.monotonic(),
            )
            await self._act("revisit", _CLUSTERED, link=view.query())
            seconds.append(time.monotonic() - asked)
            if others.done():
                break
        return seconds


@dataclass
class Lesson:
    students: list[Student]
    room: str = ""  # while one is being measured
    edits: dict[str, list[float]] = field(default_factory=dict)
    heavy_jobs: list[float] = field(default_factory=list)

    async def run(self, address: str) -> None:
        for student in self.students:
            await student.connect(address)
        await _joined(student.keep_editing(1) for student in self.students)  # reads what a first verdict needs
        self.room = "Quiet"
        self.edits["Quiet"] = await _joined(student.keep_editing(EDITS_A_ROOM) for student in self.students)
        self.room, heavy, light = "Busy", self.students[:HEAVY_VISITORS], self.students[HEAVY_VISITORS:]
        editing = asyncio.create_task(_joined(student.keep_editing(EDITS_A_ROOM) for student in light))
        self.heavy_jobs = await _joined(student.keep_clustering(editing) for student in heavy)
        self.edits["Busy"] = await editing
        for student in self.students:
            student.socket.close()


async def _joined(lists) -> list[float]:
    return [value for values in await asyncio.gather(*lists) for value in values]


def main(visitors: int) -> None:
    lesson = Lesson([Student(*seated) for seated in enumerate(first_views(visitors - 1))])
    clicks, peaks, names = {room: [] for room in ("", *ROOMS)}, dict.fromkeys(("", *ROOMS), 0), cycle(("DelB", "DelBs"))
    with (
        NamedTemporaryFile("w+") as log,
        served(SERVE, log=log) as (address, process),
        chromium() as browser,
        ThreadPoolExecutor(2) as pool,
    ):

        def megabytes() -> int:
            return psutil.Process(process).memory_info().rss >> 20

        def watch_memory() -> None:
            while not running.done():
                peaks[lesson.room] = max(peaks[lesson.room], megabytes())
                time.sleep(0.05)

        page = browser.new_page(viewport={"width": 1440, "height": 900})
        open_epha4(page, address)
        time_click(page, next(names), 2)
        before, running = megabytes(), pool.submit(asyncio.run, lesson.run(address))
        pool.submit(watch_memory)
        while not running.done():
            page.wait_for_timeout(SECONDS_APART * 1000 - 700)
            clicks[lesson.room].append(time_click(page, next(names), 2))
        running.result()
        time.sleep(45)
        after = megabytes()
        log.seek(0)
        logged = log.read()
    header = ["Room", "Edits", "Median (s)", "95th percentile (s)", "The browser's slowest (s)", "Peak memory (MB)"]
    rows = [
        [room, str(len(seconds)), *np.percentile(seconds, [50, 95]), max(clicks[room]), f"{peaks[room]:,}"]
        for room, seconds in lesson.edits.items()
    ]
    errors = logged.count("Traceback")
    told = sum(student.was_told_its_place for student in lesson.students[:HEAVY_VISITORS])
    print(markdown(header, rows, 2), end="\n\n")
    print(f"Errors: {errors}. The busy room's 95th percentile is {rows[1][3] / rows[0][3]:.1f} times the quiet one's.")
    print(f"Heavy jobs: {len(lesson.heavy_jobs)}, within {max(lesson.heavy_jobs):.0f} s each. {told} saw their place.")
    print(f"Memory: {before:,} MB before the class, {peaks['']:,} MB as it arrived, and {after:,} MB after it left.")
    print(logged if errors else "", end="")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else VISITORS)
