# The settings of this policy repo. Every key is optional.
workspaceId: default

# gates:
#   forbidSelfApproval: true
#   minCoverage: { HIGH: 100 }
#   minMutationScore: { HIGH: 90 }
