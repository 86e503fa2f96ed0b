# Copy this to .github/workflows/speed.yml, and `gate` and `race.args` to ci/. Then set the
# repository's variable MANDELBROT_URL to where you keep the suite's tar.gz.
name: speed

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 25
      - name: Install the suite
        env:
          URL: ${{ vars.MANDELBROT_URL }}
        run: |
          mkdir "$RUNNER_TEMP/suite"
          curl -fsSL "$URL" | tar xz --strip-components=1 -C "$RUNNER_TEMP/suite"
          echo "$RUNNER_TEMP/suite/bin" >>"$GITHUB_PATH"
      # The first race makes the baseline. Editing race.args starts a new one.
      - uses: actions/cache@v4
        with:
          path: speed/baseline.json
          key: speed-${{ hashFiles('ci/race.args') }}
      - run: bash ci/gate speed 10
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: speed
          path: speed
