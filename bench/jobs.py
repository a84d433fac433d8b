"""What is timed, at what size, and what each command has to answer."""

import json
import shlex
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import peers
from inputs import HOOKS, Inputs
from measure import Check, Trial
from policies import TOPICS, Call, Style, yaml_case

Make = Callable[[Inputs, int], Trial]


@dataclass(frozen=True)
class Job:
    name: str
    usual: int
    unit: str
    make: Make
    grows: bool = True
    peers: Callable[[Inputs, int], dict[str, Trial]] = lambda inputs, size: {}


def says(text: str) -> Check:
    return lambda output: text in output


def names_every_hook(count: int) -> Check:
    return lambda output: all(f'"sop_tool{index}"' in output for index in range(count))


def passes(count: int) -> Check:
    return lambda output: f"{count} passed, 0 failed" in output.splitlines()


def on_hooks(line: str, check: Callable[[int], Check], style: Style = "plain") -> Make:
    return lambda inputs, count: Trial(inputs.hooks(count, style), line.split(), check(count))


def changing(inputs: Inputs, repo: Path, line: str, answer: str, *first: str) -> Trial:
    """A command that may write to `repo`, after the commands that it needs to come `first`."""

    def prepare() -> None:
        for step in first:
            program, *arguments = shlex.split(step)
            inputs.scratch.run(
                repo, inputs.intutic if program == "intutic" else program, *arguments
            )

    return Trial(
        repo, shlex.split(line), says(answer), before=prepare, after=lambda: inputs.restore(repo)
    )


def in_history(name: str, arguments: str, answer: str, *first: str) -> Job:
    def make(inputs: Inputs, commits: int) -> Trial:
        return changing(inputs, inputs.history(commits), f"{name} {arguments}", answer, *first)

    return Job(name, 1_000, "commits", make)


def on_settings(name: str, answer: str, *first: str) -> Job:
    def make(inputs: Inputs, count: int) -> Trial:
        return changing(inputs, inputs.hooks(count), f"{name} claude-code", answer, *first)

    return Job(name, 100, "hooks", make)


def verify(inputs: Inputs, commits: int) -> Trial:
    def is_whole(output: str) -> bool:
        report = json.loads(output)
        return bool(report["commits"] == commits and not report["findings"])

    return Trial(inputs.history(commits), "audit verify --format json".split(), is_whole)


def yaml_cases(inputs: Inputs, count: int) -> Trial:
    cases = (yaml_case(index, call) for index, call in enumerate(inputs.calls(count)))
    file = inputs.file("cases.yaml", ["defaults: { toolName: run_command }\ncases:\n", *cases])
    return Trial(inputs.hooks(), ["hook", "test", file], passes(count))


def jsonl_cases(inputs: Inputs, count: int) -> Trial:
    cases = (call.record() | {"expect": call.expected} for call in inputs.calls(count))
    file = inputs.file("cases.jsonl", (json.dumps(case) + "\n" for case in cases))
    return Trial(inputs.hooks(), ["hook", "test", file], passes(count))


