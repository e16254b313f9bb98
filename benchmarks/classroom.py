"""Thirty visitors on one local server, each editing Epha4 every 10 seconds: 29 websocket clients and one browser."""

import asyncio
import json
import random
import re
import time
from concurrent.futures import ThreadPoolExecutor
from tempfile import NamedTemporaryFile
from urllib.parse import unquote

import numpy as np
import psutil
from tornado.httpclient import AsyncHTTPClient
from tornado.websocket import websocket_connect

from benchmarks.browser import SERVE, chromium, served
from benchmarks.in_browser import open_epha4, time_click
from benchmarks.tables import markdown

CLIENTS, EDITS, SECONDS_APART = 29, 5, 10


class Student:
    """Speaks just enough of Bokeh's protocol to open the page and send edits."""

    async def connect(self, address: str) -> None:
        html = (await AsyncHTTPClient().fetch(f"{address}?locus=epha4&tab=edit", request_timeout=120)).body.decode()
        token = re.search(r'"token":"([^"]+)"', html)[1]
        self.socket = await websocket_connect(
            f"{address.replace('http', 'ws')}ws", subprotocols=["bokeh", token], max_message_size=1 << 26
        )
        await self.until("ACK")
        await self.send("PULL-DOC-REQ", {})
        parts = re.findall(r'"name":"panel.models.esm.ReactiveESM","id":"(\w+)"', await self.until('"roots"'))
        self.control = parts[-1]  # the inspector's, which takes actions
        await self.event({"name": "document_ready", "values": {"type": "map"}})
        await self.until('"query"')

    async def send(self, kind: str, content: dict) -> None:
        for part in ({"msgid": str(time.monotonic_ns()), "msgtype": kind}, {}, content):
            await self.socket.write_message(json.dumps(part))

    async def event(self, event: dict) -> None:
        await self.send(
            "PATCH-DOC",
            {"events": [{"kind": "MessageSent", "msg_type": "bokeh_event", "msg_data": {"type": "event", **event}}]},
        )

    async def until(self, text: str) -> str:
        while not (
            isinstance(message := await asyncio.wait_for(self.socket.read_message(), 120), str) and text in message
        ):
            assert message is not None, "the server closed the connection"
        return message

    async def edit(self, text: str) -> list[str]:
        """The edits that the page holds afterwards. They arrive behind the new images."""

        def mapping(**entries: object) -> dict:
            return {"type": "map", "entries": list(entries.items())}

        data = mapping(action="edit", values=mapping(text=text))
        await self.event({"name": "data_event", "values": mapping(model={"id": self.control}, data=data)})
        return re.findall(r'edits=([^&"]+)', unquote(await self.until('"query"')))


async def lesson(address: str) -> list[float]:
    students, latencies = [Student() for _ in range(CLIENTS)], []
    for student in students:
        await student.connect(address)

    async def work(seat: int) -> None:
        chance, own = random.Random(seat), []
        start = time.monotonic() + chance.uniform(0, SECONDS_APART)
        for turn in range(EDITS):
            await asyncio.sleep(start + turn * SECONDS_APART - time.monotonic())
            at = chance.randrange(73_500_000, 78_000_000)
            own.append(f"del:chr1:{at}-{at + 100_000}" if turn % 2 else f"ctcf-add:chr1:{at}:-")
            asked = time.perf_counter()
            assert await students[seat].edit(own[-1]) == own, "a visitor saw edits that are not theirs"
            latencies.append(time.perf_counter() - asked)
        students[seat].socket.close()

    await asyncio.gather(*map(work, range(CLIENTS)))
    return latencies


def main() -> None:
    with (
        NamedTemporaryFile("w+") as log,
        served(SERVE, log=log) as (address, process),
        chromium() as browser,
        ThreadPoolExecutor(1) as pool,
    ):

        def megabytes() -> str:
            return f"{psutil.Process(process).memory_info().rss >> 20}"

        page = browser.new_page(viewport={"width": 1440, "height": 900})
        open_epha4(page, address)
        clicks = [time_click(page, name, 2) for name in ("DelB", "DelBs")]
        before, others, peak = megabytes(), pool.submit(asyncio.run, lesson(address)), "0"
        while not others.done():
            page.wait_for_timeout(SECONDS_APART * 1000 - 700)
            clicks.append(time_click(page, ("DelB", "DelBs")[len(clicks) % 2], 2))
            peak = max(peak, megabytes(), key=int)
        latencies = np.array(others.result() + clicks[2:])
        time.sleep(45)
        log.seek(0)
        row = [
            str(len(latencies)),
            *np.percentile(latencies, [50, 95]),
            max(clicks[2:]),
            str(log.read().count("Traceback")),
            f"{before}, {peak}, {megabytes()}",
        ]
    print(
        markdown(
            [
                "Edits",
                "Median (s)",
                "95th percentile (s)",
                "The browser's slowest (s)",
                "Errors",
                "Memory before, during, after (MB)",
            ],
            [row],
            2,
        )
    )


if __name__ == "__main__":
    main()
