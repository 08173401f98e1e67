"""A player written from docs/protocol.md alone. It walks straight at the nearest enemy, so it wants an open map.

    python player.py URL NAME ARENA

A name belongs to its first token, so set PLAYER_TOKEN (16 or more random characters) to use a name more than once.
"""

import asyncio
import json
import math
import os
import secrets
import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from websockets.asyncio.client import connect

Json = dict[str, Any]
Tap = Callable[[str, Json], None]
VIEW_LISTS = ("sides", "players", "shapes", "badges")
OWN_LISTS = ("abilities", "quick_slots", "menus")
REACH = 1.0  # Cells: near enough for fists, and so for any weapon.


@dataclass
class Outcome:
    result: Json
    character: Json
    view: Json


def follow(old: list[Json], runs: list[Any]) -> list[Json]:
    new: list[Json] = []
    for run in runs:
        new += old[run[0] : run[0] + run[1]] if isinstance(run, list) else [run]
    return new


def merge(part: Json, fields: Json, lists: tuple[str, ...]) -> Json:
    return part | {key: follow(part.get(key, []), value) if key in lists else value for key, value in fields.items()}


def apply(view: Json, change: Json) -> Json:
    view = merge(view, change.get("view", {}), VIEW_LISTS)
    if "bodies" in change:
        view["bodies"] = follow(view.get("bodies", []), change["bodies"])
    bodies = {body["id"]: body for body in view["bodies"]}
    for body, hundredths in change.get("motion", []):
        x, y, facing_x, facing_y, health, shield, height = (number / 100 for number in hundredths)
        bodies[body].update(at=[x, y], facing=[facing_x, facing_y], health=health, shield=shield, height=height)
    if "own" in change:  # Missing means unchanged, and null means gone.
        view["own"] = None if change["own"] is None else merge(view.get("own") or {}, change["own"], OWN_LISTS)
    return view


def decide(view: Json, attacks: bool) -> Json:
    """The fields of the next input. With none, the fighter stands still."""
    player = next((p for p in view["players"] if view["own"] and p["id"] == view["own"]["player"]), None)
    me = next((body for body in view["bodies"] if player and body["id"] == player["body"]), None)
    if me is None:
        return {}
    enemies = [body["at"] for body in view["bodies"] if body["side"] != me["side"]]
    # Enemies out of sight are not in the view, and the middle is where two who are looking will meet.
    goal = min(enemies, key=lambda at: math.dist(at, me["at"]), default=[side / 2 for side in view["size"]])
    aim = [goal[0] - me["at"][0], goal[1] - me["at"][1]]
    movement = aim if math.hypot(*aim) > REACH else [0, 0]
    return {"movement": movement, "aim": aim, "buttons": {"attack": attacks and bool(enemies)}}


async def play(url: str, name: str, arena: str, attacks: bool = True, tap: Tap = lambda *_: None) -> Outcome:
    """Plays one match. `tap` is shown every message, with its kind: opening, request or notice."""
    async with connect(url, proxy=None) as socket:

        async def send(kind: str, message: Json) -> None:
            tap(kind, message)
            await socket.send(json.dumps(message))

        token = os.environ.get("PLAYER_TOKEN") or secrets.token_hex(16)
        await send("opening", {"type": "hello", "protocol": 1, "name": name, "token": token})
        await send("request", {"type": "queue", "name": arena})
        view: Json = {}
        result: Json | None = None
        seq = 0
        async for text in socket:
            notice = json.loads(text)
            tap("notice", notice)
            match notice["type"]:  # Other types are passed over, as a later server may add some.
                case "match":
                    view = {}
                case "frame":
                    view = apply(view, notice["change"])
                    seq += 1  # One input for each frame keeps to the server's pace without a clock.
                    await send("request", {"type": "input", "seq": seq} | decide(view, attacks))
                case "result":
                    result = notice["result"]
                case "character" if result is not None:  # The one after the result has the prize in it.
                    return Outcome(result, notice["character"], view)
                case "refused" | "goodbye":
                    raise RuntimeError(f"{notice['type']}: {notice['reason']}")
    raise RuntimeError("The server closed the connection before the match was over")


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit("Usage: python player.py URL NAME ARENA")
    outcome = asyncio.run(play(sys.argv[1], sys.argv[2], sys.argv[3]))
    print(json.dumps({"result": outcome.result, "character": outcome.character}, indent=2))
