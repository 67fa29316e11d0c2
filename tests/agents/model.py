"""A scripted model behind Anthropic's Messages API and OpenAI's Responses API, on loopback."""

import json
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

Json = dict[str, Any]


@dataclass
class Call:
    """A call to one of the agent's tools."""

    name: str
    arguments: Json


@dataclass
class ApiError:
    message: str


Reply = str | Call | ApiError


@dataclass
class Request:
    body: Json

    def texts(self, role: str) -> list[str]:
        messages = self.body.get("messages") or self.body["input"]
        contents = [message["content"] for message in messages if message.get("role") == role]
        blocks = [block for item in contents for block in ([{"text": item}] if isinstance(item, str) else item)]
        return [block["text"] for block in blocks if "text" in block]

    def prompt(self) -> str:
        return "\n".join(self.texts("user"))

    def schema(self) -> Json | None:
        """Claude Code hands a schema over as a tool, and Codex as the format of the text."""
        for tool in self.body.get("tools", []):
            if tool.get("name") == "StructuredOutput":
                return tool["input_schema"]
        return self.body.get("text", {}).get("format", {}).get("schema")


def messages_events(reply: str | Call, number: int) -> Iterator[Json]:
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {"id": f"m{number}", "type": "message", "role": "assistant", "model": "scripted", "content": []}
    if isinstance(reply, Call):
        block = {"type": "tool_use", "id": f"t{number}", "name": reply.name, "input": {}}
        delta, stop = {"type": "input_json_delta", "partial_json": json.dumps(reply.arguments)}, "tool_use"
    else:
        block = {"type": "text", "text": ""}
        delta, stop = {"type": "text_delta", "text": reply}, "end_turn"
    yield {"type": "message_start", "message": message | {"usage": usage}}
    yield {"type": "content_block_start", "index": 0, "content_block": block}
    yield {"type": "content_block_delta", "index": 0, "delta": delta}
    yield {"type": "content_block_stop", "index": 0}
    yield {"type": "message_delta", "delta": {"stop_reason": stop}, "usage": usage}
    yield {"type": "message_stop"}


def responses_events(reply: str | Call, number: int) -> Iterator[Json]:
    if isinstance(reply, Call):
        arguments = json.dumps(reply.arguments)
        item = {"type": "function_call", "call_id": f"t{number}", "name": reply.name, "arguments": arguments}
    else:
        content = [{"type": "output_text", "text": reply}]
        item = {"id": f"m{number}", "type": "message", "role": "assistant", "content": content}
    usage = {"input_tokens": 1, "output_tokens": 1, "total_tokens": 2}
    yield {"type": "response.created", "response": {"id": f"r{number}"}}
    yield {"type": "response.output_item.done", "item": item}
    yield {"type": "response.completed", "response": {"id": f"r{number}", "usage": usage}}


class Handler(BaseHTTPRequestHandler):
    server: "Model"

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers["Content-Length"]))
        apis = {"/v1/messages": messages_events, "/v1/responses": responses_events}
        events = apis.get(self.path.split("?")[0])
        if events is None:
            self.send_error(404)
            return
        request = Request(json.loads(body))
        self.server.requests.append(request)
        reply = self.server.script(request)
        if isinstance(reply, ApiError):
            error = {"type": "error", "error": {"type": "invalid_request_error", "message": reply.message}}
            self.answer(400, "application/json", json.dumps(error))
        else:
            stream = events(reply, len(self.server.requests))
            lines = (f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in stream)
            self.answer(200, "text/event-stream", "".join(lines))

    def answer(self, status: int, content_type: str, text: str) -> None:
        self.send_response(status)
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Length", str(len(text.encode())))
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, format: str, *args: object) -> None:
        """Keeps the tests' output clear."""


class Model(ThreadingHTTPServer):
    """Answers each request as `script` says, and keeps the requests."""

    def __init__(self, script: Callable[[Request], Reply]) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.script = script
        self.requests: list[Request] = []
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, daemon=True).start()
