name: Greets with the word that the owner chose
steps:
  - call: greet
    input: { name: Ada }
    expect: { data: { text: "Hello, Ada!" } }
  - set: { GREETING: Hej }
  - call: greet
    expect: { data: { text: "Hej, world!" } }
