# What needs no drive. A script's own connections cannot be answered from fixtures.
name: It asks for its address first, and an agent cannot import a file unasked
steps:
  - call: list
    expect: { error: { code: NEEDS_SETUP } }
  - set: { WEBDAV_URL: "https://drive.invalid/dav", WEBDAV_PASSWORD: not-a-real-password }
    expect: { status: ready, settings: { WEBDAV_PASSWORD: set } }
  - tools: [list, search, pull, upload]
  - call: pull
    input: { path: /talk.mp4 }
    approve: deny
    expect: { asked: true, error: { code: APPROVAL_DENIED } }
