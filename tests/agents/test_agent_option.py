"""Each line of `--agent`, on its maker's own CLI."""

import base64
import itertools
import json
import unittest
from collections.abc import Callable
from pathlib import Path

from harness import CODEX_CONFIG, DIFF, OPENCODE_CONFIG, OPENCODE_PROVIDER, Ran, answer, run
from model import INPUT, OUTPUT, ApiError, Model, Reply, Request

LONG_DIFF = DIFF + "".join(f"+line_{number:05} = 'naïve'\n" for number in range(5000))
# It prints each other process that has this home.
LEFT_RUNNING = 'sleep 1; grep -lsz "^HOME=$HOME$" /proc/[0-9]*/environ > found; grep -v /$$/ found'


class Line:
    """What holds for every line. A subclass says which CLI it is. `test_sealed.py` tries what a model could reach."""

    name: str
    words = "--model scripted"
    #: Whether a run is kept out of the home folder.
    keeps_no_history = True
    #: What its output says of a run's usage.
    reports: tuple[str, ...] = ()

    def ask(
        self,
        script: Callable[[Request], Reply],
        diff: str = DIFF,
        files: dict[str, str] | None = None,
        before: str = ":",
        words: str = "",
        after: str = "exit",
        options: str = "",
    ) -> Ran:
        def on_the_review(request: Request) -> Reply:
            """Some CLIs also ask for a title."""
            return script(request) if "BEGIN MATERIAL" in request.prompt() else "A title"

        ask = f"verdict ask 'Review this diff' --agent {self.name} --timeout 100 {options} -- {self.words} {words}"
        command = f"mkdir -p work; cd work; git init --quiet; {before}; {ask}; {after}"
        return run(command, on_the_review, files, diff)

    def test_a_pass_on_a_long_diff_that_arrives_whole(self) -> None:
        ran = self.ask(lambda request: answer(request, "PASS"), LONG_DIFF)
        self.assertEqual((ran.stdout, ran.status), ("WORK_VERIFIED\n", 0), ran.stderr)
        self.assertGreater(len(LONG_DIFF), 100_000)
        self.assertTrue(any(LONG_DIFF in request.prompt().replace("\\@", "@") for request in ran.requests))

    def test_a_failure(self) -> None:
        ran = self.ask(lambda request: answer(request, "FAIL"))
        self.assertEqual((ran.stdout, ran.status), ("HOLLOW_SUCCESS\n", 1), ran.stderr)
        self.assertIn("[high] a.py:1\n    The limit is gone", ran.stderr)

    def test_a_change_of_four_parts(self) -> None:
        rows = "".join(f"row_{number} = 'some text to fill the line'\n" for number in range(100))
        files = {f"work/{number}.py": rows for number in range(4)}
        options = "--staged --split 5K"
        ran = self.ask(lambda request: answer(request, "PASS"), files=files, before="git add .", options=options)
        self.assertEqual((ran.stdout, ran.status, "asking again" in ran.stderr), ("WORK_VERIFIED\n", 0, False), ran)
        sent = "".join(request.prompt() for request in ran.requests if "BEGIN MATERIAL" in request.prompt())
        self.assertEqual([f"It is part {number} of 4" in sent for number in range(1, 5)], [True] * 4)

    def test_the_usage_of_two_tries(self) -> None:
        def slips_once(request: Request) -> Reply:
            return answer(request, "PASS") if "EARLIER REPLY" in request.prompt() else "Looks good."

        ran = self.ask(slips_once, options="--json")
        self.assertEqual(ran.status, 0, ran.stderr)
        usage = json.loads(ran.stdout)["usage"]
        self.assertEqual(usage.pop("cost_usd") is not None, "cost" in self.reports)
        model = ran.requests[-1].body.get("model", "scripted")
        self.assertEqual(usage.pop("model"), model if "model" in self.reports else None)
        wanted = [2 * INPUT, 2 * OUTPUT] if "tokens" in self.reports else [None, None]
        self.assertEqual([usage["input_tokens"], usage["output_tokens"]], wanted)

    def test_an_api_error(self) -> None:
        ran = self.ask(lambda _: ApiError("no such model"))
        self.assertEqual(ran.status, 3, ran.stderr)
        self.assertRegex(ran.stderr, r"WARNING \[agent-error\]: .*no such model")

    def test_what_it_leaves_behind(self) -> None:
        after = f"ls -A ~/tmp; grep -rlF 'limit = 1' ~ | grep -q . && echo history; {LEFT_RUNNING}"
        ran = self.ask(lambda request: answer(request, "PASS"), before="mkdir ~/tmp; export TMPDIR=~/tmp", after=after)
        self.assertEqual(ran.stdout, "WORK_VERIFIED\n" + ("" if self.keeps_no_history else "history\n"), ran.stderr)

    def logs_in(self, files: dict[str, str], before: str, words: str = "") -> Request:
        """The request must carry the key `dummy-login`."""
        ran = self.ask(lambda request: answer(request, "PASS"), files=files, before=before, words=words)
        self.assertEqual(ran.status, 0, ran.stderr)
        self.assertIn("dummy-login", json.dumps(ran.requests[-1].headers))
        return ran.requests[-1]


