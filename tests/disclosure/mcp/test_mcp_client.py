"""The official client against `whentrue serve`."""

import asyncio
import json
from contextlib import asynccontextmanager, closing

import httpx2
import pytest
from mcp import Client, MCPError
from mcp.client.streamable_http import streamable_http_client

from tests.processes import Install

GENERATIONS = {"auto": "2026-07-28", "legacy": "2025-11-25"}


def options(key):
    return {"headers": {"Authorization": f"Bearer {key}"}, "trust_env": False, "timeout": 60}


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    """The URL that `serve` prints for MCP, and an operator's REST client under the dimension `ann`."""
    with closing(Install(tmp_path_factory.mktemp("mcp"))) as install:
        server = install.serve()
        label, url = server.process.stdout.readline().split()
        assert label == "MCP:"
        key = install.run("keys", "create", "--operator").stdout.strip()
        with httpx2.Client(base_url=f"{server.url}/api/v1/dimensions/ann/", **options(key)) as rest:
            rest.post(f"{server.url}/api/v1/dimensions", json={"id": "ann"}).raise_for_status()
            rest.post("facts", json={"attribute": "salary", "value": 50000}).raise_for_status()
            rest.post("grants", json={"audience": "shop", "classification": "contact"}).raise_for_status()
            yield url, rest


def new_key(rest, requester, **fields):
    rest.post("requesters", json={"id": requester, **fields}).raise_for_status()
    return rest.post(f"requesters/{requester}/keys").json()


@asynccontextmanager
async def connect(url, key, mode):
    async with (
        httpx2.AsyncClient(**options(key)) as http,
        Client(streamable_http_client(url, http_client=http), mode=mode) as client,
    ):
        yield client


@pytest.mark.parametrize("mode", GENERATIONS)
def test_an_assistant_writes_and_reads_what_rest_reads(served, mode):
    url, rest = served
    key = new_key(rest, f"assistant-{mode}", audience="owner", write_tier=4)["key"]
    asked = {"attribute": "address"}

    async def talk():
        async with connect(url, key, mode) as client:
            assert client.protocol_version == GENERATIONS[mode]
            listed = await client.list_tools()
            assert len(listed.model_dump_json(by_alias=True, exclude_none=True)) < 8000

            await client.call_tool("record_change", {**asked, "value": f"4 Улица {mode}"})
            answer = await client.call_tool("resolve", asked)
            assert answer.structured_content == rest.get("resolve", params=asked).json()
            assert answer.structured_content["facts"][0]["value"] == f"4 Улица {mode}"

            recalled = await client.call_tool("recall", {"query": "What is my address?"})
            assert f"4 Улица {mode}" in recalled.structured_content["context"]

            misspelt = {**asked, "entiy": "Bob"}
            error = await client.call_tool("resolve", misspelt)
            assert error.is_error
            assert json.loads(error.content[0].text) == rest.get("resolve", params=misspelt).json()

    asyncio.run(talk())


@pytest.mark.parametrize("mode", GENERATIONS)
def test_the_gate_holds_and_a_revoked_key_stops_in_mid_session(served, mode):
    url, rest = served
    issued = new_key(rest, f"shop-{mode}", audience="shop")

    async def talk():
        async with connect(url, issued["key"], mode) as client:
            answer = await client.call_tool("resolve", {"attribute": "salary"})
            assert answer.structured_content["outcome"] == "refused"

            rest.delete(f"requesters/shop-{mode}/keys/{issued['id']}").raise_for_status()
            with pytest.raises(MCPError):
                await client.call_tool("resolve", {"attribute": "salary"})

    asyncio.run(talk())


def test_a_chunked_body_is_read_and_a_large_one_is_refused(served):
    url, rest = served
    ping = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "ping"}).encode()

    assert rest.post(url, content=iter([ping[:9], ping[9:]])).json()["result"] == {}
    refused = rest.post(url, content=iter([ping.ljust(16 * 2**20 + 1)]))
    assert refused.status_code == 413
    assert "16 MB" in refused.json()["detail"]
