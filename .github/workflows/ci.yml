name: CI

on:
  push:
  pull_request:
  schedule:
    - cron: "17 5 1 * *" # monthly

permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm # Debian, for its Chromium
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run
