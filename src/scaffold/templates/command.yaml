sop: sop_new
defaults: { toolName: run_command }
cases:
  - name: a call that it stops
    toolArguments: git push --force origin main
    expect: block
  - name: a call that it lets through
    toolArguments: git push origin main
    expect: allow