def staged(inputs: Inputs, cases: int) -> Trial:
    return Trial(inputs.hooks(cases=cases // HOOKS), ["check", "--staged"], passes(cases))


def replay(style: Style) -> Make:
    def make(inputs: Inputs, count: int) -> Trial:
        expected = [call.expected for call in inputs.calls(count)]
        return Trial(
            inputs.hooks(HOOKS, style),
            ["hook", "replay", "--format=jsonl", inputs.recording(count)],
            lambda output: [json.loads(line)["action"] for line in output.splitlines()] == expected,
        )

    return make


def long_replay(inputs: Inputs, count: int) -> Trial:
    expected = Counter(call.expected for call in inputs.calls(count, hooks=2))
    return Trial(
        inputs.hooks(2),
        ["hook", "replay", "--format=json", inputs.recording(count, hooks=2)],
        lambda output: Counter(json.loads(output)["actions"]) == expected,
    )


def record(inputs: Inputs, count: int) -> Trial:
    arguments = ["hook", "record", "--format=jsonl", str(inputs.recording(count))]
    return Trial(inputs.hooks(), arguments, lambda output: output.count('"expect"') == count)


def run(inputs: Inputs, repo: Path, call: Call) -> Trial:
    """The reason tells a hook's verdict from a hook that failed, which also blocks."""
    stdin = inputs.json(call.record())
    return Trial(
        repo,
        ["hook", "run"],
        lambda output: json.loads(output)["reason"].startswith("Ask before tool0"),
        status=1,
        stdin=stdin,
    )


def one_call(inputs: Inputs, count: int) -> Trial:
    return run(inputs, inputs.hooks(count), inputs.blocked_call())


def large_call(inputs: Inputs, megabytes: int) -> Trial:
    call, padding = inputs.blocked_call(), "item " * (megabytes * 200_000)
    return run(inputs, inputs.hooks(), replace(call, command=f"echo {padding}; {call.command}"))


def live(inputs: Inputs, repo: Path, command: str, answer: str) -> Trial:
    event = {
        "hook_event_name": "PreToolUse",
        "session_id": "bench",
        "cwd": str(repo),
        "tool_name": "Bash",
        "tool_input": {"command": command},
    }
    return Trial(
        repo,
        "hook run --agent claude-code".split(),
        lambda output: '"deny"' in output and answer in output,
        stdin=inputs.json(event),
    )


def live_beside(inputs: Inputs, others: int) -> Trial:
    return live(inputs, inputs.crowded(others), inputs.blocked_call().command, "Ask before tool0")


def live_starter(inputs: Inputs, _: int) -> Trial:
    return live(inputs, inputs.starter(), "git push --force origin main", "sop_force_push")


def decisions(inputs: Inputs, count: int) -> Trial:
    """The log holds one real entry many times over."""
    repo = inputs.registry([rule.hook() for rule in inputs.rules()])
    call = live(inputs, repo, inputs.blocked_call().command, "Ask before tool0")
    inputs.scratch.sample(inputs.intutic, call)
    logs = (inputs.scratch.root / "home").rglob("decisions.jsonl")
    log = max(logs, key=lambda path: path.stat().st_mtime_ns)
    log.write_text(log.read_text() * count)
    arguments = "audit decisions --format json".split()
    return Trial(repo, arguments, lambda output: output.count("Ask before tool0") >= count)


def mutate(inputs: Inputs, _: int) -> Trial:
    arguments = "hook test --mutate --min-mutation-score 50".split()
    return Trial(inputs.starter(), arguments, says(" passed, 0 failed"))


def match(inputs: Inputs, count: int) -> Trial:
    repo = inputs.standards(count)
    sources = {repo / f"{topic}.py": f"def load_{topic}(): ...\n" * 200 for topic in TOPICS}
    return Trial(
        repo,
        ["sop", "match", *(path.name for path in sources)],
        says("sop_"),
        before=lambda: [path.write_text(text) for path, text in sources.items()],
        after=lambda: inputs.restore(repo),
    )


def sync(inputs: Inputs, count: int) -> Trial:
    return changing(inputs, inputs.standards(count), "sop sync", "AGENTS.md")


def init(inputs: Inputs, _: int) -> Trial:
    repo = inputs.repository([{"README.md": "Policies\n"}])
    return changing(inputs, repo, "init --starter --no-hook", "sops/")


def completions(inputs: Inputs, _: int) -> Trial:
    return Trial(inputs.folder(), ["completions", "bash"], says("complete -F"))


def two_cases_each(count: int) -> Check:
    return passes(2 * count)


NEW = "intutic sop new Extra --phase PRE_TOOL"
INSTALL = "intutic hook install claude-code"
LOSE_LEDGER = "git rm -q sops/.audit/sop_tool0.jsonl"

JOBS = [
    Job("init --starter", 1, "pack", init, grows=False),
    Job("completions", 1, "shell", completions, grows=False),
    Job("sop list", 100, "hooks", on_hooks("sop list --format json", names_every_hook)),
    Job("sop show", 100, "hooks", on_hooks("sop show sop_tool0", lambda _: says("Guard tool0"))),
    Job("sop lint", 100, "hooks", on_hooks("sop lint", lambda _: says(": 0 errors, 0 warnings"))),
    Job("sop export", 100, "hooks", on_hooks("sop export", names_every_hook)),
    Job("sop match, 20 files", 100, "SOPs", match),
    Job("sop sync", 100, "SOPs", sync),
    Job("hook test", 100, "hooks", on_hooks("hook test", two_cases_each)),
    Job(
        "hook test, off the fast path",
        100,
        "hooks",
        on_hooks("hook test", two_cases_each, "isolated"),
    ),
    Job("hook test, shell()", 100, "hooks", on_hooks("hook test", two_cases_each, "shell")),
    Job("hook test --coverage", 100, "hooks", on_hooks("hook test --coverage", two_cases_each)),
    Job("hook test, YAML, 20 hooks", 10_000, "cases", yaml_cases),
    Job("hook test, JSONL, 20 hooks", 10_000, "cases", jsonl_cases),
    Job("hook test --mutate, starter pack", 1, "pack", mutate, grows=False),
    Job("check --staged", 100, "hooks", on_hooks("check --staged", two_cases_each)),
    Job("check --staged, 20 hooks", 500, "cases", staged),
    Job(
        "hook replay, 20 hooks",
        10_000,
        "calls",
        replay("plain"),
        peers=lambda inputs, count: peers.trials(inputs, list(inputs.calls(count))),
    ),
    Job("hook replay, 20 hooks off the fast path", 50, "calls", replay("isolated")),
    Job("hook replay, 20 hooks with shell()", 2_000, "calls", replay("shell")),
    Job("hook replay, 2 hooks, totals only", 100_000, "calls", long_replay),
    Job("hook record, 20 hooks", 10_000, "calls", record),
    Job(
        "hook run, one call",
        HOOKS,
        "hooks",
        one_call,
        grows=False,
        peers=lambda inputs, _: peers.trials(inputs, [inputs.blocked_call()]),
    ),
    Job("hook run, many hooks", 100, "hooks", one_call),
    Job("hook run, large call, 20 hooks", 1, "MB", large_call),
    Job("live call, 20 hooks alone", 0, "other SOPs", live_beside, grows=False),
    Job("live call, 20 hooks", 100, "other SOPs", live_beside),
    Job("live call, starter pack", 1, "pack", live_starter, grows=False),
    on_settings("hook install", "Installed"),
    on_settings("hook doctor", "ok:", INSTALL),
    on_settings("hook uninstall", "Removed", INSTALL),
    Job("audit decisions", 1_000, "entries", decisions),
    Job("audit verify", 1_000, "commits", verify),
    in_history("audit log", "--format csv", "sop_tool99"),
    in_history("check", "", " passed, 0 failed"),
    in_history("sop list --at", "base~1", "sop_tool0"),
    in_history("sop log", "sop_tool0", "1.1.0"),
    in_history("sop diff", "sop_tool0 1.0.0 1.1.0", "+This is version 1.1.0."),
    in_history("sop new", "Extra --phase PRE_TOOL", "Create sop_extra"),
    in_history("sop promote", "sop_extra --to ACTIVE --ticket BENCH-2", "Approve sop_extra", NEW),
    in_history(
        "sop reject", "sop_extra --reason no", "Reject", NEW, "intutic sop promote sop_extra"
    ),
    in_history("sop revise", "sop_tool0", "1.2.0"),
    in_history("sop archive", "sop_tool0 --reason old", "Archive sop_tool0"),
    in_history("sop disable", "sop_tool0 --reason noisy", "Disable sop_tool0"),
    in_history(
        "sop enable",
        "sop_tool0",
        "Enable sop_tool0",
        "intutic sop disable sop_tool0 --reason noisy",
    ),
    in_history("sop rollback", "sop_tool0 --reason noisy", "1.0.0"),
    in_history("sop resolve", "", "sop_tool0", LOSE_LEDGER, "git commit -m Lose"),
]
