name: An SRT file becomes WebVTT, with its times shifted
steps:
  - call: convert
    files: { asset_id: film.srt }
    input: { shift_seconds: 1.5 }
    expect:
      data: { cues: 1 }
      assets:
        - name: film.vtt
          text: { $contains: "00:00:02.500 --> 00:00:04.000\nGood morning." }
  - call: convert
    files: { asset_id: film.srt }
    input: { shift_seconds: -5 }
    expect: { error: { message: { $contains: before the start } } }
