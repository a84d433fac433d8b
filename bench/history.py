"""Git histories with valid ledgers, written through `git fast-import`."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime, timezone

from policies import Sop

ACTOR = "Benchmark <benchmark@example.com>"
EPOCH = 1_700_000_000

Files = dict[str, str | None]  # None deletes the file.


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def digest_of_json(value: object) -> str:
    """For ASCII text and small integers, this is RFC 8785's canonical form."""
    return digest(json.dumps(value, sort_keys=True, separators=(",", ":")))


@dataclass
class Life:
    """One SOP's ledger. Each generator yields the files that a commit changes."""

    sop: Sop
    ledger: str = ""
    previous: str | None = None
    states: dict[str, str] = field(default_factory=dict)

    def drafted(self) -> Iterator[Files]:
        fixture: Files = {f"fixtures/{self.sop.name}.yaml": self.sop.fixture}
        yield self.move("1.0.0", "DRAFT") | (fixture if self.sop.fixture else {})

    def approved(self) -> Iterator[Files]:
        yield from self.drafted()
        yield self.move("1.0.0", "UNDER_REVIEW")
        yield self.move("1.0.0", "ACTIVE", is_active=True)

    def revised(self) -> Iterator[Files]:
        """Ten commits, which leave 1.1.0 enforced."""
        yield from self.approved()
        yield from self.paused("1.0.0")
        yield self.move("1.1.0", "DRAFT", suffix=".next.md")
        yield self.move("1.1.0", "UNDER_REVIEW", suffix=".next.md")
        yield (
            self.move("1.0.0", "ARCHIVED")
            | self.move("1.1.0", "ACTIVE", is_active=True)
            | {f"sops/{self.sop.name}.next.md": None}
        )
        yield from self.paused("1.1.0")

    def paused(self, version: str) -> Iterator[Files]:
        yield self.move(version, "ACTIVE")
        yield self.move(version, "ACTIVE", is_active=True)

    def move(self, version: str, to: str, is_active: bool = False, suffix: str = ".md") -> Files:
        settings = {"sopId": self.sop.id, **self.sop.settings, "version": version}
        body = f"This is version {version}.\n\n{self.sop.body}"
        at = datetime.fromtimestamp(EPOCH + len(self.ledger), timezone.utc)
        record = {
            "format": 1,
            "sopId": self.sop.id,
            "version": version,
            "from": self.states.get(version),
            "to": to,
            "isActive": is_active,
            "contentHash": digest(body),
            "settingsHash": digest_of_json(settings),
            "actor": ACTOR,
            "at": at.strftime("%Y-%m-%dT%H:%M:%SZ"),
            "tickets": ["BENCH-1"],
            "reason": None,
            "previous": self.previous,
        }
        self.previous, self.states[version] = digest_of_json(record), to
        sealed = record | {"migrationHash": self.previous}
        self.ledger += json.dumps(sealed, separators=(",", ":")) + "\n"
        if to != "DRAFT":
            active = json.dumps(is_active)
            settings |= {"lifecycleState": to, "isActive": active, "contentHash": digest(body)}
        frontmatter = "".join(f"{key}: {value}\n" for key, value in settings.items())
        return {
            f"sops/{self.sop.name}{suffix}": f"---\n{frontmatter}---\n\n{body}\n",
            f"sops/.audit/{self.sop.id}.jsonl": self.ledger,
        }


def squashed(commits: list[Files]) -> Files:
    return {path: text for files in commits for path, text in files.items()}


def fast_import_stream(commits: list[Files]) -> bytes:
    parts = []
    for index, files in enumerate(commits):
        parts.append(f"commit refs/heads/main\ncommitter {ACTOR} {EPOCH + index} +0000\n")
        parts.append(data(f"Move {index}"))
        for path, text in files.items():
            parts.append(f"D {path}\n" if text is None else f"M 644 inline {path}\n{data(text)}")
    return "".join(parts).encode()


def data(text: str) -> str:
    return f"data {len(text.encode())}\n{text}\n"
