name: tests

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 5 1 * *"

permissions:
  contents: read

jobs:
  readme-command:
    if: github.event_name != 'schedule'
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pip install uv && uv run pytest

  newest-dependencies:
    if: github.event_name == 'schedule'
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.x"
      - name: Lift the upper bounds on dependencies
        run: sed -i -E 's/,<[0-9.]+//g' pyproject.toml environment.yml
      - run: pip install uv && uv run pytest
