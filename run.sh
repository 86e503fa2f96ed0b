#!/usr/bin/env bash
# Builds the suite when its sources have changed, and runs it. Try ./run.sh --help

root=${BASH_SOURCE[0]}
[[ -L $root ]] && root=$(readlink -f "$root")
[[ $root == /* ]] || root=$PWD/${root#./}
root=${root%/*}
out=$root/target/run
jar=$out/mandelbrot.jar

# shellcheck source=src/main/sh/mandelbrot
source "$root/src/main/sh/mandelbrot" || exit 1

# By change time, which no copy or archive can set. Deleting a file changes that of its directory.
is_stale() {
  [[ ! -f $jar || $(find "$root/pom.xml" "$root/src/main" "$root/expected" -cnewer "$jar" -print -quit) ]]
}

# Builds in a directory of its own and then renames the jar, so no run ever sees half of one.
build() (
  command -v mvn >/dev/null || die "the first run builds with Maven. Install it (apt install maven, brew install maven)."
  find_java javac
  mkdir -p "$out"
  work=$(mktemp -d "$out/build.XXXXXX") || die "cannot build in $out. Use a checkout that you can write to."
  trap 'rm -rf "$work"' EXIT
  # Where there is flock, a second run waits for the first instead of doing the same work.
  exec 9>"$out/lock"
  command -v flock >/dev/null && flock 9
  is_stale || exit 0

  [[ -t 2 ]] && echo "Building the suite..."
  touch "$work/started"
  if ! JAVA_HOME=$java_home mvn -B -q -f "$root/pom.xml" -DjarOnly -Dmaven.test.skip -DbuildDirectory="$work" package >"$work/log" 2>&1; then
    cat "$work/log"
    die "the build failed; Maven's output is above."
  fi
  # Dated to the build's start, so that an edit made meanwhile is not missed.
  touch -r "$work/started" "$work/mandelbrot.jar"
  mv -f "$work/mandelbrot.jar" "$jar"
) </dev/null >&2

if is_stale; then
  build || exit 1
fi
find_java java
launch "$root/run.sh" "$jar" "$out" "$@"
