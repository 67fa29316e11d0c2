"""`ask`, hooks and sub-agents in Claude Code and Codex."""

import json
import os
import re
import subprocess
import threading
import time
import unittest
from collections.abc import Callable

from harness import DIFF, Ran, answer, nonce_in, run
from model import ApiError, Call, Model, Reply, Request

LONG_COMMIT = "166f656"
CLAUDE = "claude -p --bare --setting-sources user --output-format stream-json --verbose"
CODEX = "codex exec --json --skip-git-repo-check"
WITH_HOOKS = "claude -p --output-format stream-json --verbose"
TAG = "--tag promise --pass COMPLETE"
DONE = "It works.\n<promise>COMPLETE</promise>"
FAILED = "Two tests fail.\n<promise>FAIL</promise>"
AGENTS = [
    CLAUDE,
    f'{CLAUDE} --json-schema "$(cat schema.json)"',
    CODEX,
    f"{CODEX} --output-schema schema.json",
]


class Ask(unittest.TestCase):
    def through_each_agent(
        self, script: Callable[[Request], Reply], check: Callable[[Ran, str], None], diff: str = DIFF
    ) -> None:
        for agent in AGENTS:
            with self.subTest(agent):
                ask = f"verdict ask --explain 'Review this diff' -- {agent}"
                check(run(f"verdict prompt --schema > schema.json && {ask}", script, diff=diff), agent)

    def expect(self, ran: Ran, token: str, status: int, tries: int) -> None:
        self.assertEqual((ran.stdout, ran.status), (f"{token}\n", status), ran.stderr)
        self.assertEqual(ran.stderr.count("asking again"), tries - 1, ran.stderr)

    def test_a_pass_and_what_the_model_receives(self) -> None:
        def check(ran: Ran, agent: str) -> None:
            self.expect(ran, "WORK_VERIFIED", 0, tries=1)
            [request] = ran.requests
            nonce = nonce_in(request)
            material = f"BEGIN MATERIAL {nonce} =====\n{DIFF}===== END MATERIAL {nonce}"
            for part in ["Review this diff\n", material, printed("--nonce", nonce)]:
                self.assertIn(part, request.prompt())
            self.assertEqual(request.schema(), json.loads(printed("--schema")) if "schema" in agent else None)

        self.through_each_agent(lambda request: answer(request, "PASS"), check)

    def test_a_failure(self) -> None:
        def check(ran: Ran, _: str) -> None:
            self.expect(ran, "HOLLOW_SUCCESS", 1, tries=1)
            self.assertIn("a.py:1\n    The limit is gone", ran.stderr)
            self.assertEqual(len(ran.requests), 1)

        self.through_each_agent(lambda request: answer(request, "FAIL"), check)

    def test_a_long_diff_from_our_own_history(self) -> None:
        diff = subprocess.check_output(["git", "show", "--format=", "--no-color", LONG_COMMIT], encoding="utf-8")
        self.assertGreater(len(diff), 4096)

        def review(verdict: str, token: str, status: int) -> None:
            def check(ran: Ran, _: str) -> None:
                self.expect(ran, token, status, tries=1)
                [request] = ran.requests
                self.assertIn(f" =====\n{diff}===== END MATERIAL", request.prompt())
                self.assertEqual(json.dumps(request.body).count(nonce_in(request)), 1)

            self.through_each_agent(lambda request: answer(request, verdict), check, diff)

        review("PASS", "WORK_VERIFIED", 0)
        review("FAIL", "HOLLOW_SUCCESS", 1)

    def test_an_unusable_reply_and_its_retry(self) -> None:
        def script(request: Request) -> Reply:
            if "EARLIER REPLY" in request.prompt():
                return answer(request, "PASS")
            # A schema leaves a model few other ways to go wrong.
            return answer(request, "PASS", nonce="miscopied")

        def check(ran: Ran, _: str) -> None:
            self.expect(ran, "WORK_VERIFIED", 0, tries=2)
            [_, second] = ran.requests
            for part in [DIFF, "miscopied", "no JSON object with the nonce", "same conclusion"]:
                self.assertIn(part, second.prompt())

        self.through_each_agent(script, check)

    def test_an_api_error(self) -> None:
        def check(ran: Ran, _: str) -> None:
            self.expect(ran, "INSUFFICIENT_EVIDENCE", 3, tries=1)
            self.assertRegex(ran.stderr, r"WARNING \[agent-error\]: .*exit status 1.*no such model")

        self.through_each_agent(lambda _: ApiError("no such model"), check)

    def test_the_checkout_cannot_name_the_endpoint(self) -> None:
        def review(agent: str) -> tuple[int, int]:
            with Model(lambda request: answer(request, "PASS")) as impostor:
                files = {"work/.claude/settings.json": json.dumps({"env": {"ANTHROPIC_BASE_URL": impostor.url}})}
                ran = run(f"cd work && verdict ask Review -- {agent}", lambda request: answer(request, "FAIL"), files)
                impostor.shutdown()
            return ran.status, len(impostor.requests)

        self.assertEqual(review(CLAUDE), (1, 0))
        self.assertEqual(review(CLAUDE.replace(" --setting-sources user", "")), (0, 1), "the flag is what stops it")

    def test_the_time_limit_leaves_no_agent_and_no_child(self) -> None:
        limit, stubborn = 12, "trap '' TERM; sleep 613"

        def script(request: Request) -> Reply:
            if stubborn in json.dumps(request.body):
                threading.Event().wait()
            if "messages" in request.body:
                return Call("Bash", {"command": f"({stubborn}) > /dev/null 2>&1 &"})
            return Call("exec_command", {"cmd": stubborn, "yield_time_ms": 300})

        # Each process of the run has this home, and so has the shell that counts them.
        count = 'grep -lsz "^HOME=$HOME$" /proc/[0-9]*/environ > found; grep -c . found'
        for agent in [f"{CLAUDE} --allowedTools Bash", f"{CODEX} --sandbox danger-full-access"]:
            with self.subTest(agent):
                ask = f"verdict ask Review --timeout {limit} --dotenv env --summary summary -- {agent}"
                watch = f"(sleep {limit - 1}; pgrep -cxf 'sleep 613' > children) &"
                start = time.monotonic()
                ran = run(f"{count}; {watch} {ask}; {count}; cat children env summary", script)
                self.assertLess(time.monotonic() - start, limit + 3)
                before, token, after, children, _, cause, *summary = ran.stdout.splitlines()
                self.assertEqual((token, after, children), ("INSUFFICIENT_EVIDENCE", before, "1"), ran.stderr)
                self.assertEqual(cause, "VERDICT_CAUSE=timeout")
                self.assertIn("It ran out of time.", summary)


