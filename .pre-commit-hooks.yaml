- id: intutic-check
  name: intutic check
  description: Lint, test and verify the staged policies, with an intutic that pre-commit builds.
  entry: intutic check --staged
  language: rust
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit]
  minimum_pre_commit_version: "3.2.0"

- id: intutic-check-installed
  name: intutic check
  description: The same, with the intutic that is on PATH, so that no Rust is needed.
  entry: intutic check --staged
  language: system
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit]
  minimum_pre_commit_version: "3.2.0"
