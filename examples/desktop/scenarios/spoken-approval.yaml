name: A spoken yes does not stand in for consent
steps:
  - channel: error
  - pair: qr
    expect: { error: { code: NOT_ALLOWED } }
  - say: Type hello
    agent: { call: type, input: { text: hello } }
    expect: { spoken: [{ $contains: hello }], result: null }
  - confirm: true
    expect: { result: { error: { code: TOOL_FAILED } } }
  - hangUp: true
    expect: { replies: [] }