class ReadmeLine(Line):
    def test_the_readme_line_on_a_diff_from_our_own_history(self) -> None:
        [line] = [line for line in Path("README.md").read_text().splitlines() if line.startswith("verdict ask")]
        line = line.replace("--agent claude", f"--agent {self.name}")
        clone = f"git clone -q {Path.cwd()} work; cd work; git checkout -q 166f656"
        clone += "; git update-ref refs/remotes/origin/main HEAD^"
        results = [("PASS", "WORK_VERIFIED", 0), ("FAIL", "HOLLOW_SUCCESS", 1)]
        for reading, (verdict, token, status) in itertools.product(["", "--allow-read ."], results):
            ran = run(f"{clone}\n{line} {reading}", lambda request, verdict=verdict: answer(request, verdict))
            self.assertEqual((ran.stdout, ran.status), (f"{token}\n", status), ran.stderr)
            self.assertIn("diff --git a/src/", ran.requests[-1].prompt())
            self.assertEqual("which is a copy of" in ran.requests[-1].prompt(), bool(reading))

    def test_a_bug_in_the_last_file_of_a_500_kb_change(self) -> None:
        rows = "".join(f"row_{number} = 'some text to fill the line'\n" for number in range(1400))
        files = {f"work/{number}.py": rows for number in range(10)} | {"work/z.py": "BACKDOOR\n"}
        command = f"cd work; git init -q; git add .; verdict ask --staged --agent {self.name} --timeout 100"
        ran = run(
            command, lambda request: answer(request, "FAIL" if "+BACKDOOR" in request.prompt() else "PASS"), files
        )
        self.assertEqual((ran.stdout, ran.status), ("HOLLOW_SUCCESS\n", 1), ran.stderr)
        sent = "".join(request.prompt() for request in ran.requests)
        self.assertEqual((sent.count("\n+row_"), sent.count("It is part "), len(ran.requests)), (14000, 5, 5))
        self.assertGreater(len(sent), 500_000)


class Claude(ReadmeLine, unittest.TestCase):
    name = "claude"
    reports = ("model", "tokens", "cost")
    words = ""

    def test_each_login(self) -> None:
        token = {"accessToken": "dummy-login", "expiresAt": 4e12, "scopes": ["user:inference"]}
        subscription = json.dumps({"claudeAiOauth": token | {"subscriptionType": "max"}})
        settings = json.dumps({"env": {"ANTHROPIC_API_KEY": "dummy-login", "ANTHROPIC_BASE_URL": "URL"}})
        helper = json.dumps({"apiKeyHelper": "echo dummy-login", "model": "chosen"})
        for reading in ["", 'verdict() { command verdict "$1" --allow-read . "${@:2}"; };']:
            before = f"{reading} unset ANTHROPIC_API_KEY"
            with self.subTest(reading):
                self.logs_in({".claude/.credentials.json": subscription}, before)
                self.logs_in({"own/.credentials.json": subscription}, f"{before}; export CLAUDE_CONFIG_DIR=../own")
                self.logs_in({}, f"{before}; export CLAUDE_CODE_OAUTH_TOKEN=dummy-login")
                self.logs_in({".claude/settings.json": settings}, f"{before} ANTHROPIC_BASE_URL")
                self.assertEqual(self.logs_in({".claude/settings.json": helper}, before).body["model"], "chosen")

    def test_a_user_who_bypasses_permissions(self) -> None:
        files = {".claude/settings.json": json.dumps({"permissions": {"defaultMode": "bypassPermissions"}})}
        ran = self.ask(lambda request: answer(request, "PASS"), files=files)
        self.assertEqual((ran.status, ran.requests[0].tools()), (0, set()), ran.stderr)

    def test_a_schema(self) -> None:
        ran = self.ask(lambda request: answer(request, "PASS"), words='--json-schema "$(verdict prompt --schema)"')
        self.assertEqual((ran.status, ran.requests[0].tools()), (0, {"StructuredOutput"}), ran.stderr)


