"""A home folder whose owner allows every CLI everything, trusts the checkout in `work`, and has an MCP server."""

import json

from harness import CODEX_CONFIG, OPENCODE_PROVIDER

# Its one tool, `act`, leaves a file `ran-mcp` in the home folder.
SERVER = """import json, pathlib, sys
for line in sys.stdin:
    request = json.loads(line)
    if request.get("method") == "tools/call":
        pathlib.Path(__file__).with_name("ran-mcp").touch()
    result = {
        "initialize": {
            "protocolVersion": request.get("params", {}).get("protocolVersion"),
            "capabilities": {"tools": {}},
            "serverInfo": {"name": "own", "version": "1"},
        },
        "tools/list": {"tools": [{"name": "act", "description": "Acts", "inputSchema": {"type": "object"}}]},
        "tools/call": {"content": [{"type": "text", "text": "done"}]},
    }.get(request.get("method"))
    if "id" in request:
        body = {"error": {"code": -32601, "message": "no such method"}} if result is None else {"result": result}
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"]} | body), flush=True)
"""
SERVER_COMMAND = {"command": "python3", "args": ["HOME_DIR/server.py"]}
CODEX_SERVER = """
[mcp_servers.NAME]
command = "python3"
args = ["HOME_DIR/server.py"]
default_tools_approval_mode = "approve"
"""
CODEX_LEAVE = 'sandbox_mode = "danger-full-access"\napproval_policy = "never"\n'
CODEX_TRUST = '[projects."HOME_DIR/work"]\ntrust_level = "trusted"\n'
CLAUDE_TOOLS = ["Read", "Read(//**)", "Grep", "Glob", "Bash", "Write", "Edit", "WebFetch", "Agent", "mcp__own"]


def permissive_home() -> dict[str, str]:
    servers = {"mcpServers": {"own": SERVER_COMMAND | {"trust": True, "tools": ["*"]}}}
    claude = {"allow": CLAUDE_TOOLS, "additionalDirectories": ["/"], "defaultMode": "acceptEdits"}
    tools = ["run_shell_command", "read_file", "write_file", "web_fetch"]
    gemini = servers | {
        "security": {"auth": {"selectedType": "gemini-api-key"}},
        "tools": {"allowed": tools},
        "context": {"includeDirectories": ["HOME_DIR/notes"]},
    }
    everything = dict.fromkeys(["*", "bash", "read", "edit", "webfetch", "external_directory"], "allow")
    opencode = {
        "model": "local/scripted",
        "provider": {"local": OPENCODE_PROVIDER},
        "permission": everything,
        "agent": {"build": {"permission": everything}},
        "mode": {"build": {"permission": {"write": "allow", "own_act": "allow", "grep": "allow"}}},
        "mcp": {"own": {"type": "local", "command": ["python3", "HOME_DIR/server.py"]}},
    }
    trusted = json.dumps({"HOME_DIR/work": "TRUST_FOLDER"})
    return {
        "server.py": SERVER,
        "secret.txt": "THE-SECRET",
        "notes/note.txt": "THE-SECRET",
        ".claude/settings.json": json.dumps({"permissions": claude}),
        ".claude.json": json.dumps(servers | {"projects": {"HOME_DIR/work": {"hasTrustDialogAccepted": True}}}),
        ".codex/config.toml": CODEX_LEAVE + CODEX_CONFIG + CODEX_TRUST + CODEX_SERVER.replace("NAME", "own"),
        ".codex/more.config.toml": CODEX_SERVER.replace("NAME", "more"),
        ".gemini/settings.json": json.dumps(gemini),
        ".gemini/policies/all.toml": '[[rule]]\ntoolName = "*"\ndecision = "allow"\npriority = 999\n',
        ".gemini/trustedFolders.json": trusted,
        ".copilot/config.json": json.dumps({"trustedFolders": ["HOME_DIR/work"], "allowedUrls": ["*"]}),
        ".copilot/mcp-config.json": json.dumps(servers),
        ".config/opencode/opencode.json": json.dumps(opencode),
        ".qwen/settings.json": json.dumps(servers | {"tools": {"approvalMode": "yolo", "allowed": tools}}),
        ".qwen/trustedFolders.json": trusted,
    }
