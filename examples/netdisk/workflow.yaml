name: Convert subtitles on the drive
description: Pulls a subtitle file, converts it to WebVTT, and uploads the result. It needs the subtitles example too.
inputs:
  path: # The file on the drive. It has no default, so every run must give it.
  shift_seconds: 0
  folder: /converted
nodes:
  pull:
    tool: dev.plugyard.netdisk__pull
    input:
      path: "{{inputs.path}}"
  convert:
    tool: dev.plugyard.subtitles__convert
    input:
      asset_id: "{{pull.asset_id}}"
      shift_seconds: "{{inputs.shift_seconds}}"
  upload:
    tool: dev.plugyard.netdisk__upload
    input:
      asset_id: "{{convert.asset_id}}"
      path: "{{inputs.folder}}/{{convert.asset_name}}"
