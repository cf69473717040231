name: The server starts and lists its tools
steps:
  # Name the tools that you rely on. "plugyard dev" lists them, and saves calls as a scenario.
  - tools: []
