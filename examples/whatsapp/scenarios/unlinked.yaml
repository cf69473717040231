# Until an account is linked, the plugin connects to nothing.
name: It keeps the owner's number in one form, and comes back from a crash
settings: { owner: 00 1 555 555 0100 }
steps:
  - set: { access: general }
    expect: { status: running, settings: { owner: "+15555550100", access: general } }
  - crash: true
