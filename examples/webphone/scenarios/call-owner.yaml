name: The agent needs approval to ring, and voice needs a provider
steps:
  - call: call_owner
    input: { reason: The build is done. }
    approve: deny
    expect: { asked: true, error: { code: APPROVAL_DENIED } }
  - crash: true
  - call: call_owner
    input: { reason: The build is done. }
    expect: { text: { $contains: needs the OpenAI provider } }
