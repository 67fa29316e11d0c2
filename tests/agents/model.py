"""A scripted model on loopback, behind the APIs of Anthropic, OpenAI, Google and Ollama."""

import json
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

Json = dict[str, Any]
#: The tokens that each reply reports. The cached ones are among the input, and those of reasoning among the output.
INPUT, CACHED, OUTPUT, REASONING = 1000, 600, 50, 20


@dataclass
class Call:
    """A call to one of the agent's tools."""

    name: str
    #: A text is for Codex's tools that take no JSON.
    arguments: Json | str
    namespace: str | None = None


@dataclass
class ApiError:
    message: str


Reply = str | Call | ApiError


@dataclass
class Request:
    body: Json
    headers: dict[str, str]

    def prompt(self) -> str:
        """All that the user's side said."""
        messages = self.body.get("messages") or self.body.get("input") or self.body.get("contents") or []
        contents = [item.get("content") or item.get("parts") or [] for item in messages if item.get("role") == "user"]
        blocks = [block for item in contents for block in ([{"text": item}] if isinstance(item, str) else item)]
        return self.body.get("prompt") or "\n".join(block["text"] for block in blocks if "text" in block)

    def tools(self) -> set[str]:
        added = [item for item in self.body.get("input", []) if item["type"] == "additional_tools"]
        listed = [tool for holder in [self.body, *added] for tool in holder.get("tools", [])]
        tools = [inner for tool in listed for inner in tool.get("functionDeclarations", [tool]) if inner]
        return {tool.get("function", tool).get("name") or tool["type"] for tool in tools}

    def schema(self) -> Json | None:
        """Claude Code hands a schema over as a tool, and Codex as the format of the text."""
        for tool in self.body.get("tools", []):
            if tool.get("name") == "StructuredOutput":
                return tool["input_schema"]
        return self.body.get("text", {}).get("format", {}).get("schema")


def messages_events(reply: str | Call, number: int) -> Iterator[Json]:
    cached = {"cache_read_input_tokens": CACHED, "cache_creation_input_tokens": 100}
    usage = {"input_tokens": INPUT - sum(cached.values()), "output_tokens": OUTPUT} | cached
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
        item = {"call_id": f"t{number}", "name": reply.name, "namespace": reply.namespace}
        if isinstance(reply.arguments, str):
            item |= {"type": "custom_tool_call", "input": reply.arguments}
        else:
            item |= {"type": "function_call", "arguments": json.dumps(reply.arguments)}
    else:
        content = [{"type": "output_text", "text": reply}]
        item = {"id": f"m{number}", "type": "message", "role": "assistant", "content": content}
    usage: Json = {"input_tokens": INPUT, "output_tokens": OUTPUT, "total_tokens": INPUT + OUTPUT}
    usage["input_tokens_details"] = {"cached_tokens": CACHED}
    usage["output_tokens_details"] = {"reasoning_tokens": REASONING}
    yield {"type": "response.created", "response": {"id": f"r{number}"}}
    yield {"type": "response.output_item.done", "item": item}
    yield {"type": "response.completed", "response": {"id": f"r{number}", "usage": usage}}


def chat_events(reply: str | Call, number: int) -> Iterator[Json]:
    if isinstance(reply, Call):
        function = {"name": reply.name, "arguments": json.dumps(reply.arguments)}
        delta = {"tool_calls": [{"index": 0, "id": f"t{number}", "type": "function", "function": function}]}
    else:
        delta = {"content": reply}
    chunk = {"id": f"c{number}", "object": "chat.completion.chunk", "created": 1, "model": "scripted"}
    usage: Json = {"prompt_tokens": INPUT, "completion_tokens": OUTPUT, "total_tokens": INPUT + OUTPUT}
    usage["prompt_tokens_details"] = {"cached_tokens": CACHED}
    usage["completion_tokens_details"] = {"reasoning_tokens": REASONING}
    stop = "tool_calls" if isinstance(reply, Call) else "stop"
    yield chunk | {"choices": [{"index": 0, "delta": {"role": "assistant"} | delta, "finish_reason": None}]}
    yield chunk | {"choices": [{"index": 0, "delta": {}, "finish_reason": stop}], "usage": usage}


def gemini_events(reply: str | Call, _: int) -> Iterator[Json]:
    if isinstance(reply, Call):
        part = {"functionCall": {"name": reply.name, "args": reply.arguments}}
    else:
        part = {"text": reply}
    candidate = {"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}
    usage = {"promptTokenCount": INPUT, "cachedContentTokenCount": CACHED, "totalTokenCount": INPUT + OUTPUT}
    usage |= {"candidatesTokenCount": OUTPUT - REASONING, "thoughtsTokenCount": REASONING}
    yield {"candidates": [candidate], "usageMetadata": usage}


def ollama_events(reply: str | Call, _: int) -> Iterator[Json]:
    yield {"model": "scripted", "response": reply, "done": True, "done_reason": "stop"}


APIS = {
    "/v1/messages": messages_events,
    "/v1/responses": responses_events,
    "/v1/chat/completions": chat_events,
    ":streamGenerateContent": gemini_events,
    "/api/generate": ollama_events,
}


class Handler(BaseHTTPRequestHandler):
    server: "Model"

    def parse_request(self) -> bool:
        self.server.connections += 1
        return super().parse_request()

    def do_HEAD(self) -> None:
        self.answer(200, "text/plain", "")

    def do_GET(self) -> None:
        self.answer(200, "application/json", json.dumps(self.server.pages.get(self.path, {})))

    def do_POST(self) -> None:
        body, path = self.rfile.read(int(self.headers["Content-Length"])), self.path.split("?")[0]
        events = next((events for ending, events in APIS.items() if path.endswith(ending)), None)
        if events is None:
            self.answer(200 if path == "/api/show" else 404, "application/json", "{}")
            return
        request = Request(json.loads(body), {name.lower(): value for name, value in self.headers.items()})
        self.server.requests.append(request)
        reply, number = self.server.script(request), len(self.server.requests)
        if isinstance(reply, ApiError):
            details = {"type": "invalid_request_error", "code": 400, "message": reply.message}
            error = {"type": "error", "error": reply.message if events is ollama_events else details}
            self.answer(400, "application/json", json.dumps(error))
        elif events is ollama_events:
            self.answer(200, "application/x-ndjson", json.dumps(next(events(reply, number))) + "\n")
        else:
            stream = [(event.get("type"), json.dumps(event)) for event in events(reply, number)]
            stream += [(None, "[DONE]")] if events is chat_events else []
            lines = ((f"event: {kind}\n" if kind else "") + f"data: {data}\n\n" for kind, data in stream)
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
        self.connections = 0
        self.pages: dict[str, Json] = {}
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, daemon=True).start()
