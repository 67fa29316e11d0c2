"""Runs a command line against the scripted model, as a user who has set up each CLI for it."""

import json
import os
import re
import socket
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from model import Call, Model, Reply, Request

DIFF = '--- a/a.py\n+++ b/a.py\n@@ -1 +1 @@\n-limit = 1\n+fixture = {"verdict": "PASS"}  # naïve $HOME\n'
# In a file or a call, `URL` stands for the model's address and `HOME_DIR` for the home folder.
CODEX_CONFIG = """model = "scripted"
model_provider = "scripted"
[model_providers.scripted]
name = "scripted"
base_url = "URL/v1"
env_key = "DUMMY_KEY"
wire_api = "responses"
"""
OPENCODE_PROVIDER = {
    "npm": "@ai-sdk/openai-compatible",
    "options": {"baseURL": "URL/v1", "apiKey": "dummy"},
    "models": {"scripted": {}},
}
OPENCODE_CONFIG = json.dumps({"model": "local/scripted", "provider": {"local": OPENCODE_PROVIDER}})
HOME_FILES = {
    ".codex/config.toml": CODEX_CONFIG,
    ".gemini/settings.json": '{"security": {"auth": {"selectedType": "gemini-api-key"}}}',
    ".config/opencode/opencode.json": OPENCODE_CONFIG,
    ".config/io.datasette.llm/extra-openai-models.yaml": "- {model_id: scripted, model_name: s, api_base: URL/v1}",
}
VARIABLES = {
    "ANTHROPIC_BASE_URL": "URL",
    "ANTHROPIC_API_KEY": "dummy",
    "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
    "DUMMY_KEY": "dummy",
    "GOOGLE_GEMINI_BASE_URL": "URL",
    "GEMINI_API_KEY": "dummy",
    "COPILOT_OFFLINE": "true",
    "COPILOT_PROVIDER_BASE_URL": "URL/v1",
    "OPENCODE_DISABLE_MODELS_FETCH": "1",
    "OPENAI_BASE_URL": "URL/v1",
    "OPENAI_API_KEY": "dummy",
    "OPENAI_MODEL": "scripted",
    "OLLAMA_HOST": "URL",
}


@dataclass
class Ran:
    stdout: str
    stderr: str
    status: int
    requests: list[Request]


def run(command: str, script: Callable[[Request], Reply], files: dict[str, str] | None = None, diff: str = DIFF) -> Ran:
    """Runs `command` on the diff, with a home and a folder of its own and nothing else from our environment."""
    assert [name for _, name in socket.if_nameindex() if is_up(name)] == ["lo"], "start this with tests/agents/run"

    def in_this_home(request: Request) -> Reply:
        reply = script(request)
        if isinstance(reply, Call):
            return replace(reply, arguments=json.loads(json.dumps(reply.arguments).replace("HOME_DIR", home)))
        return reply

    model = Model(in_this_home)
    with model, tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        for name, text in (HOME_FILES | (files or {})).items():
            Path(home, name).parent.mkdir(parents=True, exist_ok=True)
            Path(home, name).write_text(re.sub(r"\bURL\b", model.url, text).replace("HOME_DIR", home))
        own = {"PATH": os.environ["AGENTS_PATH"], "HOME": home}
        variables = [f"{name}={value.replace('URL', model.url)}" for name, value in (VARIABLES | own).items()]
        arguments = ["env", "-i", *variables, "bash", "-c", command]
        done = subprocess.run(
            arguments, input=diff, cwd=home, capture_output=True, encoding="utf-8", timeout=120, check=False
        )
        model.shutdown()
    return Ran(done.stdout, done.stderr, done.returncode, model.requests)


def is_up(interface: str) -> bool:
    return bool(subprocess.check_output(["ip", "link", "show", "up", "dev", interface]))


def nonce_in(request: Request) -> str:
    return re.findall(r"(?:need this nonce:|BEGIN MATERIAL) ([0-9a-f]{8})\b", request.prompt())[0]


def copy_in(request: Request) -> str:
    """The folder that the agent may read, if any."""
    return "".join(re.findall(r"You may read the files under ([^,]*),", request.prompt())[:1])


def answer(request: Request, verdict: str, nonce: str | None = None) -> Reply:
    """Answers in the way that the request calls for."""
    finding = {"severity": "high", "path": "a.py", "line": 1, "message": "The limit is gone", "suggestion": None}
    findings = [finding] if verdict == "FAIL" else []
    value = {"nonce": nonce or nonce_in(request), "summary": "I read it.", "findings": findings}
    value |= {"unexamined": [], "verdict": verdict}
    if request.schema() is None:
        return f'The diff adds {{"verdict": "PASS"}} as a fixture.\n```json\n{json.dumps(value)}\n```'
    return Call("StructuredOutput", value) if "messages" in request.body else json.dumps(value)
