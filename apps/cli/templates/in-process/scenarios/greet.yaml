name: Greets with the word that the owner chose
steps:
  - call: greet
    input: { name: Ada }
    expect: { text: "Hello, Ada!" }
  - set: { greeting: Hej }
  - call: greet
    expect: { text: "Hej, world!" }
  - command: /__COMMAND__ Ada
    expect: { replies: ["Hej, Ada!"] }
