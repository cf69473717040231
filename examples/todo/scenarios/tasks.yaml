name: Tasks are shared by the agent and the owner, and outlast a crash
now: 2030-03-01T12:00:00Z
steps:
  - call: add
    input: { title: File taxes, due: 2030-03-20 }
    approve: once
    expect: { asked: true, data: { id: 1 } }
  - call: finish
    input: { id: 1 }
    approve: deny
    expect: { error: { code: APPROVAL_DENIED } }
  - crash: true
  - call: list
    approve: deny
    expect: { asked: false, data: { tasks: [{ title: File taxes, urgency: null }] } }
  - wait: 18d
  - call: list
    expect: { data: { tasks: [{ urgency: due soon }] } }
  - command: /todo done 1
    expect: { replies: ["Finished #1 File taxes (due 2030-03-20)"] }
