#!/usr/bin/env bash
# Builds the suite when its sources have changed, and runs it. Try ./run.sh --help
#
# Each build is an installation of its own under target/run, so a comparison that is under way keeps
# its jar. The file `current` names the newest.

root=${BASH_SOURCE[0]}
[[ $root == /* ]] || root=$PWD/${root#./}
[[ -L $root ]] && root=$(readlink -f "$root")
root=${root%/*}
[[ $root/ == *./* ]] && root=$(cd -P "$root" && pwd)
builds=$root/target/run

# shellcheck source=src/main/sh/mandelbrot
source "$root/src/main/sh/mandelbrot" || exit 1

# Sets build to the newest, and succeeds if no source has changed since that began. Change times tell
# best, since no copy or archive can set them; BusyBox knows only modification times. Deleting a
# file changes the times of its directory.
is_current() {
  local test changed
  read -r build <"$builds/current" && build=$builds/$build && [[ -f $build/lib/mandelbrot.jar ]] || return
  for test in -cnewer -newer; do
    changed=$(find "$root/pom.xml" "$root/src/main" "$root/expected" "$test" "$build/started") && break
  done && [[ ! $changed ]]
} 2>/dev/null

# Removes the builds, finished or not, whose users have all ended.
sweep() {
  local old pid
  for old in "$builds"/build.*; do
    while read -r pid; do kill -0 "$pid" && continue 2; done <"$old/users"
    rm -rf "$old"
  done
} 2>/dev/null

rebuild() (
  command -v mvn >/dev/null || die "the first run builds with Maven. Install it (apt install maven, brew install maven)."
  find_java javac
  admit_paths "$root"
  { mkdir -p "$builds" && exec 9>"$builds/lock"; } || die "cannot build in $builds. Use a checkout that you can write to."
  # Where there is flock, a second run waits for the first instead of doing the same work.
  command -v flock >/dev/null && flock 9
  is_current && exit

  [[ -t 2 ]] && echo "Building the suite with Maven..."
  build=$builds/build.$$.$RANDOM
  { mkdir -p "$build"/{bin,lib,cache} && echo $$ >"$build/users" && touch "$build/started"; } || exit
  # A build is over before the JIT's second compiler would repay its work.
  choose_collector "$MAVEN_OPTS"
  if ! log=$(JAVA_HOME=$java_home MAVEN_OPTS="-XX:TieredStopAtLevel=1 $collector -XX:CompressedClassSpaceSize=64m -XX:ErgoHeapSizeLimit=512m $MAVEN_OPTS" \
    mvn -B -q -f "$root/pom.xml" -DjarOnly -Dmaven.test.skip -DbuildDirectory="$build/work" package 2>&1 9>&-); then
    printf '%s\n' "$log"
    rm -rf "$build"
    die "the build failed; Maven's output is above."
  fi
  mv "$build/work/mandelbrot.jar" "$build/lib" && cp "$root/src/main/sh/mandelbrot" "$build/bin" &&
    chmod +x "$build/bin/mandelbrot" && echo "${build##*/}" >"$build/name" && mv -f "$build/name" "$builds/current" || exit
  # Earlier versions kept their jar and caches at the top.
  rm -rf "$build/work" "$builds"/*.{jar,aot,jsa}*
  ln -s "${build##*/}/lib/mandelbrot.jar" "$builds"
  sweep
) </dev/null >&2

if ! is_current; then
  rebuild && read -r build <"$builds/current" || exit 1
  build=$builds/$build
fi
# Java takes over this process's number.
{ echo $$ >>"$build/users"; } 2>/dev/null
find_java java
launch "$build" ./run.sh "$@"
