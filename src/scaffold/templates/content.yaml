sop: sop_new
cases:
  - name: text that it warns about
    responseContent: The plan is INTERNAL ONLY.
    expect: warn
  - name: text that it lets through
    responseContent: The plan is public.
    expect: allow
