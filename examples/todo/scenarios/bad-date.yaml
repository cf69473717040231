name: A date that does not exist is refused
steps:
  - call: add
    input: { title: Never, due: 2030-02-30 }
    expect: { error: { message: { $contains: is not a date } } }
  - command: /todo
    expect: { replies: [Nothing to do.] }
