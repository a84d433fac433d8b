"""The same rules for OPA and for Node. Each prints a JSON list with one action for each call."""

import json

from inputs import Inputs
from measure import Trial
from policies import Call

# No sandbox and no limits: the least that running these scripts can cost.
NODE_RUNNER = """
const fs = require('node:fs');
const [scripts, calls] = process.argv.slice(2).map((path) => JSON.parse(fs.readFileSync(path)));
const hooks = scripts.map((script) => new Function('intutic', script));
const rank = { allow: 0, warn: 1, block: 2 };
console.log(JSON.stringify(calls.map((call) => {
  let strictest = 'allow';
  const verdict = ({ action }) => { if (rank[action] > rank[strictest]) strictest = action; };
  const intutic = { ...call, verdict };
  for (const hook of hooks) hook(intutic);
  return strictest;
})));
"""

REGO_HEAD = """package bench
actions := [action(call) | some call in input]
action(call) := "block" if block(call)
else := "warn" if warn(call)
else := "allow"
"""


def trials(inputs: Inputs, calls: list[Call]) -> dict[str, Trial]:
    def agrees(output: str) -> bool:
        return bool(json.loads(output) == [call.expected for call in calls])

    records = inputs.json([call.record() for call in calls])
    scripts = inputs.json([rule.script("plain") for rule in inputs.rules()])
    runner = inputs.file("runner.cjs", [NODE_RUNNER])
    bodies = [
        f"{rule.action}(call) if regex.match(`{rule.pattern}`, call.toolArguments)\n"
        for rule in inputs.rules()
    ]
    rego = inputs.file("policy.rego", [REGO_HEAD, *bodies])
    query = ["eval", "--format=raw", f"--data={rego}", f"--input={records}", "data.bench.actions"]
    return {
        "node": Trial(runner.parent, [runner, scripts, records], agrees),
        "opa": Trial(rego.parent, query, agrees),
    }
