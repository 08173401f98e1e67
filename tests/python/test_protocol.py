"""Two clients written from docs/protocol.md play a match on a real server."""

import asyncio
import json
import select
import subprocess

import jsonschema
import pytest
from conftest import RUNTIME, schema, studio
from player import play

YARD = {"name": "Yard", "width": 16, "height": 10, "terrain": ["." * 16] * 10}
PRIZE = {"xp": 30, "silver": 7}
OVERRIDES = {
    "team_size": 1,
    "warm_up.time": 0,
    "win": {"type": "reach", "count": 1, "of": "kills"},
    **{f"prizes.winners.{currency}": amount for currency, amount in PRIZE.items()},
}


@pytest.fixture
def url(starter, tmp_path):
    studio("put", starter, "map", "-", given=json.dumps(YARD))
    studio("add-arena", starter, "--map", "Yard", "--mode", "Team Deathmatch", "--name", "Duel", "--place")
    duel = studio("get", starter, "arena", "Duel") | {"overrides": OVERRIDES}
    studio("put", starter, "arena", "-", given=json.dumps(duel))
    bundle = tmp_path / "game.arenapack"
    studio("publish", starter, "--out", bundle)

    command = [RUNTIME, "serve", bundle, "--players", tmp_path / "players.sqlite", "--listen", "127.0.0.1:0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert select.select([server.stdout], [], [], 30)[0], "the server never said that it was listening"
            yield json.loads(server.stdout.readline())["url"]
        finally:
            server.terminate()
            try:
                server.wait(10)
            finally:
                server.kill()


def test_two_clients_play_to_a_kill(url):
    messages = []

    def tap(kind, message):
        # A copy, because the client goes on to change the bodies that a frame brings.
        messages.append((kind, json.loads(json.dumps(message))))

    async def duel():
        # Bob holds his fire: two who play alike fall on the same tick, and draw.
        both = asyncio.gather(play(url, "Ada", "Duel", tap=tap), play(url, "Bob", "Duel", attacks=False, tap=tap))
        return await asyncio.wait_for(both, 30)

    ada, bob = asyncio.run(duel())

    result = ada.result
    assert bob.result == result
    players = {player["name"]: player for player in result["players"]}
    assert {name: (p["kills"], p["deaths"]) for name, p in players.items()} == {"Ada": (1, 0), "Bob": (0, 1)}
    assert (result["ended_by"], result["winner"]) == ("objective", players["Ada"]["side"])
    happenings = [each for _, message in messages for each in message.get("change", {}).get("happenings", [])]
    assert [each["message"] for each in happenings if each["kind"] == "kill"] == [["feed", "Ada defeated Bob"]] * 2

    assert {currency: ada.character[currency] for currency in PRIZE} == PRIZE
    assert {currency: bob.character[currency] for currency in PRIZE} == dict.fromkeys(PRIZE, 0)

    for name, view in ("Ada", ada.view), ("Bob", bob.view):
        sides = {side["id"]: side["name"] for side in view["sides"]}
        seen = {player["name"]: player | {"side": sides[player["side"]]} for player in view["players"]}
        assert {who: {key: player[key] for key in players[who]} for who, player in seen.items()} == players
        assert sides[view["phase"]["over"]["winner"]] == result["winner"]
        assert view["tick"] == result["ticks"]
        assert view["own"]["player"] == seen[name]["id"]
    assert [body["name"] for body in ada.view["bodies"]] == ["Ada"]
    assert bob.view["own"]["health"]["now"] == 0

    schemas = {kind: schema(f"protocol/{kind}") for kind in ("opening", "request", "notice")}
    validators = {kind: jsonschema.validators.validator_for(each)(each) for kind, each in schemas.items()}
    assert {kind for kind, _ in messages} == set(validators)
    for kind, message in messages:
        validators[kind].validate(message)
