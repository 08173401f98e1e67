import asyncio
import json

from conftest import STUDIO, studio
from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client


def with_an_agent(arguments, work):
    async def connect():
        server = StdioServerParameters(command=STUDIO, args=["agent", *map(str, arguments)])
        async with stdio_client(server) as streams, ClientSession(*streams) as session:
            await session.initialize()

            async def call(tool, refused=False, **given):
                result = await session.call_tool(tool, given)
                assert bool(result.is_error) == refused, result.content[0].text
                return result.structured_content

            await work(session, call)

    asyncio.run(connect())


def test_it_builds_a_siege_from_an_empty_project_plays_it_and_undoes_a_save(tmp_path):
    project = tmp_path / "p.arena"
    studio("new", project, "--empty")

    async def work(session, call):
        assert all(tool.description for tool in (await session.list_tools()).tools)
        needs = (await call("describe_modes", mode="siege"))["modes"][0]["needs"]
        assert "Blue needs a Core" in [row["message"] for row in needs]
        await call("new_map", name="Valley", width=60, height=21, dry_run=False)
        await call("paint", map="Valley", shapes=[{"terrain": "#", "from": [28, 1], "to": [31, 6]}], dry_run=False)
        arena = [{"kind": "arena", "record": {"name": "War", "map": "valley", "mode": "Siege"}}]
        assert {"arena": "War", "type": "core", "team": 2} in (await call("save", records=arena))["unplaced"]
        assert (await call("list", kind="arena"))["records"] == []
        await call("save", records=arena, dry_run=False)

        markers = []
        for team, x, way in [(1, 2.5, 1), (2, 57.5, -1)]:
            markers += [
                {"type": "spawn", "team": team, "at": [x, 4.5]},
                {"type": "tower", "team": team, "at": [x + 16 * way, 13.5], "name": f"Gate {team}"},
                {"type": "core", "team": team, "at": [x + 3 * way, 10.5], "settings": {"protected_by": f"Gate {team}"}},
                {"type": "spawner", "team": team, "at": [x + 7 * way, 10.5], "lane": [[x + 48 * way, 10.5]]},
            ]
        await call("place_markers", map="Valley", markers=markers, dry_run=False)
        assert (await call("check"))["arenas"][0]["ready"]
        seen = await session.call_tool("see_map", {"map": "Valley"})
        assert seen.content[1].mime_type == "image/png" and seen.structured_content["rows"][1][28:32] == "####"
        assert (await call("playtest", arena="War"))["events"]["structure-destroyed"] > 0
        assert (await call("lab", arena="War", matches=2))["matches"] == 2
        assert (await call("publish", dry_run=False))["arenas"] == ["War"]

        before = await call("read_arena", name="War")
        changed = before["record"] | {"name": "Skirmish", "overrides": {"team_size": 2}}
        saves = [{"kind": "arena", "record": changed, "replaces": "War"}, {"kind": "item", "record": {"name": "Club"}}]
        saved = await call("save", records=saves, dry_run=False)
        assert saved["changes"][0]["fields"][1] == {"field": "overrides.team_size", "before": None, "after": 2}
        await call("save", records=saved["undo"], dry_run=False)
        assert await call("read_arena", name="War") == before and len(before["markers"]) == 8
        await call("read", refused=True, kind="item", name="Club")

    with_an_agent([project, "--allow-write"], work)


def test_impossible_values_a_change_of_mode_and_stale_saves_are_refused_whole(starter):
    async def work(_, call):
        siege = (await call("read", kind="arena", name="Three Rivers Siege"))["record"]
        club = {"kind": "item", "record": {"name": "Club"}}
        for change, field in [({"mode": "Control"}, "mode"), ({"overrides": {"mechanics.recall.channel": 45}}, "channel")]:
            saves = [club, {"kind": "arena", "record": siege | change}]
            assert (await call("save", refused=True, records=saves, dry_run=False))["field"].endswith(field)
        studio("put", starter, "arena", "-", given=json.dumps(siege | {"overrides": {"team_size": 3}}))
        stale = await call("save", refused=True, records=[club, {"kind": "arena", "record": siege}], dry_run=False)
        assert "another program has just changed" in stale["error"]
        await call("read", refused=True, kind="item", name="Club")

    with_an_agent([starter, "--allow-write"], work)


def test_without_allow_write_it_only_reads(starter):
    async def work(_, call):
        assert not (await call("new_map", name="Mine", width=9, height=9))["saved"]
        assert "--allow-write" in (await call("new_map", refused=True, name="Mine", width=9, height=9, dry_run=False))["error"]
        await call("publish", refused=True, dry_run=False)

    before = starter.read_bytes()
    with_an_agent([starter], work)
    assert starter.read_bytes() == before and [file.name for file in starter.parent.iterdir()] == ["p.arena"]
