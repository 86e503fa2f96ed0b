# Copy this to .github/workflows/speed.yml, and `gate`, `race.args` and the suite's tar.gz to ci/.
# All that the job needs is then in the repository, so it also works for a pull request from a
# fork, which gets no secrets and a token that can only read.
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
          # By default only one commit is fetched, and the old side would be missing.
          fetch-depth: 0
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 25
      - name: Install the suite
        run: |
          mkdir "$RUNNER_TEMP/suite"
          tar xzf ci/mandelbrot-*.tar.gz --strip-components=1 -C "$RUNNER_TEMP/suite"
          echo "$RUNNER_TEMP/suite/bin" >>"$GITHUB_PATH"
      # A pull request is checked out as its merge into the base branch, so HEAD^ is that base.
      # A push is set against what the branch was before it, unless it made the branch or forced it.
      - name: Race old against new
        env:
          OLD: ${{ github.event_name == 'push' && !github.event.created && !github.event.forced && github.event.before || 'HEAD^' }}
        run: bash ci/gate speed 10 "$OLD"
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: speed
          path: speed