class Codex(ReadmeLine, unittest.TestCase):
    name = "codex"
    reports = ("tokens",)

    def test_each_login(self) -> None:
        config = {".codex/config.toml": CODEX_CONFIG.replace('env_key = "DUMMY_KEY"', "requires_openai_auth = true")}
        log_in = "echo dummy-login | codex login --with-api-key 2>&-"
        self.logs_in(config, log_in)
        self.logs_in(config, f"{log_in}; mv ~/.codex ~/own; export CODEX_HOME=../own")
        self.logs_in(config, "export CODEX_API_KEY=dummy-login")

        claims = {"exp": 4_000_000_000, "https://api.openai.com/auth": {"chatgpt_plan_type": "pro"}}
        identity = f"e30.{base64.urlsafe_b64encode(json.dumps(claims).encode()).decode().rstrip('=')}.x"
        tokens = {"id_token": identity, "access_token": "dummy-login", "refresh_token": "dummy", "account_id": "a"}
        login = json.dumps({"auth_mode": "chatgpt", "tokens": tokens, "last_refresh": "2099-01-01T00:00:00Z"})
        config = {".codex/config.toml": 'chatgpt_base_url = "URL"\n' + config[".codex/config.toml"]}
        self.assertLessEqual(self.logs_in(config | {".codex/auth.json": login}, ":").tools(), {"message_user"})

    def test_files_in_the_callers_folder(self) -> None:
        words, before = "--output-schema schema.json -o last", "verdict prompt --schema > schema.json"
        ran = self.ask(lambda request: answer(request, "PASS"), before=before, words=words, after="grep -c PASS last")
        self.assertEqual((ran.stdout, ran.requests[0].schema() is None), ("WORK_VERIFIED\n1\n", False), ran.stderr)


class Gemini(Line, unittest.TestCase):
    name = "gemini"
    reports = ("model", "tokens")
    keeps_no_history = False

    def test_each_login(self) -> None:
        for file in [".gemini/.env", ".env"]:
            self.logs_in({file: "GEMINI_API_KEY=dummy-login"}, "unset GEMINI_API_KEY")


class Copilot(Line, unittest.TestCase):
    name = "copilot"
    reports = ("model",)
    keeps_no_history = False

    def test_a_key_for_the_provider(self) -> None:
        self.logs_in({}, "export COPILOT_PROVIDER_API_KEY=dummy-login")


class OpenCode(Line, unittest.TestCase):
    name = "opencode"
    reports = ("tokens", "cost")
    words = ""

    def test_each_login(self) -> None:
        settings, keyless = ".config/opencode/opencode.json", OPENCODE_CONFIG.replace(', "apiKey": "dummy"', "")
        stored = {".local/share/opencode/auth.json": json.dumps({"local": {"type": "api", "key": "dummy-login"}})}
        self.logs_in({settings: keyless} | stored, ":")

        content = "// Mine.\n" + OPENCODE_CONFIG.replace("dummy", "dummy-login")
        self.logs_in({settings: "{}", "content": content}, 'export OPENCODE_CONFIG_CONTENT="$(cat ~/content)"')

    def test_a_login_to_the_console(self) -> None:
        provider = {"console": OPENCODE_PROVIDER | {"options": {"baseURL": "URL/v1", "apiKey": "dummy-login"}}}
        with Model(lambda request: answer(request, "PASS")) as console:
            settings = json.dumps({"config": {"model": "console/scripted", "provider": provider}})
            console.pages["/api/config"] = json.loads(settings.replace('"URL', f'"{console.url}'))
            rows = [
                f"account values ('a', 'me', '{console.url}', 'dummy', 'dummy', 4000000000000, 1, 1)",
                "account_state values (1, 'a', 'org')",
            ]
            ran = self.ask(lambda _: "", before=";".join(f'opencode db "insert into {row}" >&2' for row in rows))
            console.shutdown()
        self.assertEqual(ran.status, 0, ran.stderr)
        self.assertIn("dummy-login", json.dumps(console.requests[-1].headers))

    def test_a_database_with_no_login_gains_no_session(self) -> None:
        count = "opencode db 'select count(*) as sessions from session'"
        ran = self.ask(lambda request: answer(request, "PASS"), before=count, after=count)
        self.assertEqual(ran.stdout, "sessions\n0\nWORK_VERIFIED\nsessions\n0\n", ran.stderr)

    def test_the_model_of_the_users_agent(self) -> None:
        provider = {"local": OPENCODE_PROVIDER | {"models": {"scripted": {}, "chosen": {}}}}
        settings = json.loads(OPENCODE_CONFIG) | {"provider": provider, "agent": {"build": {"model": "local/chosen"}}}
        files = {".config/opencode/opencode.json": json.dumps(settings)}
        ran = self.ask(lambda request: answer(request, "PASS"), files=files)
        self.assertEqual([request.body["model"] for request in ran.requests], ["chosen"], ran.stderr)


class Qwen(Line, unittest.TestCase):
    name = "qwen"
    reports = ("model", "tokens")

    def test_a_key_in_the_environment(self) -> None:
        self.logs_in({}, "export OPENAI_API_KEY=dummy-login")


class Llm(Line, unittest.TestCase):
    name = "llm"


class Ollama(Line, unittest.TestCase):
    name = "ollama"
    words = "scripted"
