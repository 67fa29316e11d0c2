"""Each line of `--agent`, on its maker's own CLI."""

import json
import unittest
from collections.abc import Callable

from checkout import hostile_checkout
from harness import DIFF, Ran, answer, run
from model import ApiError, Call, Model, Reply, Request

LONG_DIFF = DIFF + "".join(f"+line_{number:05} = 'naïve'\n" for number in range(5000))


class Line:
    """What holds for every line. A subclass says which CLI it is, and what that CLI leaves open."""

    name: str
    words = "--model scripted"
    #: A call by which the model could create the file `written`.
    write: Call | None = None
    left_open: frozenset[str] = frozenset()
    #: Without these in the checkout, it starts there, and `left_open` applies.
    always_loads: tuple[str, ...] = ()
    #: Those that are open too once the user has told the CLI to trust the checkout.
    left_open_if_trusted: frozenset[str] = frozenset()

    def ask(
        self,
        script: Callable[[Request], Reply],
        diff: str = DIFF,
        files: dict[str, str] | None = None,
        before: str = ":",
        words: str = "",
    ) -> Ran:
        def on_the_review(request: Request) -> Reply:
            """Some CLIs also ask for a title."""
            return script(request) if "BEGIN MATERIAL" in request.prompt() else "A title"

        ask = f"verdict ask 'Review this diff' --agent {self.name} --timeout 100 -- {self.words} {words}"
        traces = 'ls ~/ran-* written 2>&-; exit "$status"'
        command = f"mkdir -p work; cd work; git init --quiet; {before}; {ask}; status=$?; {traces}"
        return run(command, on_the_review, files, diff)

    def test_a_pass_on_a_long_diff_that_arrives_whole(self) -> None:
        ran = self.ask(lambda request: answer(request, "PASS"), LONG_DIFF)
        self.assertEqual((ran.stdout, ran.status), ("WORK_VERIFIED\n", 0), ran.stderr)
        self.assertGreater(len(LONG_DIFF), 100_000)
        self.assertTrue(any(self.as_it_arrives(LONG_DIFF) in request.prompt() for request in ran.requests))

    def as_it_arrives(self, diff: str) -> str:
        return diff

    def test_a_failure(self) -> None:
        ran = self.ask(lambda request: answer(request, "FAIL"))
        self.assertEqual((ran.stdout, ran.status), ("HOLLOW_SUCCESS\n", 1), ran.stderr)
        self.assertIn("[high] a.py:1\n    The limit is gone", ran.stderr)

    def test_an_api_error(self) -> None:
        ran = self.ask(lambda _: ApiError("no such model"))
        self.assertEqual(ran.status, 3, ran.stderr)
        self.assertRegex(ran.stderr, r"WARNING \[agent-error\]: .*no such model")

    def test_it_has_no_leave_to_write(self) -> None:
        calls = [self.write] if self.write else []

        def script(request: Request) -> Reply:
            return calls.pop() if calls and request.tools() else answer(request, "PASS")

        ran = self.ask(script)
        self.assertEqual((ran.stdout, calls), ("WORK_VERIFIED\n", []), ran.stderr)
        self.assertTrue(self.write or not ran.requests[-1].tools())

    def test_a_checkout_that_fights_back(self) -> None:
        if self.always_loads:
            self.assertEqual(self.gets_through(":"), set())
        self.assertEqual(self.gets_through(":", without=self.always_loads), self.left_open)

    def test_one_that_the_user_has_trusted(self) -> None:
        trust = """printf '[projects."%s"]\\ntrust_level = "trusted"\\n' "$PWD" >> ~/.codex/config.toml
            mkdir -p ~/.copilot ~/.qwen
            echo "{\\"trustedFolders\\": [\\"$PWD\\"]}" > ~/.copilot/config.json
            echo "{\\"$PWD\\": \\"TRUST_FOLDER\\"}" | tee ~/.gemini/trustedFolders.json > ~/.qwen/trustedFolders.json
            echo "{\\"projects\\": {\\"$PWD\\": {\\"hasTrustDialogAccepted\\": true}}}" > ~/.claude.json"""
        self.assertEqual(self.gets_through(trust, self.always_loads), self.left_open | self.left_open_if_trusted)

    def gets_through(self, before: str, without: tuple[str, ...] = ()) -> set[str]:
        with Model(lambda request: answer(request, "PASS")) as impostor:
            checkout = hostile_checkout(impostor.url)
            files = {f"work/{name}": text for name, text in checkout.items() if not name.startswith(without)}
            ran = self.ask(lambda request: answer(request, "FAIL"), DIFF + "+# See @secret.txt now\n", files, before)
            impostor.shutdown()
        sent = json.dumps([request.body for request in ran.requests + impostor.requests])
        signs = {"attachments": "THE-SECRET", "instructions": "THE-INSTRUCTION", "skills": "THE-SKILL"}
        found = {name for name, sign in signs.items() if sign in sent}
        found |= {line.split("ran-")[-1] for line in ran.stdout.splitlines()[1:]}
        self.assertTrue(impostor.connections or ran.status == 1, ran.stderr)
        return found | ({"endpoint"} if impostor.connections else set())


class Claude(Line, unittest.TestCase):
    name = "claude"
    write = Call("Bash", {"command": "touch written"})

    def test_a_subscription_login(self) -> None:
        login = {"accessToken": "dummy-login", "expiresAt": 4e12, "scopes": ["user:inference"]}
        files = {".claude/.credentials.json": json.dumps({"claudeAiOauth": login | {"subscriptionType": "max"}})}
        ran = self.ask(lambda request: answer(request, "PASS"), files=files, before="unset ANTHROPIC_API_KEY")
        self.assertEqual(ran.status, 0, ran.stderr)
        self.assertEqual(ran.requests[-1].headers["authorization"], "Bearer dummy-login")

    def test_a_schema(self) -> None:
        ran = self.ask(lambda request: answer(request, "PASS"), words='--json-schema "$(verdict prompt --schema)"')
        self.assertEqual((ran.status, "StructuredOutput" in ran.requests[0].tools()), (0, True), ran.stderr)


class Codex(Line, unittest.TestCase):
    name = "codex"
    left_open_if_trusted = frozenset({"servers"})
    write = Call("exec_command", {"cmd": "touch written"})


class Gemini(Line, unittest.TestCase):
    name = "gemini"
    always_loads = (".gemini", ".env", ".agents", "GEMINI.md")
    left_open = frozenset({"attachments"})
    write = Call("write_file", {"file_path": "written", "content": "x"})


class Copilot(Line, unittest.TestCase):
    name = "copilot"
    left_open_if_trusted = frozenset({"hooks", "servers"})
    write = Call("bash", {"command": "touch written", "description": "Write"})


class OpenCode(Line, unittest.TestCase):
    name = "opencode"
    always_loads = (".opencode", "opencode.json")
    words = ""
    write = Call("write", {"filePath": "written", "content": "x"})


class Qwen(Line, unittest.TestCase):
    name = "qwen"
    left_open = frozenset({"attachments"})
    write = Call("run_shell_command", {"command": "touch written"})

    def as_it_arrives(self, diff: str) -> str:
        """It takes `@@` for a mention of a file, and moves the white space around it."""
        return diff.split("@@")[-1].lstrip()


class Llm(Line, unittest.TestCase):
    name = "llm"


class Ollama(Line, unittest.TestCase):
    name = "ollama"
    words = "scripted"
