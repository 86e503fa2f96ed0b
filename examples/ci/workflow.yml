# Copy this to .github/workflows/speed.yml, and `gate`, `race.args` and the suite's tar.gz to ci/.
# All that the job needs is then in the repository, so it also works for a pull request from a
# fork, which gets no secrets and no variables.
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
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 25
      - name: Install the suite
        run: |
          mkdir "$RUNNER_TEMP/suite"
          tar xzf ci/mandelbrot-*.tar.gz --strip-components=1 -C "$RUNNER_TEMP/suite"
          echo "$RUNNER_TEMP/suite/bin" >>"$GITHUB_PATH"
      - run: bash ci/gate speed 10
      # The first run fails here. Commit the baseline.json from its artifact as speed/baseline.json.
      - name: Require a committed baseline
        run: git ls-files --error-unmatch speed/baseline.json
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: speed
          path: speed
