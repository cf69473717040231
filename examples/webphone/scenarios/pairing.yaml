name: It waits to be linked, offers both kinds of code, and forgets them in a crash
settings: { port: 28641 }
steps:
  - channel: needs-pairing
    expect: { detail: { $contains: "http://127.0.0.1:28641" } }
  - pair: qr
    expect: { state: pairing, qr: { $matches: '^http://127\.0\.0\.1:28641/#\w{8}$' } }
  - pair: +12025550123
    expect: { pairCode: { $matches: '^\w{4}-\w{4}$' } }
  - crash: true
  - channel: needs-pairing
    expect: { pairCode: null }
  - set: { port: 80 }
  - channel: error
    expect: { detail: { $contains: from 1024 to 65535 } }