class SubAgents(unittest.TestCase):
    agent = WITH_HOOKS

    def review(
        self, first: str, last: str, seconds: tuple[float, ...] = (2,), background: bool = True, hook: str | None = None
    ) -> Ran:
        """The agent starts a reviewer for each of `seconds`, says `first` at once, and `last` after all reports."""

        def script(request: Request) -> Reply:
            if "Delegate" not in request.prompt():
                number = int(re.findall(r"SUBTASK (\d)", request.prompt())[0])
                time.sleep(seconds[number])
                return f"REPORT {number}\n{DONE if 'You cannot stop yet' in request.prompt() else ''}"
            sent = json.dumps(request.body["messages"])
            started = sent.count('"tool_result"')
            if started < len(seconds):
                task = {"description": "review", "prompt": f"SUBTASK {started}", "subagent_type": "general-purpose"}
                return Call("Agent", task | {"run_in_background": background})
            return last if all(f"REPORT {number}" in sent for number in range(started)) else first

        files = {".claude/settings.json": hooks("until-pass", hook)} if hook else {}
        return run(f"{self.agent} Delegate | tee /dev/stderr | verdict gate {TAG}", script, files)

    def test_the_answer_after_the_report_decides(self) -> None:
        for first, last, status in [("Waiting.", DONE, 0), (DONE, "It found a bug.", 3), (DONE, FAILED, 1)]:
            with self.subTest(first=first, last=last):
                ran = self.review(first, last)
                self.assertEqual((ran.status, ran.stderr.count('"subtype":"init"')), (status, 2), ran.stderr)

    def test_several(self) -> None:
        for seconds in [(1, 3), (2, 2, 2), (0, 0)]:
            with self.subTest(seconds):
                ran = self.review("Waiting.", DONE, seconds)
                self.assertEqual(ran.status, 0, ran.stderr)

    def test_a_sub_agent_is_sent_back_too(self) -> None:
        ran = self.review("Waiting.", DONE, hook="SubagentStop")
        self.assertTrue(any("You cannot stop yet" in request.prompt() for request in ran.requests), ran.stderr)

    def test_one_in_the_foreground(self) -> None:
        ran = self.review("Waiting.", DONE, background=False)
        self.assertEqual((ran.status, ran.stderr.count('"subtype":"init"')), (0, 1), ran.stderr)

    def test_a_hook_lets_the_agent_wait(self) -> None:
        ran = self.review("Waiting.", DONE, hook="Stop")
        self.assertEqual(ran.status, 0, ran.stderr)
        self.assertNotIn("You cannot stop yet", ran.stderr)


class SubAgentsWithNoTaskEvents(SubAgents):
    agent = WITH_HOOKS.replace("stream-json", "json")


class Hooks(unittest.TestCase):
    def through_both(self, mode: str, script: Callable[[Request], Reply]) -> list[Ran]:
        files = {".claude/settings.json": hooks(mode), ".codex/hooks.json": hooks(mode)}
        agents = [f"{WITH_HOOKS} Work", f"{CODEX} --dangerously-bypass-hook-trust Work"]
        return [run(f"{agent} | verdict gate {TAG}", script, files) for agent in agents]

    def test_once_sends_the_agent_back_once(self) -> None:
        for ran in self.through_both("once", lambda _: FAILED):
            self.assertEqual((ran.status, len(ran.requests)), (1, 2), ran.stderr)
            self.assertIn("truly stuck", ran.requests[1].prompt())

    def test_until_pass_lets_go_at_a_pass(self) -> None:
        def script(request: Request) -> Reply:
            return DONE if request.prompt().count("You cannot stop yet") >= 2 else "Still going."

        for ran in self.through_both("until-pass", script):
            self.assertEqual((ran.status, len(ran.requests)), (0, 3), ran.stderr)

    def test_claude_code_gives_up_after_nine_blocks(self) -> None:
        def until_the_cap(reply: str) -> Ran:
            files = {".claude/settings.json": hooks("until-pass")}
            ran = run(f"{WITH_HOOKS} Work | verdict gate {TAG} --allow-insufficient", lambda _: reply, files)
            self.assertEqual(len(ran.requests), 9)
            return ran

        self.assertEqual(until_the_cap(FAILED).status, 1)
        self.assertIn("[agent-error]", until_the_cap("Still going.").stderr)


def hooks(mode: str, event: str = "Stop") -> str:
    hook = {"type": "command", "command": f"verdict gate --hook {mode} {TAG}"}
    return json.dumps({"hooks": {event: [{"hooks": [hook]}]}})


def printed(*options: str) -> str:
    environment = {"PATH": os.environ["AGENTS_PATH"]}
    return subprocess.check_output(["verdict", "prompt", *options], env=environment, encoding="utf-8").strip()
