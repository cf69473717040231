name: Nothing touches the screen without consent and approval
steps:
  - tools: [screenshot, click, move, type, key, scroll, listen]
  - call: screenshot
    expect: { error: { code: TOOL_FAILED } }
  - call: type
    input: { text: hello }
    approve: deny
    expect: { asked: true, error: { code: APPROVAL_DENIED } }
