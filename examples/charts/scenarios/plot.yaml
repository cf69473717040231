name: A chart comes back as an image, after a crash too
steps:
  - call: plot
    input: { values: [1, 2, 6] }
    expect:
      text: "A line chart. Count 3, lowest 1, highest 6, mean 3."
      images: [{ mimeType: image/png }]
  - crash: true
  - call: plot
    input: { values: [4], kind: bar }
    expect: { text: { $contains: A bar chart } }
  - call: plot
    input: { values: [] }
    expect: { error: { code: INPUT_INVALID } }
