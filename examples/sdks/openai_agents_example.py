"""Both gates in OpenAI's Agents SDK for Python, over plain HTTP. Put your own model in place of the scripted one.

    pip install openai-agents
    PROOFGATE_URL=http://127.0.0.1:7433 PROOFGATE_TOKEN=... python openai_agents_example.py
"""

import asyncio
import json
import os
import subprocess
import tempfile
import urllib.request
from pathlib import Path

from agents import Agent, Model, ModelResponse, Runner, Usage, function_tool, set_tracing_disabled
from openai.types.responses import ResponseFunctionToolCall, ResponseOutputMessage, ResponseOutputText

URL = os.environ["PROOFGATE_URL"]
TOKEN = os.environ["PROOFGATE_TOKEN"]
MAX_BLOCKS = 2
SHOP = Path(tempfile.mkdtemp(prefix="shop-"))


def call(method, path, body=None):
    data = None if body is None else json.dumps(body).encode()
    request = urllib.request.Request(URL + path, data, {"content-type": "application/json"} if data else {}, method=method)
    request.add_unredirected_header("authorization", f"Bearer {TOKEN}")
    with urllib.request.urlopen(request, timeout=40) as reply:
        return json.loads(reply.read() or "null")


def refusal_of(session, task, asked):
    """Why the call must not run, or None. Only a fresh approval lets it run."""
    arguments = json.loads(asked.arguments)
    command = arguments.get("command")
    need = {"kind": "command.execute", "match": command} if command else {"kind": "tool.call", "match": asked.name}
    request = {"toolName": asked.name, "summary": asked.name, "input": arguments, "requirements": [need]}
    body = {
        # The same id finds the same gate, so a resumed run does not ask twice.
        "toolExecutionId": asked.call_id,
        "request": {**request, "command": command} if command else request,
        "context": [{"role": "user", "text": task}],
    }
    try:
        gate = call("POST", f"/v1/sessions/{session}/gates", body)
        while gate["state"] == "open":
            gate = call("GET", f"/v1/gates/{gate['id']}?wait=1")
        if gate["state"] != "approved":
            return f"Its gate was {gate['state']}. {gate['resolution']['reason'] or ''}"
        return None if call("POST", f"/v1/gates/{gate['id']}/recheck")["fresh"] else "Its approval no longer holds."
    except OSError as error:
        return f"Proofgate could not approve it: {error}"


async def run_gated(agent, task):
    session = call("POST", "/v1/sessions", {"profile": "default"})["id"]
    try:
        items = [{"role": "user", "content": task}]
        for blocks in range(MAX_BLOCKS + 1):
            result = await Runner.run(agent, items)
            while result.interruptions:
                state = result.to_state()
                for asked in result.interruptions:
                    refusal = await asyncio.to_thread(refusal_of, session, task, asked)
                    if refusal is None:
                        state.approve(asked)
                    else:
                        # These first words tell the verdict that the call never ran.
                        state.reject(asked, rejection_message=f"This call did not run. {refusal}")
                result = await Runner.run(agent, state)
            items = result.to_input_list()
            verdict = call("POST", f"/false-green?policy=coding&session={session}", items)
            print(verdict["verdict"], *(violation["evidence"] for violation in verdict["violations"]))
            if verdict["verdict"] == "PASS" or blocks == MAX_BLOCKS:
                return result
            # These first words tell the verdict that the turn goes on.
            remedies = [f"- {found['evidence']} {found['remedy']}" for found in verdict["violations"]]
            items.append({"role": "user", "content": "\n".join(["Proofgate: this turn does not back what you claimed.", *remedies])})
    finally:
        # Ending the session cancels a gate that is still open, as after Ctrl-C.
        call("DELETE", f"/v1/sessions/{session}")


@function_tool(needs_approval=True)
def write_file(path: str, content: str) -> str:
    """Writes a file."""
    (SHOP / path).write_text(content)
    return "Written."


@function_tool(needs_approval=True)
def run_command(command: str) -> dict:
    """Runs a shell command."""
    done = subprocess.run(command, shell=True, cwd=SHOP, capture_output=True, text=True)
    return {"exit_code": done.returncode, "stdout": done.stdout, "stderr": done.stderr}


class ScriptedModel(Model):
    """It claims too early, and runs the tests once it is sent back."""

    steps = [
        ("write_file", {"path": "cart.py", "content": "def total(a, b):\n    return a + b\n"}),
        "All tests pass.",
        ("run_command", {"command": "python3 -m unittest"}),
        "All tests pass.",
    ]

    async def get_response(self, *_, **__):
        step = self.steps.pop(0) if self.steps else "I could not run the tests."
        id = f"step_{len(self.steps)}"
        if isinstance(step, str):
            text = ResponseOutputText(type="output_text", text=step, annotations=[])
            item = ResponseOutputMessage(id=id, type="message", role="assistant", status="completed", content=[text])
        else:
            item = ResponseFunctionToolCall(type="function_call", call_id=id, name=step[0], arguments=json.dumps(step[1]))
        return ModelResponse(output=[item], usage=Usage(), response_id=None)

    def stream_response(self, *_, **__):
        raise NotImplementedError


TEST = """import unittest
from cart import total

class Cart(unittest.TestCase):
    def test_adds(self):
        self.assertEqual(total(1, 2), 3)
"""

if __name__ == "__main__":
    set_tracing_disabled(True)
    (SHOP / "test_cart.py").write_text(TEST)
    coder = Agent(name="coder", model=ScriptedModel(), tools=[write_file, run_command])
    print(asyncio.run(run_gated(coder, "Write total() in cart.py.")).final_output)
